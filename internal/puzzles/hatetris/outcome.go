package hatetris

import "encoding/binary"

// outcome is a lock that does not lose, and the well that it leaves.
type outcome struct {
	well    well
	hash    uint64 // of the well
	lock    lock
	cleared int16
	gaps    int16 // runs of empty cells, in all rows
}

// A strip is the rows of a shape between empty ones, two bytes a row. A window
// that starts y rows before the shape shows it at height y in an empty well.
type strip [2 * 2 * safeRows]byte

var strips = makeStrips()

func makeStrips() (all [pieceCount][turns]strip) {
	for p := range shapes {
		for turn, shape := range shapes[p] {
			for y, row := range shape.rows {
				binary.LittleEndian.PutUint16(all[p][turn][2*(safeRows+y):], row)
			}
		}
	}
	return all
}

// outcomes appends each distinct lock of the piece that does not lose.
func (s *shaft) outcomes(list []outcome, from *landings, p piece) []outcome {
	before := (*well)(s.rows[ground:])
	for _, l := range from.locks(p, s.height) {
		list = append(list, outcome{})
		list[len(list)-1].set(before, lock(l))
	}
	return list
}

// set works on whole words: a search does little else.
func (o *outcome) set(before *well, l lock) {
	const carries = (fullRow + 1) * eachLane
	cells, x := strips[l>>11][l>>9&3][2*(safeRows-l.y()&(safeRows-1)):][:2*safeRows], l.x()
	a, b := before.word(0)|binary.LittleEndian.Uint64(cells)<<x, before.word(4)|binary.LittleEndian.Uint64(cells[8:])<<x
	c, d := before.word(8)|binary.LittleEndian.Uint64(cells[16:])<<x, before.word(12)|binary.LittleEndian.Uint64(cells[24:])<<x
	if w := &o.well; ((a+eachLane)|(b+eachLane)|(c+eachLane)|(d+eachLane))&carries != 0 {
		*w = *before
		o.cleared = int16(w.place(l))
		a, b, c, d = w.word(0), w.word(4), w.word(8), w.word(12)
	}
	o.well.setWord(0, a)
	o.well.setWord(4, b)
	o.well.setWord(8, c)
	o.well.setWord(12, d)
	o.hash, o.lock, o.gaps = hashWords(a, b, c, d), l, int16(gapCount(a)+gapCount(b)+gapCount(c)+gapCount(d))
}
