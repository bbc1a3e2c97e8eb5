package league

import (
	"math"
	"math/rand/v2"
	"slices"

	"rensa/internal/learn/neural"
	"rensa/internal/player/odds"
)

// example is features, and the chance that they should be given.
type example struct {
	features odds.Features
	terms    terms
	target   float32
}

// learner is an [odds.Network] in floating point, on standardised inputs.
type learner struct {
	rng        *rand.Rand
	network    *neural.Network
	pass       *neural.Pass
	mean, unit []float32 // an input is (feature - mean) × unit
}

func newLearner(rng *rand.Rand, examples []example, inputs, units int) *learner {
	l := &learner{rng: rng, network: neural.New(rng, inputs+len(terms{}), units, 1)}
	l.pass = l.network.NewPass()
	for unit := range units { // a term that no game varies must change nothing
		clear(l.network.Row(l.network.Weights, 0, unit)[inputs:])
	}
	sums, squares := make([]int64, inputs), make([]int64, inputs)
	for _, e := range examples {
		for i, feature := range e.features {
			sums[i], squares[i] = sums[i]+int64(feature), squares[i]+int64(feature)*int64(feature)
		}
	}
	for i := range inputs {
		const leastVariance = 0.2 // or a rare flag would be taken too seriously
		count := float64(max(len(examples), 1))
		mean := float64(sums[i]) / count
		variance := max(float64(squares[i])/count-float64(mean*mean), leastVariance)
		l.mean, l.unit = append(l.mean, float32(mean)), append(l.unit, float32(1/math.Sqrt(variance)))
	}
	return l
}

// forward leaves the chances of a pass's worth of examples in its output.
func (l *learner) forward(examples []example) []float32 {
	for i, mean := range l.mean {
		input, unit := l.pass.Input(i), l.unit[i]
		for lane := range examples {
			input[lane] = (float32(examples[lane].features[i]) - mean) * unit
		}
	}
	for lane := range examples {
		for i, term := range examples[lane].terms {
			l.pass.Input(len(l.mean) + i)[lane] = term
		}
	}
	l.pass.Forward()
	chances := l.pass.Output(0)[:len(examples)]
	for lane, logOdds := range chances {
		chances[lane] = float32(odds.Logistic(float64(logOdds)))
	}
	return chances
}

func (l *learner) chances(examples []example) (all []float32) {
	for some := range slices.Chunk(examples, neural.Lanes) {
		all = append(all, l.forward(some)...)
	}
	return all
}

// learn does one epoch against the log-loss. Its rate falls to nothing by the end of the last.
func (l *learner) learn(examples []example, epoch, epochs int, decay float32) {
	const batchSize, firstRate = 4 * neural.Lanes, 0.004
	examples = slices.Clone(examples)
	l.rng.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	for lo := 0; lo < len(examples); lo += batchSize {
		for some := range slices.Chunk(examples[lo:min(lo+batchSize, len(examples))], neural.Lanes) {
			miss := l.pass.Miss(0)
			clear(miss[:])
			for lane, chance := range l.forward(some) {
				miss[lane] = chance - some[lane].target
			}
			l.pass.Backward()
		}
		left := 1 - (float64(epoch)+float64(lo)/float64(len(examples)))/float64(epochs)
		l.network.Step(float32(firstRate*left), decay, l.pass)
	}
}

// rounded folds the standardising and the terms of play into the weights.
func (l *learner) rounded() odds.Network {
	whole := func(weight float32) int32 { return int32(math.Round(float64(weight) * odds.Scale)) }
	head := l.network.Row(l.network.Weights, 1, 0)
	rounded := odds.Network{Bias: whole(head[len(head)-1])}
	for i, headWeight := range head[:len(head)-1] {
		row, unit := l.network.Row(l.network.Weights, 0, i), odds.Unit{Head: whole(headWeight)}
		bias := row[len(row)-1]
		for j, mean := range l.mean {
			weight := float32(row[j] * l.unit[j])
			unit.Weights, bias = append(unit.Weights, whole(weight)), bias-float32(weight*mean)
		}
		for j, term := range termsOfPlay {
			bias += float32(row[len(l.mean)+j] * term)
		}
		unit.Bias = whole(bias)
		rounded.Units = append(rounded.Units, unit)
	}
	return rounded
}
