package hatetris

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

const unitsSize = int(unsafe.Sizeof(units{}))

// gapOffsets and zoneOffsets are gaps and zones for the assembly, in bytes of weights.
var (
	gapOffsets  [fullRow + 1]struct{ place, size uint16 }
	zoneOffsets [len(zones)]struct{ row, places, sizes, _ int }
)

func init() {
	for row, g := range gaps {
		gapOffsets[row].place, gapOffsets[row].size = uint16(int(g.place)*unitsSize), uint16(int(g.size)*unitsSize)
	}
	for i, z := range zones {
		offsets := &zoneOffsets[i]
		offsets.row, offsets.places, offsets.sizes = int(z.row)*unitsSize, int(z.places)*unitsSize, int(z.sizes)*unitsSize
	}
}

//go:noescape
func valueAVX2(rows *[featureCount]units, w *well, height, floor, shelf int) int32

//go:noescape
func sumAVX2(rows *[featureCount]exactUnits, active []feature, sums *exactUnits)

//go:noescape
func nudgeAVX2(rows *[featureCount]exactUnits, active []feature, rates *[maxActive]float32, direction *exactUnits)

func (n *Network) value(w *well) int32 {
	if !cpu.X86.HasAVX2 {
		return n.valuePortable(w)
	}
	height := w.height()
	floor, shelf := w.survey(height)
	return valueAVX2(&n.rows, w, height, floor, shelf)
}

func sum(rows *[featureCount]exactUnits, active []feature, sums *exactUnits) {
	if cpu.X86.HasAVX2 {
		sumAVX2(rows, active, sums)
		return
	}
	sumPortable(rows, active, sums)
}

func nudge(rows *[featureCount]exactUnits, active []feature, rates *[maxActive]float32, direction *exactUnits) {
	if cpu.X86.HasAVX2 {
		nudgeAVX2(rows, active, rates, direction)
		return
	}
	nudgePortable(rows, active, rates, direction)
}
