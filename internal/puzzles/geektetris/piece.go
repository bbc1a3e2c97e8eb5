// Package geektetris scores and solves Tencent's Geek Tetris: 10,000 known
// pieces, no gravity, and more points for a clear on a fuller board.
package geektetris

import "sync"

// The size of the game. Rows are numbered downwards.
const (
	Columns = 10
	Rows    = 20
	Pieces  = 10_000
)

const (
	orientations = 4
	spawnColumn  = 4
	pieceCells   = 4
)

// clearFactor times the occupied cells is the score for clearing that many rows.
var clearFactor = [...]int{0, 1, 3, 6, 10}

// Kind is one of the seven shapes.
type Kind uint8

const (
	kindI Kind = iota
	kindL
	kindJ
	kindT
	kindO
	kindS
	kindZ
	kinds
)

// String is the shape's letter.
func (k Kind) String() string { return "ILJTOSZ"[k : k+1] }

// Cell is a place on the grid, or an offset from a piece's pivot.
type Cell struct{ X, Y int }

// shapes holds each kind's distinct orientations, which repeat to make four.
var shapes = [kinds][][pieceCells]Cell{
	kindI: {{{}, {0, -2}, {0, -1}, {0, 1}}, {{}, {-1, 0}, {1, 0}, {2, 0}}},
	kindL: {
		{{}, {0, -2}, {0, -1}, {1, 0}}, {{}, {1, 0}, {2, 0}, {0, 1}},
		{{}, {-1, 0}, {0, 1}, {0, 2}}, {{}, {0, -1}, {-2, 0}, {-1, 0}},
	},
	kindJ: {
		{{}, {0, -2}, {0, -1}, {-1, 0}}, {{}, {0, -1}, {1, 0}, {2, 0}},
		{{}, {1, 0}, {0, 1}, {0, 2}}, {{}, {-2, 0}, {-1, 0}, {0, 1}},
	},
	kindT: {
		{{}, {-1, 0}, {1, 0}, {0, 1}}, {{}, {0, -1}, {-1, 0}, {0, 1}},
		{{}, {0, -1}, {-1, 0}, {1, 0}}, {{}, {0, -1}, {1, 0}, {0, 1}},
	},
	kindO: {{{}, {0, -1}, {1, -1}, {1, 0}}},
	kindS: {{{}, {0, -1}, {1, -1}, {-1, 0}}, {{}, {-1, -1}, {-1, 0}, {0, 1}}},
	kindZ: {{{}, {-1, -1}, {0, -1}, {1, 0}}, {{}, {0, -1}, {-1, 0}, {-1, 1}}},
}

// piece is a kind as it is dealt.
type piece struct {
	kind        Kind
	orientation int
}

// sequence is the game's pieces in order. Callers must not change it.
var sequence = sync.OnceValue(func() []piece {
	const kindByResidue = "00111222333344444555555666666"
	pieces := make([]piece, Pieces)
	v := 12358
	for n := range pieces {
		v = (27073*v + 17713) % 32749
		pieces[n] = piece{Kind(kindByResidue[v%len(kindByResidue)] - '0'), n % orientations}
	}
	return pieces
})

// position is where a piece's pivot is, and how the piece is turned.
type position struct{ x, y, orientation int }

func (p piece) spawn() position { return position{spawnColumn, 0, p.orientation} }

// after returns the position one step later, whether or not that fits.
func (p position) after(letter byte) position {
	switch letter {
	case 'L':
		p.x--
	case 'R':
		p.x++
	case 'D':
		p.y++
	case 'C':
		p.orientation = (p.orientation + 1) % orientations
	}
	return p
}

func (k Kind) cells(at position) [pieceCells]Cell {
	cells := shapes[k][at.orientation%len(shapes[k])]
	for i := range cells {
		cells[i].X += at.x
		cells[i].Y += at.y
	}
	return cells
}
