package hatetris

import "math/rand/v2"

// starts are wells of earlier lessons, the latest last, from which new ones begin.
// From the openings alone, the network would learn its few games by heart.
type starts []well

// add keeps a few wells of a lesson.
func (s *starts) add(lesson []sample, random *rand.Rand) {
	const fromEachLesson, most = 4, 1 << 19
	for range fromEachLesson {
		// The lesson's first wells come last, and are too like its own start.
		*s = append(*s, lesson[random.IntN(1+(len(lesson)-1)*9/10)].Well)
	}
	*s = (*s)[max(0, len(*s)-most):]
}

// pick draws from the latest eighth.
func (s starts) pick(random *rand.Rand) well {
	const fewest = 200
	return s[len(s)-1-random.IntN(min(len(s), max(fewest, len(s)/8)))]
}

// choose is mostly the best of a few, so that the wells become like those of a wide beam.
// Splicing makes new ones, and moving them up or down keeps every height of the floor in play.
func (s starts) choose(network *Network, random *rand.Rand) well {
	const openings, shafts, spliced, lowered, raised = 4, 6, 40, 30, 12 // per cent
	const mostDraws, splicesForADraw = 8, 4
	switch kind := random.IntN(100); {
	case kind < openings:
		_, after := randomOpening(random, random.IntN(4))
		return after
	case kind < openings+shafts || len(s) == 0:
		return randomShaft(random)
	}
	draws, splice, move, rise := 1+random.IntN(mostDraws), random.IntN(100) < spliced, random.IntN(100), 1+random.IntN(6)
	if splice {
		draws *= splicesForADraw
	}
	var best well
	var most int32
	for draw := range draws {
		w := s.pick(random)
		if y := 1 + random.IntN(10); splice && y <= w.height() {
			top := s.pick(random)
			copy(w[y:], top[y:])
		}
		if move < lowered {
			floor, _ := w.survey(w.height())
			w = w.lowered(random.IntN(floor+2) % safeRows)
		} else if move < lowered+raised {
			w = w.raised(rise, random)
		}
		if worth := network.value(&w) + w.roomValue(); draw == 0 || worth > most {
			best, most = w, worth
		}
	}
	return best
}

func (w *well) lowered(rows int) (moved well) {
	copy(moved[:], w[rows:])
	return moved
}

// raised puts the well on wasted rows, and cuts it off a row under the bar.
func (w *well) raised(rows int, random *rand.Rand) (moved well) {
	for y := range rows {
		moved[y] = wastedRow(random)
	}
	copy(moved[rows:safeRows-1], w[:])
	return moved
}

func wastedRow(random *rand.Rand) uint16 {
	one, other := random.IntN(Columns), random.IntN(Columns)
	return fullRow &^ (1<<one | 1<<other)
}

// randomOpening plays up to four pieces, which are too few to lose or loop.
func randomOpening(random *rand.Rand, pieces int) (opening []lock, after well) {
	var (
		pos position
		d   dealer
	)
	for range pieces {
		d.deal(Mild, &pos)
		l := d.outcomes[random.IntN(len(d.outcomes))].lock
		opening = append(opening, l)
		pos.play(l)
	}
	return opening, pos.well
}

// randomShaft makes a well whose open rows each have one gap, joined to the
// gap below. Lines can be forced from such wells, but play alone rarely finds them.
func randomShaft(random *rand.Rand) (w well) {
	buried := random.IntN(1 + random.IntN(10))
	for y := range buried {
		w[y] = wastedRow(random)
	}
	below := uint16(fullRow)
	for y, top := buried, min(safeRows-1, buried+2+random.IntN(11)); y < top; y++ {
		var free uint16
		for free&below == 0 {
			size := 2 + random.IntN(min(7, 1+2*(y-buried)))
			size &^= random.IntN(2) // S and Z fill cells in twos
			free = (1<<size - 1) << (1 + random.IntN(Columns-1-size))
		}
		w[y], below = fullRow^free, free
	}
	return w
}
