// Package odds holds the champion's learned judgement: small networks, in
// integers, that turn what the searches found into log odds.
package odds

import "math"

// Scale is a weight of 1.
const Scale = 1 << 16

// Features are a network's inputs.
type Features []int8

// With returns the features and some more, each held to their range.
func (f Features) With(values ...int) Features {
	for _, value := range values {
		f = append(f, int8(max(math.MinInt8, min(value, math.MaxInt8))))
	}
	return f
}

// Flag is a condition as a feature.
func Flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// Softened squeezes garbage into -100 to 100, since more matters less and less.
func Softened(garbage int) int {
	const half, most = 60, 1 << 20
	garbage = max(-most, min(garbage, most))
	return 100 * garbage / (half + max(garbage, -garbage))
}

// Network has one hidden layer. The zero value calls everything even.
type Network struct {
	Units []Unit `json:"units"`
	Bias  int32  `json:"bias"`
}

// Unit is a rectified sum of the features, and its weight in the result.
type Unit struct {
	Weights []int32 `json:"weights"`
	Bias    int32   `json:"bias"`
	Head    int32   `json:"head"`
}

// LogOdds weighs as many features as each unit has weights.
func (n *Network) LogOdds(features Features) float64 {
	total := int64(n.Bias)
	for i := range n.Units {
		unit := &n.Units[i]
		sum, weights := int64(unit.Bias), unit.Weights[:len(features)]
		for j, feature := range features {
			sum += int64(feature) * int64(weights[j])
		}
		total += max(sum, 0) * int64(unit.Head) / Scale
	}
	return float64(total) / Scale
}

// Logistic turns log odds into a chance. Unlike math.Exp, it rounds alike on every CPU.
func Logistic(logOdds float64) float64 {
	const squarings = 16
	against := max(1-float64(logOdds/(1<<squarings)), 0)
	for range squarings {
		against = float64(against * against)
	}
	return 1 / (1 + against)
}
