package neural

import "math"

// Pass takes [Lanes] samples through a network and back, and sums up their gradient.
type Pass struct {
	network  *Network
	values   [][]float32 // for each level: a plane for each unit, and one of ones for the bias
	blames   [][]float32
	bySample []float32 // a level's values, turned
	gradient []float32
}

// NewPass returns a pass for one thread.
func (n *Network) NewPass() *Pass {
	p := &Pass{network: n, gradient: make([]float32, len(n.Weights))}
	for level, size := range n.Sizes {
		values := make([]float32, (size+1)*Lanes)
		for lane := range Lanes {
			values[size*Lanes+lane] = 1
		}
		p.values, p.blames = append(p.values, values), append(p.blames, make([]float32, size*Lanes))
		p.bySample = make([]float32, max(len(p.bySample), n.stride(level)*Lanes))
	}
	return p
}

func planeOf(planes []float32, i int) *Plane { return (*Plane)(planes[i*Lanes:]) }

// Input is where one input of every sample goes.
func (p *Pass) Input(i int) *Plane { return planeOf(p.values[0], i) }

// Output is one output of every sample, after [Pass.Forward].
func (p *Pass) Output(i int) *Plane { return planeOf(p.values[len(p.values)-1], i) }

// Miss is where the slope of the loss by one output goes, for [Pass.Backward].
func (p *Pass) Miss(i int) *Plane { return planeOf(p.blames[len(p.blames)-1], i) }

// Forward works out the outputs.
func (p *Pass) Forward() {
	n := p.network
	for layer, units := range n.Sizes[1:] {
		for unit := range units {
			sum := planeOf(p.values[layer+1], unit)
			clear(sum[:])
			addProducts(sum, p.values[layer], Lanes, n.Row(n.Weights, layer, unit), 1, n.Sizes[layer]+1)
			if layer < len(n.Sizes)-2 {
				for lane, value := range sum {
					sum[lane] = math.Float32frombits(math.Float32bits(value) & ifPositive(value))
				}
			}
		}
	}
}

// ifPositive is all ones or none. A branch on it would be mispredicted half of the time.
func ifPositive(x float32) uint32 { return uint32((0 - int64(int32(math.Float32bits(x)))) >> 63) }

// Backward adds the gradient of the misses.
func (p *Pass) Backward() {
	n := p.network
	for layer := len(n.Sizes) - 2; layer >= 0; layer-- {
		inputs, units, stride, start := n.Sizes[layer], n.Sizes[layer+1], n.stride(layer), n.start(layer)
		for i := range inputs + 1 {
			for lane, value := range planeOf(p.values[layer], i) {
				p.bySample[lane*stride+i] = value
			}
		}
		for first := 0; first < stride; first += Lanes {
			for unit := range units {
				addProducts((*Plane)(p.gradient[start+unit*stride+first:]), p.bySample[first:], stride, p.blames[layer+1][unit*Lanes:], 1, Lanes)
			}
		}
		for i := 0; layer > 0 && i < inputs; i++ {
			blame := planeOf(p.blames[layer], i)
			clear(blame[:])
			addProducts(blame, p.blames[layer+1], Lanes, n.Weights[start+i:], stride, units)
			for lane, value := range planeOf(p.values[layer], i) {
				blame[lane] = math.Float32frombits(math.Float32bits(blame[lane]) & ifPositive(value))
			}
		}
	}
}
