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

// survey finds two rows by flooding the well from the sky, down and sideways.
// The floor is the lowest open row. The shelf is the highest row with two open
// cells or fewer: the next to clear, and so what the enemy's choice turns on.
func (w *well) survey(height int) (floor, shelf int) {
	open, narrow := uint32(fullRow), uint32(0) // narrow has a bit for each row passed, the latest lowest
	for floor = height; floor > 0; floor-- {
		row := w[(floor-1)&(safeRows-1)] & fullRow
		first, others := uint32(runs[row].first), uint32(runs[row].others)
		if open&(first|others) == 0 {
			break
		}
		if runs[row].many {
			open = uint32(spread(uint16(open&(first|others)), fullRow^row))
		} else { // without branches, which would go wrong at every broken row
			open = first&touched(open&first) | others&touched(open&others)
		}
		rest := open & (open - 1)
		narrow = narrow<<1 | ^touched(rest&(rest-1))&1
	}
	return floor, floor + bits.Len32(narrow) - 1
}

// touched is all ones unless there are no cells.
func touched(cells uint32) uint32 { return uint32(-int32(cells) >> 31) }

// runs parts the empty cells of each row into its first run and the others.
var runs = makeRuns()

type rowRuns struct {
	first, others uint16
	many          bool // the others are more than one run
	_             [3]byte
}

func makeRuns() (all [fullRow + 1]rowRuns) {
	for row := range uint16(fullRow + 1) {
		free := fullRow ^ row
		first := spread(free&-free, free)
		others := free ^ first
		all[row] = rowRuns{first: first, others: others, many: spread(others&-others, free) != others}
	}
	return all
}

// tidyCells counts the cells of the open rows that have one gap.
func (w *well) tidyCells() (cells int) {
	floor, _ := w.survey(w.height())
	for _, row := range w[floor:] {
		cells += int(gaps[row].tidy)
	}
	return cells
}

// spread extends the seeds sideways through the free cells of a row.
func spread(seeds, free uint16) uint16 {
	seeds |= ((free + seeds) ^ free) & free // the carry runs rightwards
	seeds |= seeds >> 1 & free
	free &= free >> 1
	seeds |= seeds >> 2 & free
	free &= free >> 2
	seeds |= seeds >> 4 & free
	free &= free >> 4
	return seeds | seeds>>8&free
}

// gapCount is the number of runs of empty cells in a word's four rows.
func gapCount(rows uint64) int {
	return bits.OnesCount64(^rows & (rows<<1 | eachLane) & (fullRow * eachLane))
}
