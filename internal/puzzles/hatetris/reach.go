package hatetris

import (
	"math/bits"
	"sync"
)

// A wave is a set of poses of one piece at one height: a 16-bit lane for each
// orientation, and in it a bit for each column of the box. Moving every pose
// sideways is then a shift, and turning them all a rotation.
type wave = uint64

const (
	laneBits = 16
	laneMask = 1<<laneBits - 1
	overhang = 2 // how far a box can stick out of the well
)

// waveTable answers for all the poses of a piece at once.
type waveTable struct {
	// By the content of a well's row, and the row of the box that lies on it:
	fits      [fullRow + 1][boxSize]wave // the poses inside the walls that miss its cells
	completes [fullRow + 1][boxSize]wave // the poses that fill it
	top       [turns]int                 // of the cells, above the bottom of the box
}

var waveTables = sync.OnceValue(func() *[pieceCount]waveTable {
	tables := new([pieceCount]waveTable)
	for p := range tables {
		for turn := range turns {
			tables[p].add(turn, &shapes[p][turn])
		}
	}
	return tables
})

func (t *waveTable) add(turn int, s *shape) {
	t.top[turn] = s.bottom + s.height
	for x := 0; x+s.width <= Columns; x++ {
		pose := wave(1) << (turn*laneBits + x - s.left + overhang)
		for boxRow := range boxSize {
			var cells uint16
			if boxRow >= s.bottom {
				cells = s.rows[boxRow-s.bottom] << x
			}
			for row := range uint16(fullRow + 1) {
				if row&cells == 0 {
					t.fits[row][boxRow] |= pose
				}
			}
			if cells != 0 {
				t.completes[fullRow^cells][boxRow] |= pose
			}
		}
	}
}

// flood adds the free poses that slides and turns reach.
func flood(reached, free wave) wave {
	for reached != free {
		rightwards := (free + reached) ^ free // the carry runs through free columns
		wider := (reached | rightwards | reached>>1 | bits.RotateLeft64(reached, laneBits)) & free
		if wider == reached {
			break
		}
		reached = wider
	}
	return reached
}

// ground is the number of solid rows that a shaft has under the well.
const ground = overhang + 1

// shaft is a well prepared for dropping pieces into.
type shaft struct {
	tables *[pieceCount]waveTable
	rows   [ground + Rows]uint16
	height int
}

func (s *shaft) load(w *well) {
	s.tables = waveTables()
	s.rows[0], s.rows[1], s.rows[2] = fullRow, fullRow, fullRow
	*(*well)(s.rows[ground:]) = *w
	s.height = w.height()
}

// under is the rows that a box at height y lies on.
func (s *shaft) under(y int) *[boxSize]uint16 { return (*[boxSize]uint16)(s.rows[ground+y:]) }

func lookUp(table *[fullRow + 1][boxSize]wave, rows *[boxSize]uint16) (a, b, c, d wave) {
	return table[rows[0]&fullRow][0], table[rows[1]&fullRow][1], table[rows[2]&fullRow][2], table[rows[3]&fullRow][3]
}

// landings yields, from the top down, each height of the box and the reachable
// poses that lock there. Above the stack every pose is reachable.
func (s *shaft) landings(t *waveTable) func(yield func(y int, landed wave) bool) {
	return func(yield func(int, wave) bool) {
		for y, reached := s.height, t.fits[0][0]; reached != 0; y-- {
			a, b, c, d := lookUp(&t.fits, s.under(y-1))
			free := a & b & c & d
			if landed := reached &^ free; landed != 0 && !yield(y, landed) {
				return
			}
			reached = flood(reached&free, free)
		}
	}
}

// canClear reports whether some lock of the piece scores.
func (s *shaft) canClear(p piece) bool {
	t := &s.tables[p]
	for y, landed := range s.landings(t) {
		a, b, c, d := lookUp(&t.completes, s.under(y))
		for clearing := landed & (a | b | c | d); clearing != 0; clearing &= clearing - 1 {
			if y+t.top[bits.TrailingZeros64(clearing)/laneBits%turns] <= safeRows {
				return true
			}
		}
	}
	return false
}
