package duel

import (
	"math"
	"math/rand/v2"

	"rensa/internal/player/chance"
	"rensa/internal/player/odds"
)

// A network's parameters are one vector: the layer by input, and then these.
const (
	biasAt     = chance.Inputs * chance.Hidden
	headAt     = biasAt + chance.Hidden
	directAt   = headAt + chance.Hidden
	parameters = directAt + chance.FeatureCount
)

type (
	vector [parameters]float32
	units  [chance.Hidden]float32
	inputs [chance.FeatureCount]float32
)

func (v *vector) row(at int) *units { return (*units)(v[at:]) }

// network is a [chance.Model] in floating point, on standardised inputs, while it learns.
type network struct {
	weights, momentum, variance vector
	steps                       int
	mean, unit                  inputs // an input is (feature - mean) × unit
}

func newNetwork(rng *rand.Rand, lessons []Lesson) *network {
	n := new(network)
	var sums, squares [chance.FeatureCount]int64
	count := 1.0
	for _, lesson := range lessons {
		for _, sides := range lesson.Positions {
			count += 2
			for i := range sums {
				a, b := int64(sides[0][i]), int64(sides[1][i])
				sums[i], squares[i] = sums[i]+a+b, squares[i]+a*a+b*b
			}
		}
	}
	for i := range sums {
		const leastVariance = 0.1
		mean := float64(sums[i]) / count
		n.mean[i], n.unit[i] = float32(mean), float32(1/math.Sqrt(max(float64(squares[i])/count-float64(mean*mean), leastVariance)))
	}
	for i := range n.weights[:directAt] {
		n.weights[i] = float32(rng.IntN(2001)-1000) / 10000
	}
	return n
}

// rate is [chance.Model]'s rating of a side, with the hidden layer that gave it.
func (n *network) rate(own, foe *inputs) (rating float32, hidden units) {
	hidden = *n.weights.row(biasAt)
	for i := range own {
		forOwn, forFoe, a, b := n.weights.row(i*chance.Hidden), n.weights.row((chance.FeatureCount+i)*chance.Hidden), own[i], foe[i]
		for unit := range hidden {
			hidden[unit] += float32(forOwn[unit]*a) + float32(forFoe[unit]*b)
		}
		rating += float32(n.weights[directAt+i] * a)
	}
	for unit, sum := range hidden {
		hidden[unit] = max(sum, 0)
		rating += float32(n.weights[headAt+unit] * hidden[unit])
	}
	return rating, hidden
}

// blame adds the gradient of a rating that was too high by miss.
func (n *network) blame(gradient *vector, own, foe *inputs, hidden *units, miss float32) {
	var shares units
	for unit, activation := range hidden {
		if activation > 0 {
			shares[unit] = float32(miss * n.weights[headAt+unit])
			gradient[headAt+unit] += float32(miss * activation)
			gradient[biasAt+unit] += shares[unit]
		}
	}
	for i := range own {
		forOwn, forFoe, a, b := gradient.row(i*chance.Hidden), gradient.row((chance.FeatureCount+i)*chance.Hidden), own[i], foe[i]
		for unit, share := range &shares {
			forOwn[unit] += float32(share * a)
			forFoe[unit] += float32(share * b)
		}
		gradient[directAt+i] += float32(miss * a)
	}
}

// learn takes one step of Adam, with weight decay, against the examples' log-loss.
func (n *network) learn(examples []example, rate float32) {
	var gradient vector
	for _, e := range examples {
		var sides [2]inputs
		for side := range sides {
			for i, feature := range &e.sides[side] {
				sides[side][i] = (float32(feature) - n.mean[i]) * n.unit[i]
			}
		}
		first, firstHidden := n.rate(&sides[0], &sides[1])
		second, secondHidden := n.rate(&sides[1], &sides[0])
		miss := float32(odds.Logistic(float64(first-second))) - e.target
		n.blame(&gradient, &sides[0], &sides[1], &firstHidden, miss)
		n.blame(&gradient, &sides[1], &sides[0], &secondHidden, -miss)
	}
	const warmUp = 100 // steps, which stand in for Adam's bias correction
	n.steps++
	rate *= min(1, float32(n.steps)/warmUp)
	for i, slope := range &gradient {
		n.momentum[i] += float32(0.1 * (slope - n.momentum[i]))
		n.variance[i] += float32(0.01 * (float32(slope*slope) - n.variance[i]))
		pull := n.momentum[i]/(float32(math.Sqrt(float64(n.variance[i])))+1e-3) + float32(weightDecay*n.weights[i])
		n.weights[i] -= float32(rate * pull)
	}
}

// rounded folds the standardising into the weights. The direct weights' share of it cancels between the sides.
func (n *network) rounded() *chance.Model {
	whole := func(weight float32) int32 { return int32(math.Round(float64(weight) * chance.Scale)) }
	m := &chance.Model{Version: chance.Version}
	for unit := range chance.Hidden {
		bias := n.weights[biasAt+unit]
		for input := range chance.Inputs {
			feature := input % chance.FeatureCount
			weight := float32(n.weights[input*chance.Hidden+unit] * n.unit[feature])
			m.Layer[input][unit] = whole(weight)
			bias -= float32(weight * n.mean[feature])
		}
		m.Bias[unit], m.Head[unit] = whole(bias), whole(n.weights[headAt+unit])
	}
	for i := range m.Direct {
		m.Direct[i] = whole(n.weights[directAt+i] * n.unit[i])
	}
	return m
}
