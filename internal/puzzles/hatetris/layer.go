package hatetris

// hidden is the number of rectified units. The first half add to the value and
// the second half take from it, so the output layer has no weights.
const hidden = 64

type (
	units      [hidden]int16
	exactUnits [hidden]float32 // the same before rounding, for training
)

// valuePortable is the network's output.
func (n *Network) valuePortable(w *well) (output int32) {
	var sums units
	for _, f := range w.features(new([maxActive]feature)) {
		for i, weight := range &n.rows[f] {
			sums[i] += weight
		}
	}
	for i := range hidden / 2 {
		output += int32(max(sums[i], 0)) - int32(max(sums[i+hidden/2], 0))
	}
	return output
}

// sumPortable adds up the rows of the active features, in order.
func sumPortable(rows *[featureCount]exactUnits, active []feature, sums *exactUnits) {
	*sums = exactUnits{}
	for _, f := range active {
		for i, weight := range &rows[f] {
			sums[i] += weight
		}
	}
}

// nudgePortable moves the row of each active feature along a direction, at its rate.
func nudgePortable(rows *[featureCount]exactUnits, active []feature, rates *[maxActive]float32, direction *exactUnits) {
	for k, f := range active {
		for i := range direction {
			rows[f][i] += float32(direction[i] * rates[k]) // the conversion keeps arm64 from fusing
		}
	}
}
