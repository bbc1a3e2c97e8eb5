package hatetris

import (
	"math"
	"math/rand/v2"
)

// sample is a well and the value that a search found for it.
type sample struct {
	Well   well
	Target int32
}

// learner fits weights to samples by Adagrad, with one rate for each feature.
// Every product is converted before it is added, which keeps arm64 from fusing the two.
type learner struct {
	Exact  [featureCount]exactUnits
	Energy [featureCount]float32 // of a feature's recent errors: rare patterns take longer steps
}

// newLearner starts from a network that likes tidy cells. Patterns of several
// rows start at zero, so that those never seen add no noise.
func newLearner(random *rand.Rand) *learner {
	const (
		jitter   = 128
		carriers = 16 // units that hold the first guess; the rest start near their bend
		perWell  = 2 * lineValue
		tidyCell = lineValue / 4
	)
	l := new(learner)
	for f := rowInputs; f < levelInputs; f++ {
		value := 0
		switch {
		case f >= shelfInputs:
			value = perWell
		case f >= int(zones[1].row) && f < floorInputs:
			value = tidyCell * int(gaps[(f-rowInputs)&fullRow].tidy)
		}
		for i := range hidden {
			l.Exact[f][i] = float32(random.IntN(2*jitter+1) - jitter)
			if i < carriers {
				l.Exact[f][i] += float32(value / carriers)
			}
		}
	}
	return l
}

// round writes the weights to a network.
func (l *learner) round(to *Network) {
	for f := range l.Exact {
		if l.Energy[f] == 0 && f < rowInputs {
			continue // most patterns never occur, and forget leaves energy to those that have
		}
		for i, weight := range &l.Exact[f] {
			to.rows[f][i] = int16(int32(weight+32768.5) - 32768)
		}
	}
}

// forget lets the rates recover, since the targets move.
func (l *learner) forget(share float32) {
	for f, energy := range &l.Energy {
		if energy > 1 {
			l.Energy[f] *= 1 - share
		}
	}
}

// value is the output before the weights are rounded.
func (l *learner) value(active []feature, sums *exactUnits) (output int32) {
	sum(&l.Exact, active, sums)
	for i := range hidden / 2 {
		output += max(int32(sums[i]), 0) - max(int32(sums[i+hidden/2]), 0)
	}
	return output
}

// fit takes one step towards a sample's target.
func (l *learner) fit(s *sample, rate float32) {
	const leastEnergy = 500
	var (
		buffer          [maxActive]feature
		rates           [maxActive]float32
		sums, direction exactUnits
		firing          int32
	)
	active := s.Well.features(&buffer)
	force := pull(s.Target - l.value(active, &sums))
	for i := range hidden / 2 {
		adds, takes := -int32(sums[i])>>31, -int32(sums[i+hidden/2])>>31 // all ones if positive
		direction[i], direction[i+hidden/2] = float32(force&adds), float32(-force&takes)
		firing -= adds + takes
	}
	energy := float32(float32(int64(force)*int64(force)*int64(firing)) / (lineValue * lineValue))
	for k, f := range active {
		l.Energy[f] += energy
		rates[k] = rate / float32(math.Sqrt(float64(l.Energy[f]+leastEnergy)))
	}
	nudge(&l.Exact, active, &rates, &direction)
}

// pull is how hard a miss draws a value: up far more than down, much as its exponential would.
// A wide beam follows the best of the wells that look alike, so what counts is how good one may turn out.
func pull(miss int32) int32 {
	const scale, mostMiss = lineValue / 2, 3 * lineValue
	if miss = max(-mostMiss, min(miss, mostMiss)); miss < 0 {
		return miss * scale / (scale - miss)
	}
	return miss + miss*min(miss, 2*scale)/scale
}
