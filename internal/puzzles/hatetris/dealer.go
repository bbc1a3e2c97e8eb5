package hatetris

import "math"

// dealer holds the scratch space for dealing on one thread.
type dealer struct {
	shaft    shaft
	landings landings
	outcomes []outcome
	picks    [mostLocks]uint16 // of the outcomes, for a search
	lineages [period]lineage
}

func (d *dealer) load(w *well) {
	d.shaft.load(w)
	d.shaft.drop(&d.landings)
}

// deal returns the enemy's piece, leaves its outcomes in d.outcomes, and does
// not change the position.
func (d *dealer) deal(e Enemy, pos *position) piece {
	d.load(&pos.well)
	p := pos.letter
	switch e {
	case Hatetris, Mild:
		p = d.tallest()
	case Lovetris:
		p = pieceI
	}
	d.list(p)
	if e == Hatetris && d.mostRepeats(pos) > 0 {
		p = d.leastRepeating(pos)
		d.list(p)
	}
	return p
}

func (d *dealer) list(p piece) { d.outcomes = d.shaft.outcomes(d.outcomes[:0], &d.landings, p) }

func (d *dealer) lowest(p piece) int { return int(d.landings.lowest[p][0]) }

// tallest is the first piece whose best lock leaves the tallest stack.
func (d *dealer) tallest() piece {
	worst := 0
	for p := range pieceCount {
		worst = max(worst, d.lowest(p)*pieceSlots+int(pieceCount-p))
	}
	return pieceCount - piece(worst%pieceSlots)
}

func (d *dealer) leastRepeating(pos *position) piece {
	worst, fewest, tallest := pieceS, math.MaxInt, -1
	for p := range pieceCount {
		d.list(p)
		repeats, height := d.mostRepeats(pos), d.lowest(p)
		if repeats < fewest || repeats == fewest && height > tallest {
			worst, fewest, tallest = p, repeats, height
		}
	}
	return worst
}

// mostRepeats is the most times that any of d.outcomes was visited.
func (d *dealer) mostRepeats(pos *position) (most int) {
	phase := (pos.phase + 1) % period
	past := &d.lineages[phase]
	past.follow(pos.visits[phase])
	for i := range d.outcomes {
		most = max(most, past.count(&d.outcomes[i]))
	}
	return most
}
