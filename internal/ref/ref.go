// Package ref is the rules of CODE VS Reborn written as plainly as possible.
// It shares nothing with the fast code, whose tests use it as their oracle.
package ref

import (
	"math"
	"slices"
)

const (
	width   = 10
	height  = 16
	garbage = 11
)

// Field is ten columns of blocks, each from the bottom up.
type Field [width][]int

// Clone returns a field that shares no memory with f.
func (f Field) Clone() Field {
	for x := range f {
		f[x] = slices.Clone(f[x])
	}
	return f
}

// At returns a cell, or 0 where there is no block.
func (f *Field) At(x, y int) int {
	if x < 0 || x >= width || y < 0 || y >= len(f[x]) {
		return 0
	}
	return f[x][y]
}

// Touches reports whether one of the eight cells around (x, y) holds the value.
func (f *Field) Touches(x, y, value int) bool {
	for dx := -1; dx <= 1; dx++ {
		for dy := -1; dy <= 1; dy++ {
			if (dx != 0 || dy != 0) && f.At(x+dx, y+dy) == value {
				return true
			}
		}
	}
	return false
}

// Remove deletes, all at once, the digits that doomed selects, and counts them.
func (f *Field) Remove(doomed func(x, y int) bool) (removed int) {
	var after Field
	for x, column := range f {
		for y, cell := range column {
			if cell != garbage && doomed(x, y) {
				removed++
			} else {
				after[x] = append(after[x], cell)
			}
		}
	}
	*f = after
	return removed
}

// Resolve plays out the chain and returns its links.
func (f *Field) Resolve() (links int) {
	for f.Remove(func(x, y int) bool { return f.Touches(x, y, 10-f[x][y]) }) > 0 {
		links++
	}
	return links
}

// Place lands a pack: top left, top right, bottom left, bottom right.
func (f *Field) Place(pack [4]int, position, rotation int) {
	grid := [2][2]int{{pack[0], pack[1]}, {pack[2], pack[3]}}
	for range rotation {
		grid = [2][2]int{{grid[1][0], grid[0][0]}, {grid[1][1], grid[0][1]}}
	}
	for row := 1; row >= 0; row-- {
		for side, cell := range grid[row] {
			if cell != 0 {
				f[position+side] = append(f[position+side], cell)
			}
		}
	}
}

// ToppedOut reports whether a column is too high.
func (f *Field) ToppedOut() bool {
	return slices.ContainsFunc(f[:], func(column []int) bool { return len(column) > height })
}

// Player is one side of a game.
type Player struct {
	Field               Field
	Stock, Gauge, Score int
}

// Move is a drop or the skill.
type Move struct {
	Skill              bool
	Position, Rotation int
}

// Turn plays one turn for both players.
func Turn(players *[2]Player, pack [4]int, moves [2]Move) {
	var chains, sent [2]int
	for i := range players {
		chains[i], sent[i] = players[i].play(pack, moves[i])
	}
	for i := range players {
		if chain := chains[1-i]; chain >= 3 {
			players[i].Gauge = max(0, players[i].Gauge-12-2*chain)
		}
		players[i].Stock += sent[1-i]
	}
	smaller := min(players[0].Stock, players[1].Stock)
	players[0].Stock -= smaller
	players[1].Stock -= smaller
}

func (p *Player) play(pack [4]int, move Move) (chain, sent int) {
	f := &p.Field
	if p.Stock >= 10 {
		p.Stock -= 10
		for x := range f {
			f[x] = append(f[x], garbage)
		}
	}
	blastScore, chainScore := 0, 0
	if move.Skill {
		p.Gauge = 0
		if blocks := f.Remove(func(x, y int) bool { return f[x][y] == 5 || f.Touches(x, y, 5) }); blocks > 0 {
			blastScore = int(25 * math.Pow(2, float64(blocks)/12))
		}
	} else {
		f.Place(pack, move.Position, move.Rotation)
	}
	chain = f.Resolve()
	for link := 1; link <= chain; link++ {
		chainScore += int(math.Pow(1.3, float64(link)))
	}
	if chain > 0 {
		p.Gauge = min(100, p.Gauge+8)
	}
	p.Score += blastScore + chainScore
	return chain, blastScore/2 + chainScore/2
}
