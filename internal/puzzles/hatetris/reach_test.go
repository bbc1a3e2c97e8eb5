package hatetris

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// picture reads rows from the top down.
func picture(rows string) (w well) {
	fields := strings.Fields(rows)
	for i, row := range fields {
		for x, cell := range row {
			if cell == '#' {
				w[len(fields)-1-i] |= 1 << x
			}
		}
	}
	return w
}

// testWells returns shafts, sparse caves and dense heaps, up to the bar.
func testWells(count int) []well {
	random := rand.New(rand.NewPCG(1, 2))
	wells := []well{{}}
	for len(wells) < count {
		w := randomShaft(random)
		density := random.Float64()
		for y := range random.IntN(2) * (1 + random.IntN(safeRows)) {
			w[y] = 0
			for x := range Columns {
				if random.Float64() < density {
					w[y] |= 1 << x
				}
			}
			w[y] &^= 1 << random.IntN(Columns)
		}
		wells = append(wells, w)
	}
	return wells
}

func TestLocksMatchThePlainTwin(t *testing.T) {
	var d dealer
	for _, w := range testWells(500) {
		d.load(&w)
		for p := range pieceCount {
			safe, best := map[grid]bool{}, 0
			clears := false
			for g := range gridOf(w).outcomes(p) {
				best = max(best, g.top())
				if g.top() >= BarRows {
					safe[g] = true
				}
			}
			got, locks := map[grid]bool{}, map[lock]bool{}
			d.list(p)
			for _, o := range d.outcomes {
				require.False(t, locks[o.lock], "a lock is listed twice")
				require.Equal(t, w.cells()+4-Columns*int(o.cleared), o.well.cells())
				got[gridOf(o.well)], locks[o.lock] = true, true
				require.Equal(t, o.well.hash(), o.hash)
				require.EqualValues(t, plainGapCount(o.well), o.gaps)
				clears = clears || o.cleared > 0
			}
			require.Equal(t, safe, got, "%v in %v", p, w)
			require.Equal(t, Rows-best, d.lowest(p), "%v in %v", p, w)
			require.Equal(t, clears, d.shaft.canClear(p), "%v in %v", p, w)
		}
	}
}

func plainGapCount(w well) (count int) {
	for _, row := range w {
		count += len(strings.FieldsFunc(fmt.Sprintf("%010b", row), func(cell rune) bool { return cell == '1' }))
	}
	return count
}

func TestDroppingAllPiecesAtOnceMatchesDroppingEach(t *testing.T) {
	var (
		d    dealer
		want landings
	)
	// Four lines at once, and lines that only a losing lock would fill.
	shafts := []well{picture(strings.Repeat("#########. ", 4)), picture(strings.Repeat("####.##### ", safeRows))}
	for _, w := range append(testWells(5000), shafts...) {
		d.load(&w)
		d.shaft.dropPortable(&want)
		require.Equal(t, want.deepest, d.landings.deepest, "in %v", w)
		require.Equal(t, want.lowest[:pieceCount], d.landings.lowest[:pieceCount], "in %v", w)
		lo, hi := ground+want.deepest, ground+w.height()+1
		require.Equal(t, want.waves[lo:hi], d.landings.waves[lo:hi], "in %v", w)
	}
}

func TestALineageCountsTheVisitsOfWhicheverLineItFollows(t *testing.T) {
	random, wells := rand.New(rand.NewPCG(5, 6)), testWells(30)
	tree, past := []position{{}}, new(lineage)
	for range 3000 {
		pos := tree[len(tree)-1-random.IntN(min(len(tree), 20))]
		pos.well = wells[random.IntN(len(wells))]
		pos.remember()
		tree = append(tree, pos)

		last, asked, want := tree[random.IntN(len(tree))].visits[0], wells[random.IntN(len(wells))], 0
		for v := last; v != nil; v = v.earlier {
			if v.well == asked {
				want++
			}
		}
		past.follow(last)
		require.Equal(t, want, past.count(&outcome{well: asked, hash: asked.hash()}))
	}
}

