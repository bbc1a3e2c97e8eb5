package builder

import (
	"math/rand/v2"

	"rensa/board"
	"rensa/game"
	"rensa/internal/beam"
	"rensa/internal/network"
)

// episode is a beam that builds chains on a dealt sequence, and its memory.
type episode struct {
	expander
	selector beam.Selector
	rng      *rand.Rand
	residue  board.Field // what the last level's longest chain leaves behind
}

// play goes through what a game asks of a builder: an opening, perhaps under
// attack, then perhaps a second chain on what the first one left. level must
// replace the fields by their best children.
func (e *episode) play(seed uint64, level func(horizon int)) {
	// build searches that many levels, aiming to fire slack packs after the last.
	build := func(levels, slack int) {
		for left := levels - 1; left >= 0 && len(e.fields) > 0; left-- {
			level(left + slack)
		}
	}
	e.rng, e.packs = rand.New(rand.NewPCG(seed, 1)), game.Deal(seed)
	e.fields, e.stock = []board.Field{{}}, 0
	opening := 10 + e.rng.IntN(8)
	if e.rng.IntN(3) == 0 { // a standoff, in which both sides keep growing
		opening += 9
	}
	if e.rng.IntN(5) < 2 {
		build(opening-2, network.Horizons/2)
		e.stock = 20 + e.rng.IntN(6*opening)
		build(3+e.rng.IntN(7), 0)
	} else {
		build(opening, 0)
	}
	if e.rng.IntN(2) == 0 && !e.residue.ToppedOut() {
		e.fields, e.stock = []board.Field{e.residue}, max(0, e.rng.IntN(100)-20)
		build(9+e.rng.IntN(6), 0)
	}
}

// grow is expand that also notes the residue.
func (e *episode) grow(drops, horizon int) []board.Child {
	pack := e.packs[0]
	kept, fired := e.expand(drops, horizon)
	var longest board.Child
	for _, children := range [...][]board.Child{kept, fired} {
		for _, child := range children {
			if child.Chain > longest.Chain {
				longest = child
			}
		}
	}
	e.residue = e.fields[longest.Parent]
	e.residue.Drop(pack, longest.Move)
	return kept
}

// advance makes the best children the next fields. A survivor's Parent is its
// place among the children.
func (e *episode) advance(width, quota int, scores []int64, groups []uint64) (survivors []beam.Candidate) {
	e.selector.Reset(width)
	for i, score := range scores {
		if score >= e.selector.Floor() {
			field := e.children.Field(i)
			e.selector.Offer(beam.Candidate{Score: score, Key: beam.GroupKey(field.Hash(), groups[i], quota), Parent: int32(i)})
		}
	}
	survivors, e.fields = e.selector.Survivors(), e.fields[:0]
	for _, survivor := range survivors {
		e.fields = append(e.fields, e.children.Field(int(survivor.Parent)))
	}
	return survivors
}
