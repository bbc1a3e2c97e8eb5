package hatetris

import "math/bits"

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
