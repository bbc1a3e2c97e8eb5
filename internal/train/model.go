package train

import (
	"math"
	"math/rand/v2"

	"rensa/internal/kernel"
	"rensa/internal/network"
)

// The rows of a model's parameters, each as wide as the hidden layer.
const (
	layerBiasRow = kernel.InputCount
	firstHeadRow = layerBiasRow + 1
	headBiasRow  = firstHeadRow + network.Horizons
)

type (
	units      [kernel.Hidden]float32
	parameters [headBiasRow + 1]units
)

// model is the network in floating point, with the state of its Adam optimiser.
// Every product is rounded by a conversion before it is added, so that no CPU
// fuses the two and training gives the same weights everywhere.
type model struct {
	Weights            parameters
	Momentum, Variance parameters
	Steps              int
	// Inputs are standardised for training, and that is folded into the weights.
	Mean, Spread [kernel.InputCount]float32
}

func newModel(rng *rand.Rand, samples []sample) *model {
	m := new(model)
	for input := range kernel.InputCount {
		var sum, squares int64
		for i := range samples {
			value := int64(samples[i].inputs[input])
			sum, squares = sum+value, squares+value*value
		}
		count := int64(len(samples))
		m.Mean[input] = float32(sum) / float32(count)
		m.Spread[input] = max(0.5, float32(math.Sqrt(float64(squares*count-sum*sum)))/float32(count))
	}
	for row := range m.Weights[:headBiasRow] {
		for unit := range kernel.Hidden {
			m.Weights[row][unit] = float32(rng.IntN(2001)-1000) / 6000
		}
	}
	return m
}

func addScaled(to, from *units, scale float32) {
	for i := 0; i < len(to); i += 4 {
		to[i] += float32(from[i] * scale)
		to[i+1] += float32(from[i+1] * scale)
		to[i+2] += float32(from[i+2] * scale)
		to[i+3] += float32(from[i+3] * scale)
	}
}

// accumulate adds one sample's gradient, and returns its squared error.
func (m *model) accumulate(gradient *parameters, s *sample, optimism float32) (loss float32) {
	var inputs [kernel.InputCount]float32
	hidden := m.Weights[layerBiasRow]
	for i, value := range s.inputs {
		inputs[i] = (float32(value) - m.Mean[i]) / m.Spread[i]
		addScaled(&hidden, &m.Weights[i], inputs[i])
	}
	for unit, sum := range hidden {
		hidden[unit] = max(sum, 0)
	}
	var blame units
	for head, target := range s.targets {
		weights := &m.Weights[firstHeadRow+head]
		miss := float32(s.inputs[kernel.InChain]) + m.Weights[headBiasRow][head] - target
		for unit, activation := range hidden {
			miss += float32(weights[unit] * activation)
		}
		loss += float32(miss * miss)
		// A wide beam keeps the lucky lines, so a value that is too low costs
		// more than one that is too high (expectile regression).
		const huber = 3
		if miss = max(-huber, min(miss, huber)); miss > 0 {
			miss /= optimism
		}
		gradient[headBiasRow][head] += miss
		addScaled(&gradient[firstHeadRow+head], &hidden, miss)
		addScaled(&blame, weights, miss)
	}
	for unit, activation := range hidden {
		if activation == 0 {
			blame[unit] = 0
		}
	}
	addScaled(&gradient[layerBiasRow], &blame, 1)
	for i, input := range inputs {
		addScaled(&gradient[i], &blame, input)
	}
	return loss / network.Horizons
}

// step is one step of Adam. A warm-up stands in for its bias correction.
func (m *model) step(gradient *parameters, rate float32) {
	const warmUp = 300
	m.Steps++
	rate *= min(1, float32(m.Steps)/warmUp)
	for row := range gradient {
		for unit, slope := range gradient[row] {
			momentum, variance := &m.Momentum[row][unit], &m.Variance[row][unit]
			*momentum += float32(0.1 * (slope - *momentum))
			*variance += float32(0.005 * (float32(slope*slope) - *variance))
			m.Weights[row][unit] -= rate * *momentum / (float32(math.Sqrt(float64(*variance))) + 1e-4)
		}
	}
}

func quantised(weight, scale float32) int16 {
	return int16(max(math.MinInt16, min(math.Round(float64(weight*scale)), math.MaxInt16)))
}

// rounded is the model in the integers that the kernels use.
func (m *model) rounded() network.Weights {
	weights := network.Weights{Version: network.Version}
	for unit := range kernel.Hidden {
		bias := float32(m.Weights[layerBiasRow][unit] * network.LayerScale)
		for input := range kernel.InputCount {
			weight := quantised(m.Weights[input][unit]/m.Spread[input], network.LayerScale)
			weights.Layer[input][unit] = weight
			bias -= float32(float32(weight) * m.Mean[input])
		}
		weights.LayerBias[unit] = int32(bias)
		for head := range network.Horizons {
			weights.Heads[head][unit] = quantised(m.Weights[firstHeadRow+head][unit], network.HeadScale)
		}
	}
	for head := range network.Horizons {
		weights.HeadBias[head] = int32(m.Weights[headBiasRow][head] * network.Link)
	}
	return weights
}
