package geektetris

import (
	"math/bits"
	"sync"
)

// A spots word is a set of positions on one pivot row: a lane for each
// orientation, with bit x for the pivot's column. One word thus moves a piece
// in every orientation and column at once, and since no step goes up, one pass
// down the rows finds everything that is reachable.

// reach is how far a cell can be from its pivot, up or down.
const reach = 2

// move is a position packed as its row and its bit in a spots word.
type move int32

func moveAt(y, spot int) move { return move(y<<6 | spot) }

func (m move) row() int  { return int(m >> 6) }
func (m move) spot() int { return int(m & 63) }

func (m move) position() position {
	return position{x: m.spot() % laneBits, y: m.row(), orientation: m.spot() / laneBits}
}

// rowEffect is what one board row does to the spots of a pivot row near it.
type rowEffect struct {
	blocked   uint64 // the piece would overlap the row
	completed uint64 // the piece would fill the row
}

// mover generates the moves of one kind of piece.
type mover struct {
	effects    [2*reach + 1][fullRow + 1]rowEffect // by offset from the pivot, then row
	inside     uint64                              // spots between the walls
	lockable   [Rows]uint64                        // spots below row 0, once for each distinct shape
	spawns     [orientations]uint64                // the spawn's spot and its twins
	spawnCells [orientations]uint64                // the top window's cells that a spawn needs
	footprints [64]footprint                       // by spot, for a pivot on row 0
}

var movers = sync.OnceValue(func() *[kinds]mover {
	all := new([kinds]mover)
	for k := range kinds {
		for orientation := range orientations {
			for x := range Columns {
				all[k].addSpot(k, position{x: x, orientation: orientation})
			}
			all[k].addSpawn(k, orientation)
		}
	}
	return all
})

func (m *mover) addSpot(k Kind, at position) {
	var rows [2*reach + 1]int
	top := 0
	for _, c := range k.cells(at) {
		if c.X < 0 || c.X >= Columns {
			return
		}
		rows[c.Y+reach] |= 1 << c.X
		top = min(top, c.Y)
	}
	spot := at.orientation*laneBits + at.x
	m.inside |= 1 << spot
	m.footprints[spot].top = top
	for i, cells := range rows {
		if cells == 0 {
			continue
		}
		m.footprints[spot].cells |= uint64(cells) << ((i - reach - top) * laneBits)
		m.effects[i][fullRow^cells].completed |= 1 << spot
		for row := range m.effects[i] {
			if row&cells != 0 {
				m.effects[i][row].blocked |= 1 << spot
			}
		}
	}
	if at.orientation < len(shapes[k]) {
		for y := 1 - top; y < Rows; y++ {
			m.lockable[y] |= 1 << spot
		}
	}
}

func (m *mover) addSpawn(k Kind, orientation int) {
	distinct := len(shapes[k])
	for twin := orientation % distinct; twin < orientations; twin += distinct {
		m.spawns[orientation] |= 1 << (twin*laneBits + spawnColumn)
	}
	for _, c := range k.cells(piece{k, orientation}.spawn()) {
		if c.Y >= 0 {
			m.spawnCells[orientation] |= 1 << (c.Y*laneBits + c.X)
		}
	}
}

func (m *mover) footprint(mv move) footprint {
	f := m.footprints[mv.spot()]
	f.top += mv.row()
	return f
}

// rowLocks is the reachable spots of one pivot row at which a piece may lock.
type rowLocks struct {
	quiet    uint64 // these rest on something and clear nothing
	clearing uint64
}

// locks lists, by pivot row, the strict locks of a piece that spawns in that
// orientation. Unless grounded, they include those in mid-air that clear.
func (m *mover) locks(b *board, orientation int, grounded bool, buffer *[Rows]rowLocks) []rowLocks {
	var above2, above1, level, below1 uint16 // the rows around the pivot's
	below2 := b.row(1)
	var reached, completed uint64 // on the row above
	for y := 0; ; y++ {
		above2, above1, level, below1, below2 = above1, level, below1, below2, b.row(y+reach)
		e0, e1 := &m.effects[0][above2&fullRow], &m.effects[1][above1&fullRow]
		e2, e3, e4 := &m.effects[2][level&fullRow], &m.effects[3][below1&fullRow], &m.effects[4][below2&fullRow]
		fits := m.inside &^ (e0.blocked | e1.blocked | e2.blocked | e3.blocked | e4.blocked)
		if y == 0 {
			reached = m.spawns[orientation]
		} else {
			lockable := reached & m.lockable[y-1]
			resting := lockable &^ fits
			if grounded {
				lockable = resting
			}
			buffer[y-1] = rowLocks{quiet: resting &^ completed, clearing: lockable & completed}
		}
		if reached &= fits; reached == 0 {
			return buffer[:y]
		}
		reached = spread(reached, fits)
		completed = e0.completed | e1.completed | e2.completed | e3.completed | e4.completed
	}
}

// spread adds every spot that steps left, right and round can reach.
func spread(reached, fits uint64) uint64 {
	for {
		more := (reached<<1 | reached>>1 | bits.RotateLeft64(reached, laneBits)) & fits &^ reached
		if more == 0 {
			return reached
		}
		reached |= more
	}
}

// moves appends the locks of a piece as a list, where speed matters less.
func (p piece) moves(list []move, b *board, grounded bool) []move {
	var buffer [Rows]rowLocks
	for y, row := range movers()[p.kind].locks(b, p.orientation, grounded, &buffer) {
		for spots := row.quiet | row.clearing; spots != 0; spots &= spots - 1 {
			list = append(list, moveAt(y, bits.TrailingZeros64(spots)))
		}
	}
	return list
}

func (p piece) footprint(mv move) footprint { return movers()[p.kind].footprint(mv) }
