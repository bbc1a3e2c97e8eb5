package train

import (
	"math/rand/v2"

	"rensa/board"
	"rensa/game"
	"rensa/internal/beam"
	"rensa/internal/kernel"
	"rensa/internal/network"
)

const (
	beamWidth  = 96
	groupQuota = 12
	// The network mostly ranks children that no beam keeps, so each level also
	// learns from some taken at random.
	strays    = 32
	fireChain = 3
)

// sample is a field and, for each horizon, the chain that the real next pack
// fires or the value of the best child under it, whichever is more.
type sample struct {
	inputs  kernel.Inputs
	targets [network.Horizons]float32
}

// player builds chains with a narrow beam, and learns from every field in it.
type player struct {
	network           *network.Network
	parents, children *board.Batch
	selector          beam.Selector

	rng     *rand.Rand
	packs   []board.Pack
	stock   int
	fields  []board.Field
	residue board.Field // what the last level's longest chain leaves behind
	samples []sample
}

// episode plays out what a game asks of a builder: an opening, perhaps under
// attack, then perhaps a second chain on what the first one left.
func (p *player) episode(seed uint64) []sample {
	p.rng, p.packs = rand.New(rand.NewPCG(seed, 1)), game.Deal(seed)
	p.fields, p.stock, p.samples = []board.Field{{}}, 0, nil
	opening := 10 + p.rng.IntN(8)
	if p.rng.IntN(4) == 0 { // a standoff, in which both sides keep growing
		opening += 9
	}
	if p.rng.IntN(5) < 2 {
		p.build(opening-2, network.Horizons/2)
		p.stock = 20 + p.rng.IntN(6*opening)
		p.build(3+p.rng.IntN(7), 0)
	} else {
		p.build(opening, 0)
	}
	if p.rng.IntN(2) == 0 && !p.residue.ToppedOut() {
		p.fields, p.stock = []board.Field{p.residue}, max(0, p.rng.IntN(100)-20)
		p.build(9+p.rng.IntN(6), 0)
	}
	return p.samples
}

// build searches that many levels, aiming to fire slack packs after the last.
func (p *player) build(levels, slack int) {
	for left := levels - 1; left >= 0 && len(p.fields) > 0; left-- {
		p.level(left + slack)
	}
}

func (p *player) level(horizon int) {
	samples := p.describeParents()
	pack := p.packs[0]
	p.packs = p.packs[1:]
	kept, fired := p.children.Expand(p.parents, pack, fireChain)
	p.noteChains(samples, pack, kept, fired)

	inputs := network.Inputs(p.children, p.packs, p.stock)
	for next := 1; next < network.Horizons; next++ {
		for i, value := range p.network.Values(p.children, inputs, next) {
			target := &samples[kept[i].Parent].targets[next]
			*target = max(*target, float32(value)/network.Link)
		}
	}
	p.samples = append(p.samples, samples...)
	p.advance(inputs, p.network.Values(p.children, inputs, horizon))
}

// describeParents starts a sample for each field, and then lands its garbage.
func (p *player) describeParents() []sample {
	p.parents.Reset()
	for _, field := range p.fields {
		p.parents.Add(field)
	}
	samples := make([]sample, len(p.fields))
	for i, inputs := range network.Inputs(p.parents, p.packs, p.stock) {
		samples[i].inputs = inputs
	}
	if p.stock >= game.GarbageRow {
		p.stock -= game.GarbageRow
		p.parents.Reset()
		for _, field := range p.fields {
			field.StackGarbage()
			p.parents.Add(field)
		}
	}
	return samples
}

func (p *player) noteChains(samples []sample, pack board.Pack, groups ...[]board.Child) {
	var longest board.Child
	for _, children := range groups {
		for _, child := range children {
			if targets := &samples[child.Parent].targets; float32(child.Chain) > targets[0] {
				for horizon := range targets {
					targets[horizon] = float32(child.Chain)
				}
			}
			if child.Chain > longest.Chain {
				longest = child
			}
		}
	}
	p.residue = p.parents.Field(longest.Parent)
	p.residue.Drop(pack, longest.Move)
}

// advance makes the best children, and some strays, the next fields.
func (p *player) advance(inputs []kernel.Inputs, values []int32) {
	p.selector.Reset(beamWidth)
	for i, value := range values {
		if score := int64(value); score >= p.selector.Floor() {
			field := p.children.Field(i)
			key := beam.GroupKey(field.Hash(), inputs[i].ChainSignature(), groupQuota)
			p.selector.Offer(beam.Candidate{Score: score, Key: key, Parent: int32(i)})
		}
	}
	p.fields = p.fields[:0]
	for _, survivor := range beam.Merge(&p.selector) {
		p.fields = append(p.fields, p.children.Field(int(survivor.Parent)))
	}
	for range min(strays, len(values)/beamWidth) {
		p.fields = append(p.fields, p.children.Field(p.rng.IntN(len(values))))
	}
}
