package neural

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func randomNumbers(rng *rand.Rand, count int) (numbers []float32) {
	for range count {
		numbers = append(numbers, float32(rng.NormFloat64()))
	}
	return numbers
}

func TestProductsHaveThePortableBits(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		count, planeStride, factorStride := rng.IntN(70), Lanes+rng.IntN(70), 1+rng.IntN(5)
		planes, factors := randomNumbers(rng, count*planeStride), randomNumbers(rng, count*factorStride)
		got := Plane(randomNumbers(rng, Lanes))
		want := got
		addProducts(&got, planes, planeStride, factors, factorStride, count)
		addProductsPortable(&want, planes, planeStride, factors, factorStride, count)
		require.Equal(t, want, got)
	}
}

// squaredError passes the inputs forward and back, against the product of the first two.
func squaredError(p *Pass) (loss float64) {
	p.Forward()
	for lane, output := range p.Output(0) {
		miss := output - p.Input(0)[lane]*p.Input(1)[lane]
		p.Miss(0)[lane], loss = miss, loss+float64(miss*miss)/2
	}
	p.Backward()
	return loss
}

func deal(rng *rand.Rand, p *Pass, inputs int) {
	for i := range inputs {
		*p.Input(i) = Plane(randomNumbers(rng, Lanes))
	}
}

func TestTheGradientIsTheSlopeOfTheLoss(t *testing.T) {
	const inputs, nudge = Lanes + 3, 1e-3
	rng := rand.New(rand.NewPCG(2, 1))
	n := New(rng, inputs, 5, 3, 1)
	p := n.NewPass()
	deal(rng, p, inputs)
	squaredError(p)
	gradient := append([]float32(nil), p.gradient...)
	for layer := range 3 {
		weights := n.Row(n.Weights, layer, 0)
		for i, want := range n.Row(gradient, layer, 0) {
			weights[i] += nudge
			above := squaredError(p)
			weights[i] -= 2 * nudge
			below := squaredError(p)
			weights[i] += nudge
			require.InDelta(t, want, (above-below)/(2*nudge), 0.1, "layer %d, input %d", layer, i)
		}
	}
}

func TestItLearnsWhatNoLineCan(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 1))
	n := New(rng, 2, 16, 1)
	p, loss := n.NewPass(), 0.0
	for range 1000 {
		deal(rng, p, 2)
		loss = squaredError(p) / Lanes
		n.Step(0.01, 0.01, p)
	}
	require.Less(t, loss, 0.05, "a line's is 0.5")
}
