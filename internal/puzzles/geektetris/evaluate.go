package geektetris

import "math/bits"

// patience is the wait for an I, in pieces, at which a board need not yet be ready for it.
const patience = 8

// evaluator prices the shape of a board, in ranks. Lower is better.
type evaluator struct {
	weights *Weights
	// Whatever depends on one row alone, by its height and cells. The floor costs nothing.
	rows                                [Rows + windowRows][fullRow + 1]int16
	roof, hole, holedRow, skyline, well int
}

func newEvaluator(w *Weights) *evaluator {
	e := &evaluator{weights: w, roof: w.scaled(roofCost), hole: w.scaled(holeCost), skyline: w.scaled(skylineCost)}
	altitude, crown := w.scaled(altitudeCost), w.scaled(crownCost)
	for row := uint16(1); row < fullRow; row++ {
		pattern, cells := patternCost(w, row), bits.OnesCount16(row)
		for y := 1; y < Rows; y++ {
			e.rows[y][row] = int16(pattern + cells*altitude*(Rows-1-y)/10 + cells*crown>>(y-1))
		}
	}
	e.awaitI(patience)
	return e
}

func patternCost(w *Weights, row uint16) int {
	const walls = 1 | 1<<(Columns-1)
	empty := fullRow ^ row
	gaps, lacking := bits.OnesCount16(empty&^(empty<<1)), bits.OnesCount16(empty)
	cost := gaps*w.scaled(gapCost) +
		(gaps-1)*w.scaled(splitCost) +
		bits.OnesCount16(empty&walls)*w.scaled(wallGapCost) +
		lacking*(Columns-lacking)*w.scaled(halfDoneCost)/(Columns*Columns/4)
	if lacking > 1 {
		cost += w.scaled(unreadyCost) + bits.OnesCount16(empty&^(empty<<1|empty>>1))*w.scaled(narrowGapCost)
	}
	return cost
}

// awaitI sets how many pieces come before the next I.
func (e *evaluator) awaitI(wait int) {
	w, urgency := e.weights, max(0, patience-wait)
	e.well = w.scaled(wellBonus) + w.scaled(wellSoonBonus)*urgency/patience
	e.holedRow = w.scaled(holedRowCost) + w.scaled(holedRowSoonCost)*urgency/patience
}

// cost looks at a board four rows at a time.
func (e *evaluator) cost(b *board) int {
	const lastLane = (windowRows - 1) * laneBits
	var cost, roofs, holes, skyline int
	var holedRows, unreadyRows uint64 // a bit a row
	var shade uint64 // the cells that are occupied or lie under one that is
	for top := 0; top < Rows; top += windowRows {
		window := b.window(top)
		shade = shade>>lastLane | window
		shade |= shade << laneBits
		shade |= shade << (2 * laneBits)
		empty := window ^ fullWindow

		cost += e.rowsCost(top, window)
		roofs += bits.OnesCount64(window &^ b.window(top+1))
		holes += bits.OnesCount64(shade ^ window)
		skyline += bits.OnesCount64((shade<<1 | eachLane) ^ (shade | eachLane<<Columns))
		holedRows = holedRows>>1 | nonEmpty(shade^window)
		unreadyRows = unreadyRows>>1 | nonEmpty(empty&(empty-eachLane))
	}
	wellRows := min(Rows-bits.OnesCount64(holedRows|unreadyRows), pieceCells)
	return cost + roofs*e.roof + holes*e.hole + skyline*e.skyline + bits.OnesCount64(holedRows)*e.holedRow - wellRows*e.well
}

func (e *evaluator) rowsCost(top int, window uint64) int {
	rows := (*[windowRows][fullRow + 1]int16)(e.rows[top:])
	return int(rows[0][window&fullRow]) + int(rows[1][window>>laneBits&fullRow]) +
		int(rows[2][window>>(2*laneBits)&fullRow]) + int(rows[3][window>>(3*laneBits)&fullRow])
}

// change estimates what a lock that clears nothing adds to the cost, from the
// rows that it touches. It takes each new roof to hide one hole.
func (e *evaluator) change(b *board, f footprint) int {
	window := b.window(f.top)
	roofs := bits.OnesCount64(f.cells&^(b.window(f.top+1)|f.cells>>laneBits)) - bits.OnesCount64(f.cells&b.window(f.top-1))
	return e.rowsCost(f.top, window|f.cells) - e.rowsCost(f.top, window) + roofs*(e.roof+e.hole)
}
