package hatetris

import "math/bits"

const mostLocks = safeRows * turns * Columns

// lockTable turns the poses of a piece into locks.
type lockTable struct {
	locks [turns * laneBits]uint16    // by pose, with the box at height 0
	safe  [ground + safeRows + 1]wave // by the height of the box: the poses under the bar, but for the square's turned ones
	// Two orientations of S, Z and I have the same cells. So a pose may repeat one in its own box, or in the box above.
	beside, above echo
}

// echo maps the poses of one orientation to those of its twin.
type echo struct {
	from  wave
	shift int
}

func (e echo) of(poses wave) wave { return bits.RotateLeft64(poses&e.from, e.shift) }

var lockTables = makeLockTables()

func makeLockTables() (all [pieceCount]lockTable) {
	for p := range pieceCount {
		t := &all[p]
		for turn := range turns {
			s, lane := &shapes[p][turn], wave(laneMask)<<(turn*laneBits)
			for x := range laneBits {
				t.locks[turn*laneBits+x] = uint16(makeLock(p, s.twin, 0, s.bottom)) + uint16(x+s.left-overhang)
			}
			if p == pieceO && turn > 0 {
				break
			}
			for y := -ground; y+s.bottom+s.height <= safeRows; y++ {
				t.safe[ground+y] |= lane
			}
			twin := &shapes[p][s.twin]
			onward := echo{wave(laneMask) << (s.twin * laneBits), (turn-s.twin)*laneBits + twin.left - s.left}
			switch {
			case s.twin == turn:
			case twin.bottom == s.bottom:
				t.beside = onward
			case twin.bottom < s.bottom:
				t.above = onward
			default:
				t.above = echo{lane, -onward.shift}
			}
		}
	}
	return all
}

// locks lists the distinct locks of a piece that do not lose, from the top down.
func (l *landings) locks(p piece, height int) []uint16 {
	t, count, higher := &lockTables[p], 0, wave(0)
	for y := height; y >= l.deepest; y-- {
		landed := l.waves[ground+y][p] & t.safe[ground+y]
		for fresh := landed &^ (t.beside.of(landed) | t.above.of(higher)); fresh != 0; fresh &= fresh - 1 {
			l.listed[count] = t.locks[bits.TrailingZeros64(fresh)%len(t.locks)] + uint16(y<<4)
			count++
		}
		higher = landed
	}
	return l.listed[:count]
}
