package hatetris

import "golang.org/x/sys/cpu"

//go:noescape
func forwardAVX2(rows *[featureCount]units, active []feature, sums *units) int32

//go:noescape
func nudgeAVX2(exact *exactUnits, rounded *units, direction *exactUnits, rate float32)

func forward(rows *[featureCount]units, active []feature, sums *units) int32 {
	if cpu.X86.HasAVX2 {
		return forwardAVX2(rows, active, sums)
	}
	return forwardPortable(rows, active, sums)
}

func nudge(exact *exactUnits, rounded *units, direction *exactUnits, rate float32) {
	if cpu.X86.HasAVX2 {
		nudgeAVX2(exact, rounded, direction, rate)
		return
	}
	nudgePortable(exact, rounded, direction, rate)
}
