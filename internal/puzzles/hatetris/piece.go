package hatetris

import "math/bits"

// piece is a tetromino, numbered in the order that breaks the enemy's ties.
type piece uint8

const (
	pieceS piece = iota
	pieceZ
	pieceO
	pieceI
	pieceL
	pieceJ
	pieceT
	pieceCount
)

func (p piece) String() string { return "SZOILJT"[p : p+1] }

const (
	boxSize = 4
	turns   = 4
)

// shape is a piece in one orientation, trimmed to its cells.
type shape struct {
	rows          [boxSize]uint16 // lowest first
	width, height int
	left, bottom  int // the margins between the cells and the 4×4 box
	twin          int // the first orientation that has the same rows
}

var shapes = makeShapes()

func makeShapes() (all [pieceCount][turns]shape) {
	spawns := [pieceCount]string{
		"......##.##.....", ".....##...##....", ".....##..##.....", "....####........",
		".....###.#......", ".....##..#...#..", ".....###..#.....",
	}
	for p, picture := range spawns {
		var boxes [turns][boxSize]uint16
		for i, cell := range picture {
			column, row := i%boxSize, i/boxSize
			for turn := 0; cell == '#' && turn < turns; turn++ {
				boxes[turn][boxSize-1-row] |= 1 << column
				column, row = boxSize-1-row, column
			}
		}
		for turn, box := range boxes {
			s := &all[p][turn]
			*s = trim(box)
			for all[p][s.twin].rows != s.rows {
				s.twin++
			}
		}
	}
	return all
}

func trim(box [boxSize]uint16) shape {
	columns := box[0] | box[1] | box[2] | box[3]
	s := shape{left: bits.TrailingZeros16(columns), width: bits.OnesCount16(columns)}
	for _, row := range box {
		switch {
		case row != 0:
			s.rows[s.height] = row >> s.left
			s.height++
		case s.height == 0:
			s.bottom++
		}
	}
	return s
}

// lock is a set of four cells: a shape and its lower left corner. It is the
// move of the search.
type lock int32

func makeLock(p piece, twin, x, y int) lock { return lock(int(p)<<11 | twin<<9 | y<<4 | x) }

func (l lock) shape() *shape { return &shapes[l>>11][l>>9&3] }
func (l lock) x() int        { return int(l & 15) }
func (l lock) y() int        { return int(l >> 4 & 31) }

// loses reports whether a cell lies above the bar.
func (l lock) loses() bool { return l.y()+l.shape().height > safeRows }

// inside reports whether a number from a file is a lock under the bar.
func (l lock) inside() bool {
	return l >= 0 && l < makeLock(pieceCount, 0, 0, 0) && l.x()+l.shape().width <= Columns && !l.loses()
}

// pose is a falling piece: its orientation and the lower left corner of its box.
type pose struct {
	piece      piece
	turn, x, y int
}

func spawn(p piece) pose { return pose{piece: p, x: 3, y: safeRows} }

func (p pose) after(m move) pose {
	switch m {
	case moveLeft:
		p.x--
	case moveRight:
		p.x++
	case moveDown:
		p.y--
	case moveTurn:
		p.turn = (p.turn + 1) % turns
	}
	return p
}

func (p pose) fits(w *well) bool {
	s := &shapes[p.piece][p.turn]
	x, y := p.x+s.left, p.y+s.bottom
	if x < 0 || x+s.width > Columns {
		return false
	}
	for i, row := range s.rows[:s.height] {
		if w.row(y+i)&(row<<x) != 0 {
			return false
		}
	}
	return true
}

func (p pose) lock() lock {
	s := &shapes[p.piece][p.turn]
	return makeLock(p.piece, s.twin, p.x+s.left, p.y+s.bottom)
}
