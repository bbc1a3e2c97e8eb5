//go:build !amd64

package hatetris

func (n *Network) value(w *well) int32 { return n.valuePortable(w) }

func sum(rows *[featureCount]exactUnits, active []feature, sums *exactUnits) {
	sumPortable(rows, active, sums)
}

func nudge(rows *[featureCount]exactUnits, active []feature, rates *[maxActive]float32, direction *exactUnits) {
	nudgePortable(rows, active, rates, direction)
}
