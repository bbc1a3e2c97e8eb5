package hatetris

// The plain twin: the rules cell by cell, in the game's own coordinates.

type grid [Rows][Columns]bool

var plainSpawns = [pieceCount][4]Cell{
	pieceS: {{2, 1}, {3, 1}, {1, 2}, {2, 2}},
	pieceZ: {{1, 1}, {2, 1}, {2, 2}, {3, 2}},
	pieceO: {{1, 1}, {2, 1}, {1, 2}, {2, 2}},
	pieceI: {{0, 1}, {1, 1}, {2, 1}, {3, 1}},
	pieceL: {{1, 1}, {2, 1}, {3, 1}, {1, 2}},
	pieceJ: {{1, 1}, {2, 1}, {1, 2}, {1, 3}},
	pieceT: {{1, 1}, {2, 1}, {3, 1}, {2, 2}},
}

func gridOf(w well) (g grid) {
	for y, row := range w {
		for x := range Columns {
			g[Rows-1-y][x] = row>>x&1 != 0
		}
	}
	return g
}

func (g grid) top() int {
	for row := range g {
		if g[row] != [Columns]bool{} {
			return row
		}
	}
	return Rows
}

type plainPose struct{ column, row, turn int }

func (g *grid) cells(p piece, at plainPose) (cells [4]Cell, fit bool) {
	for i, c := range plainSpawns[p] {
		for range at.turn {
			c = Cell{3 - c.Row, c.Column}
		}
		c = Cell{c.Column + at.column, c.Row + at.row}
		if c.Column < 0 || c.Column >= Columns || c.Row < 0 || c.Row >= Rows || g[c.Row][c.Column] {
			return cells, false
		}
		cells[i] = c
	}
	return cells, true
}

func (g grid) locked(cells [4]Cell) (after grid) {
	for _, c := range cells {
		g[c.Row][c.Column] = true
	}
	if g.top() < BarRows {
		return g
	}
	to := Rows - 1
	for row := Rows - 1; row >= 0; row-- {
		full := true
		for _, filled := range g[row] {
			full = full && filled
		}
		if !full {
			after[to] = g[row]
			to--
		}
	}
	return after
}

// outcomes includes those of losing locks.
func (g grid) outcomes(p piece) map[grid]bool {
	outcomes, seen := map[grid]bool{}, map[plainPose]bool{}
	var reach func(at plainPose) bool
	reach = func(at plainPose) bool {
		cells, fit := g.cells(p, at)
		if fit && !seen[at] {
			seen[at] = true
			reach(plainPose{at.column - 1, at.row, at.turn})
			reach(plainPose{at.column + 1, at.row, at.turn})
			reach(plainPose{at.column, at.row, (at.turn + 1) % 4})
			if !reach(plainPose{at.column, at.row + 1, at.turn}) {
				outcomes[g.locked(cells)] = true
			}
		}
		return fit
	}
	reach(plainPose{column: 3})
	return outcomes
}

type plainEnemy struct {
	kind   Enemy
	counts map[grid]int
	onZ    bool
	flag   bool
}

func (e *plainEnemy) deal(g grid) piece {
	letter := pieceS
	if e.onZ {
		letter = pieceZ
	}
	switch e.kind {
	case Lovetris:
		return pieceI
	case Burgiel:
		e.onZ = !e.onZ
		return letter
	case Brzustowski:
		switch {
		case e.flag:
			e.flag = false
			clear(e.counts)
		case e.counts[g] > 0:
			e.onZ, e.flag = !e.onZ, true
		default:
			e.counts[g]++
		}
		return letter
	case Hatetris:
		e.counts[g]++
	}
	var worst piece
	var worstRepeats, worstBest int
	for p := range pieceCount {
		repeats, best := 0, 0
		for outcome := range g.outcomes(p) {
			repeats, best = max(repeats, e.counts[outcome]), max(best, outcome.top())
		}
		if p == 0 || repeats < worstRepeats || repeats == worstRepeats && best < worstBest {
			worst, worstRepeats, worstBest = p, repeats, best
		}
	}
	return worst
}
