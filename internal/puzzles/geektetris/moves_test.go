package geektetris

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// picture builds a board from its lowest rows, in which # is a cell.
func picture(rows ...string) board {
	b := emptyBoard()
	for i, row := range rows {
		for x := range row {
			if row[x] == '#' {
				b.add(Rows-len(rows)+i, 1<<x)
			}
		}
	}
	return b
}

// anyBoard mixes sparse rows, which make caves, with rows that a piece can fill.
func anyBoard(t *rapid.T) board {
	b := emptyBoard()
	for y := rapid.IntRange(1, Rows).Draw(t, "top"); y < Rows; y++ {
		row := rapid.Uint64Range(0, fullRow-1).Draw(t, "row")
		switch rapid.IntRange(0, 3).Draw(t, "density") {
		case 0:
			row = fullRow &^ ((2<<(row%4) - 1) << (row / 4 % Columns))
		case 1, 2:
			row &= row * 0x9e37 >> 7
		}
		b.add(y, row)
	}
	return b
}

func anyPiece(t *rapid.T) piece {
	return piece{Kind(rapid.IntRange(0, int(kinds)-1).Draw(t, "kind")), rapid.IntRange(0, orientations-1).Draw(t, "orientation")}
}

// plainLocks walks every step, and lets the referee lock the piece at each place.
func plainLocks(b board, p piece, grounded bool) map[move]referee {
	locks, seen := map[move]referee{}, map[position]bool{}
	var walk func(at position)
	walk = func(at position) {
		if seen[at] || !b.fits(p.kind, at) {
			return
		}
		seen[at] = true
		r := referee{board: b}
		r.lock(p.kind, at)
		if step := r.Steps[0]; r.NotStrict == "" && (!step.MidAir || !grounded && len(step.Cleared) > 0) {
			locks[moveAt(at.y, at.orientation%len(shapes[p.kind])*laneBits+at.x)] = r
		}
		for _, letter := range []byte("LRDC") {
			walk(at.after(letter))
		}
	}
	walk(p.spawn())
	return locks
}

func TestMovesMatchAPlainWalk(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			b, p, grounded := anyBoard(t), anyPiece(t), rapid.Bool().Draw(t, "grounded")
			want, moves := plainLocks(b, p, grounded), p.moves(nil, &b, grounded)
			require.Len(t, moves, len(want))
			for _, mv := range moves {
				r, reachable := want[mv]
				require.True(t, reachable, mv.position())
				after := b
				require.Len(t, r.Steps[0].Cleared, after.lock(p.footprint(mv)))
				require.Equal(t, r.board, after)
			}
		}
	})
}

func TestRoutesReachTheirLocksUnblocked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, p := anyBoard(t), anyPiece(t)
		for mv, want := range plainLocks(b, p, false) {
			got := referee{board: b}
			got.play(p, route(&b, p, mv.position()))
			require.Empty(t, got.NotStrict)
			require.Equal(t, want.board, got.board)
		}
	})
}

func TestOnlyAClearLocksInMidAir(t *testing.T) {
	b := picture(append(slices.Repeat([]string{"#########."}, 4), ".########.")...)
	upright, hanging := piece{kindI, 0}, moveAt(17, 9)
	require.Contains(t, upright.moves(nil, &b, false), hanging)
	require.NotContains(t, upright.moves(nil, &b, true), hanging)
	require.NotContains(t, upright.moves(nil, &b, false), moveAt(10, 9))
}

func BenchmarkLocks(b *testing.B) {
	stack := picture(strings.Fields("##........ ###...#... ####.###.. " + strings.Repeat("#########. ", 13))...)
	p, buffer := piece{kindL, 0}, new([Rows]rowLocks)
	b.Run("bit-parallel", func(b *testing.B) {
		for b.Loop() {
			movers()[p.kind].locks(&stack, p.orientation, false, buffer)
		}
	})
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			plainLocks(stack, p, false)
		}
	})
}
