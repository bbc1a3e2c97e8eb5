package hatetris

import (
	"math/bits"
	"sync"
)

// pieceSlots makes the waves of all pieces fill two vectors.
const pieceSlots = 8

// landings is where every piece can lock in a well.
type landings struct {
	waves   [ground + safeRows + 1][pieceSlots]wave // by the height of the box, from deepest up to the stack's
	lowest  [pieceSlots][turns]int16                // the least height of the stack after a piece, losing locks included, in every lane
	deepest int
	listed  [mostLocks]uint16 // by the last call of locks
}

// dropTable is the wave tables of all pieces, side by side.
type dropTable struct {
	rows [fullRow + 1]struct{ fits, completes [boxSize][pieceSlots]wave }
	tops [pieceSlots][turns]int16
}

var dropTables = sync.OnceValue(func() *dropTable {
	all := new(dropTable)
	for p := range pieceCount {
		t := &waveTables()[p]
		for row := range all.rows {
			for boxRow := range boxSize {
				all.rows[row].fits[boxRow][p], all.rows[row].completes[boxRow][p] = t.fits[row][boxRow], t.completes[row][boxRow]
			}
		}
		for turn, top := range t.top {
			all.tops[p][turn] = int16(top)
		}
	}
	return all
})

// dropPortable drops each piece in turn.
func (s *shaft) dropPortable(to *landings) {
	clear(to.waves[:])
	to.deepest = s.height
	for p := range pieceCount {
		t, lowest := &s.tables[p], Rows
		for y, landed := range s.landings(t) {
			to.waves[ground+y][p], to.deepest = landed, min(to.deepest, y)
			for turn := 0; lowest > s.height && turn < turns; turn++ {
				if landed>>(turn*laneBits)&laneMask != 0 {
					lowest = min(lowest, max(s.height, y+t.top[turn]))
				}
			}
			a, b, c, d := lookUp(&t.completes, s.under(y))
			for clearing := landed & (a | b | c | d); clearing != 0; clearing &= clearing - 1 {
				i := bits.TrailingZeros64(clearing)
				if top := y + t.top[i/laneBits%turns]; top <= safeRows {
					lowest = min(lowest, max(s.height, top)-int(a>>i&1+b>>i&1+c>>i&1+d>>i&1))
				}
			}
		}
		for turn := range turns {
			to.lowest[p][turn] = int16(lowest)
		}
	}
}
