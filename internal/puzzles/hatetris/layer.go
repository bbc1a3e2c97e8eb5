package hatetris

import "math"

// hidden is the number of rectified units. The first half add to the value and
// the second half take from it, so the output layer has no weights.
const hidden = 32

type (
	units      [hidden]int16
	exactUnits [hidden]float32 // the same before rounding, for training
)

// forwardPortable sums the rows of the active features, and returns the output.
func forwardPortable(rows *[featureCount]units, active []feature, sums *units) int32 {
	*sums = units{}
	for _, f := range active {
		for i, weight := range &rows[f] {
			sums[i] += weight
		}
	}
	var output int32
	for i := range hidden / 2 {
		output += int32(max(sums[i], 0)) - int32(max(sums[i+hidden/2], 0))
	}
	return output
}

// nudgePortable moves a row along a direction, and rounds it.
func nudgePortable(exact *exactUnits, rounded *units, direction *exactUnits, rate float32) {
	for i := range exact {
		exact[i] += float32(direction[i] * rate) // the conversion keeps arm64 from fusing
		rounded[i] = int16(max(math.MinInt16, min(math.RoundToEven(float64(exact[i])), math.MaxInt16)))
	}
}