func TestEveryLockHasARoute(t *testing.T) {
	var d dealer
	for i, w := range testWells(70) {
		d.load(&w)
		p := piece(i) % pieceCount
		d.list(p)
		for _, o := range d.outcomes {
			path, at := route(&w, p, o.lock), spawn(p)
			require.NotEmpty(t, path)
			for _, m := range path[:len(path)-1] {
				at = at.after(m)
				require.True(t, at.fits(&w))
			}
			require.Equal(t, o.lock, at.lock())
		}
	}
}

func TestLoopAvoidanceMatchesThePlainTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var d dealer
	swayed := 0
	for _, w := range testWells(300) {
		// A past in which some of the outcomes were seen, some more than once.
		pos, plain := position{phase: 1}, plainEnemy{kind: Hatetris, counts: map[grid]int{}}
		d.load(&w)
		for range random.IntN(12) {
			if d.list(piece(random.IntN(int(pieceCount)))); len(d.outcomes) > 0 {
				pos.well = d.outcomes[random.IntN(len(d.outcomes))].well
				for range 1 + random.IntN(3) {
					pos.remember()
					plain.counts[gridOf(pos.well)]++
				}
			}
		}
		pos.well, pos.phase = w, 0
		got := d.deal(Hatetris, &pos)
		require.Equal(t, plain.deal(gridOf(w)), got, "in %v", w)
		if got != d.deal(Mild, &pos) {
			swayed++
		}
	}
	require.Greater(t, swayed, 50)
}

func TestEnemiesMatchThePlainTwinOverWholeGames(t *testing.T) {
	for enemy := range Enemy(len(EnemyNames)) {
		solution, err := Solver{Enemy: enemy, Evaluation: PublishedArticle, Width: 20, MaxPieces: 150}.Solve(t.Context())
		require.NoError(t, err)
		game, err := Replay(solution.Replay, enemy)
		require.NoError(t, err)
		require.NotEmpty(t, game.Steps)
		var g grid
		plain := plainEnemy{kind: enemy, counts: map[grid]int{}}
		for i, step := range game.Steps {
			p, next := plain.deal(g), g.locked(step.Cells)
			require.Equal(t, p.String(), step.Piece, "piece %d of %v", i, enemy)
			require.True(t, g.outcomes(p)[next])
			g = next
		}
	}
}

func TestBrzustowskiSwapsItsLetterOnALoop(t *testing.T) {
	var pos position
	plain := plainEnemy{kind: Brzustowski, counts: map[grid]int{}}
	dealt := ""
	for i := range 30 {
		pos.well, pos.phase = well{uint16(i % period)}, uint8(i%period)
		require.Equal(t, plain.deal(gridOf(pos.well)), pos.letter)
		dealt += pos.letter.String()
		Brzustowski.ask(&pos)
	}
	require.Contains(t, dealt, "SSSSSSZZZZZZZS")
}

func TestExpandingAllocatesNothing(t *testing.T) {
	s := newSearch(Hatetris, trained(t), 1)
	s.level[0].well = testWells(2)[1]
	children := s.expand(nil, 0, 0)
	require.NotEmpty(t, children)
	require.Zero(t, testing.AllocsPerRun(10, func() { s.expand(children[:0], 0, 0) }))
}

// searchedWells returns wells from every level of a real search.
func searchedWells(b *testing.B) (wells []position) {
	s := newSearch(Hatetris, trained(b), 1)
	for s.step(b.Context(), 100) && !s.over() {
		wells = append(wells, s.level...)
	}
	return wells
}

func BenchmarkExpand(b *testing.B) {
	wells, network := searchedWells(b), trained(b)
	var d dealer
	run := func(name string, expand func(*position)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				expand(&wells[i%len(wells)])
			}
		})
	}
	run("deal", func(pos *position) { d.deal(Hatetris, pos) })
	run("children of all seven", func(pos *position) {
		d.load(&pos.well)
		for p := range pieceCount {
			d.list(p)
		}
	})
	run("deal and score", func(pos *position) {
		d.deal(Hatetris, pos)
		for i := range d.outcomes {
			network.score(&d.outcomes[i].well, 0)
		}
	})
}
