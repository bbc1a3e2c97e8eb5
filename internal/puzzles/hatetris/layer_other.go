//go:build !amd64

package hatetris

func forward(rows *[featureCount]units, active []feature, sums *units) int32 {
	return forwardPortable(rows, active, sums)
}

func nudge(exact *exactUnits, rounded *units, direction *exactUnits, rate float32) {
	nudgePortable(exact, rounded, direction, rate)
}
