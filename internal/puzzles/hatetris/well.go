// Package hatetris emulates and solves qntm's HATETRIS, the Tetris that always
// deals the worst piece.
//
// Inside the package y counts rows upwards from the floor. Only [Step] uses
// the game's own row numbers, which run downwards.
package hatetris

import "math/bits"

// The size of the well.
const (
	Columns = 10
	Rows    = 20
	BarRows = 4 // the top rows, in which a locked cell ends the game
)

const (
	safeRows = Rows - BarRows
	fullRow  = 1<<Columns - 1
	eachLane = 0x0001_0001_0001_0001 // the first column of a word's four rows
)

// well is the rows under the bar, lowest first, with bit x for column x.
type well [safeRows]uint16

// row extends the well with solid ground below and air above.
func (w *well) row(y int) uint16 {
	switch {
	case y < 0:
		return fullRow
	case y >= safeRows:
		return 0
	}
	return w[y] & fullRow
}

// word packs four rows.
func (w *well) word(y int) uint64 {
	return uint64(w[y]) | uint64(w[y+1])<<16 | uint64(w[y+2])<<32 | uint64(w[y+3])<<48
}

func (w *well) setWord(y int, word uint64) {
	w[y], w[y+1], w[y+2], w[y+3] = uint16(word), uint16(word>>16), uint16(word>>32), uint16(word>>48)
}

// height is the number of rows up to the highest filled cell.
func (w *well) height() int {
	for y := safeRows - 4; y >= 0; y -= 4 {
		if word := w.word(y); word != 0 {
			return y + (bits.Len64(word)+15)/16
		}
	}
	return 0
}

func (w *well) cells() int {
	return bits.OnesCount64(w.word(0)) + bits.OnesCount64(w.word(4)) +
		bits.OnesCount64(w.word(8)) + bits.OnesCount64(w.word(12))
}

// holes counts the empty cells under a filled one.
func (w *well) holes(height int) (count int) {
	var roof uint16
	for y := height - 1; y >= 0; y-- {
		count += bits.OnesCount16(roof &^ w[y])
		roof |= w[y]
	}
	return count
}

func (w *well) hash() uint64 { return hashWords(w.word(0), w.word(4), w.word(8), w.word(12)) }

func hashWords(a, b, c, d uint64) uint64 {
	return fold(fold(a^0xa076_1d64_78bd_642f, b^0xe703_7ed1_a0b4_28db)^fold(c^0x8ebc_6af0_9c88_c6e3, d^0x5899_65cc_7537_4cc3), 0x9e37_79b9_7f4a_7c15)
}

func fold(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// place adds a lock that lies under the bar, and returns the lines it clears.
func (w *well) place(l lock) (cleared int) {
	shape := l.shape()
	for y := l.y() + shape.height - 1; y >= l.y(); y-- {
		w[y] |= shape.rows[y-l.y()] << l.x()
		if w[y] == fullRow {
			copy(w[y:], w[y+1:])
			w[safeRows-1] = 0
			cleared++
		}
	}
	return cleared
}
