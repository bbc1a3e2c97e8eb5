package train

import (
	"slices"

	"rensa/internal/kernel"
	"rensa/internal/network"
)

const (
	beamWidth  = 96
	groupQuota = 12
	// The network mostly ranks children that no beam keeps, so each level also
	// learns from some taken at random.
	strays = 32
)

// sample is a field and, for each horizon, the chain that the real next pack
// fires or the value of the best child under it, whichever is more.
type sample struct {
	inputs  kernel.Inputs
	targets [network.Horizons]float32
}

// sampler builds chains with a narrow beam, and learns from every field in it.
type sampler struct {
	episode
	network *network.Network
	samples []sample
}

func (s *sampler) collect(seed uint64) []sample {
	s.samples = nil
	s.play(seed, s.level)
	return s.samples
}

func (s *sampler) level(horizon int) {
	s.loadParents()
	samples := make([]sample, len(s.fields))
	for i, inputs := range network.Inputs(s.parents, s.packs, s.stock) {
		samples[i].inputs = inputs
	}
	kept, fired := s.expand()
	for _, child := range slices.Concat(kept, fired) {
		if targets := &samples[child.Parent].targets; float32(child.Chain) > targets[0] {
			for horizon := range targets {
				targets[horizon] = float32(child.Chain)
			}
		}
	}
	inputs := network.Inputs(s.children, s.packs, s.stock)
	for next := 1; next < network.Horizons; next++ {
		for i, value := range s.network.Values(s.children, inputs, next) {
			target := &samples[kept[i].Parent].targets[next]
			*target = max(*target, float32(value)/network.Link)
		}
	}
	s.samples = append(s.samples, samples...)

	scores, groups := make([]int64, len(kept)), make([]uint64, len(kept))
	for i, value := range s.network.Values(s.children, inputs, horizon) {
		scores[i], groups[i] = int64(value), inputs[i].ChainSignature()
	}
	s.advance(beamWidth, groupQuota, scores, groups)
	for range min(strays, len(kept)/beamWidth) {
		s.fields = append(s.fields, s.children.Field(s.rng.IntN(len(kept))))
	}
}
