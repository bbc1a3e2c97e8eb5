// Package neural fits small networks in floating point, to the same bits on every
// CPU: sums keep their order, and products are converted before they are added.
package neural

import (
	"math"
	"math/rand/v2"
)

// Network is dense layers with a rectifier between them, and the state of its optimiser.
type Network struct {
	Sizes []int // of the inputs, each hidden layer and the outputs
	// Weights has a row for each unit of each layer: see [Network.Row].
	Weights            []float32
	Momentum, Variance []float32
	Steps              int
}

// New returns a network with small random weights.
func New(rng *rand.Rand, sizes ...int) *Network {
	n := &Network{Sizes: sizes}
	count := n.start(len(sizes) - 1)
	n.Weights, n.Momentum, n.Variance = make([]float32, count), make([]float32, count), make([]float32, count)
	for layer, units := range sizes[1:] {
		spread := float32(1 / math.Sqrt(float64(sizes[layer])))
		for unit := range units {
			row := n.Row(n.Weights, layer, unit)
			for i := range sizes[layer] {
				row[i] = spread * float32(rng.IntN(2001)-1000) / 1000
			}
		}
	}
	return n
}

// stride is the length of a layer's rows in memory, in whole planes.
func (n *Network) stride(layer int) int { return (n.Sizes[layer]/Lanes + 1) * Lanes }

func (n *Network) start(layer int) (at int) {
	for earlier := range layer {
		at += n.stride(earlier) * n.Sizes[earlier+1]
	}
	return at
}

// Row is a unit's part of the weights, or of anything laid out like them: a
// number for each input of its layer, and then the bias.
func (n *Network) Row(all []float32, layer, unit int) []float32 {
	return all[n.start(layer)+unit*n.stride(layer):][:n.Sizes[layer]+1]
}

// Step is one step of Adam against the pass's gradient, which it clears.
// A warm-up stands in for its bias correction. Biases do not decay.
func (n *Network) Step(rate, decay float32, p *Pass) {
	const warmUp = 200
	n.Steps++
	rate *= min(1, float32(n.Steps)/warmUp)
	kept := 1 - float32(rate*decay)
	for layer, units := range n.Sizes[1:] {
		for unit := range units {
			first := n.start(layer) + unit*n.stride(layer)
			bias := first + n.Sizes[layer]
			for i := first; i <= bias; i++ {
				slope := p.gradient[i]
				n.Momentum[i] = flushed(n.Momentum[i] + float32(0.1*(slope-n.Momentum[i])))
				n.Variance[i] = flushed(n.Variance[i] + float32(0.005*(float32(slope*slope)-n.Variance[i])))
				if i != bias {
					n.Weights[i] = flushed(n.Weights[i] * kept)
				}
				n.Weights[i] -= rate * n.Momentum[i] / (float32(math.Sqrt(float64(n.Variance[i]))) + 1e-4)
			}
		}
	}
	clear(p.gradient)
}

// flushed keeps the numbers of a dead unit from becoming subnormal, which is very slow.
func flushed(x float32) float32 {
	if x < 1e-15 && x > -1e-15 {
		return 0
	}
	return x
}
