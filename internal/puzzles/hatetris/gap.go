package hatetris

import "math/bits"

// gap sums up the empty cells of a row. Good play stacks rows that each have
// one run of them, so such rows are told apart exactly and others roughly.
type gap struct {
	place uint8 // below gapPlaces: which run, or for a broken row how many cells
	size  uint8 // below gapSizes: how many cells, and whether they are broken up
	tidy  uint8 // the filled cells, if the row has one run that S can enter
}

const (
	gapPlaces = 64
	gapSizes  = 16
)

var gaps = makeGaps()

// makeGaps describes every row. The empty row has the zero gap.
func makeGaps() (all [fullRow + 1]gap) {
	const places = Columns * (Columns + 1) / 2
	place := uint8(1)
	for row := uint16(1); row <= fullRow; row++ {
		free := fullRow ^ row
		size := uint8(bits.OnesCount16(free))
		if bits.OnesCount16(free&^(free<<1)) != 1 {
			all[row] = gap{place: places + min(size, 8), size: Columns + min(max(size, 2), 7) - 2}
			continue
		}
		all[row] = gap{place: place, size: size}
		if size > 1 {
			all[row].tidy = Columns - size
		}
		place++
	}
	return all
}

// gapCount is the number of runs of empty cells in a word's four rows.
func gapCount(rows uint64) int {
	return bits.OnesCount64(^rows & (rows<<1 | eachLane) & (fullRow * eachLane))
}
