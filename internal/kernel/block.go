package kernel

import "unsafe"

// Lanes is the number of fields in a block.
const Lanes = 32

const allLanes = 1<<Lanes - 1

// Plane is one 16-bit value for each field of a block.
type Plane [Lanes]uint16

// Skyline is the height of each column.
type Skyline [Columns]Plane

// PairCounts counts pairs within a column, then pairs of neighbouring columns.
type PairCounts [2]Plane

// Census counts the digits 1 to 9.
type Census [9]Plane

// Surroundings describes the eight cells around one cell of a column.
type Surroundings struct {
	Row      Plane    // the cell's row, which the caller sets
	Partners [9]Plane // for each digit, its partners: three bits a row, from the row below
	Touching Plane    // bit d is set if digit d has a partner there
	Falling  Plane    // bit d is set if a block rests on one of those, too
}

const windowMask = 1<<9 - 1

type blockRow struct {
	planes [4]Plane
	marks  Plane // cells to remove, or cells already paired
}

// Block is 32 fields, stored so that a vector holds the same row and plane of
// many of them. The assembly depends on this layout.
type Block struct {
	// rows[y+1] is row y. Empty rows below and above spare the loops their
	// edge cases.
	rows [1 + Rows + 4]blockRow
	top  int64    // rows from here up are all zero, marks included
	_    [56]byte // keeps the blocks of a slice aligned to cache lines
}

// height is the number of rows to work on, which the assembly needs to be positive.
func (b *Block) height() int { return max(int(b.top), 1) }

// lowerTo empties the rows from top up.
func (b *Block) lowerTo(top int) {
	if int64(top) < b.top {
		clear(b.rows[1+top : 1+b.top])
	}
	b.top = int64(top)
}

func (b *Block) raiseTo(top int) { b.top = max(b.top, int64(top)) }

// trim lowers the top past the rows that have emptied.
func (b *Block) trim() {
	for ; b.top > 0; b.top-- {
		row, filled := b.rows[b.top].words(), uint64(0)
		for w := range wordsPerPlane {
			filled |= row[0][w] | row[1][w] | row[2][w]
		}
		if filled != 0 {
			return
		}
	}
}

func (b *Block) clearMarks() {
	for y := range b.rows[:b.top+1] {
		b.rows[y].marks = Plane{}
	}
}

// of returns one lane of the row, as a [Field] stores it.
func (r *blockRow) of(lane int) uint64 {
	lane &= Lanes - 1
	return uint64(r.planes[0][lane]) | uint64(r.planes[1][lane])<<16 |
		uint64(r.planes[2][lane])<<32 | uint64(r.planes[3][lane])<<48
}

// put stores a field in a lane that is empty.
func (b *Block) put(lane int, f *Field) {
	top := f.Top()
	b.raiseTo(top)
	for y, row := range f[:top] {
		for p := range b.rows[y+1].planes {
			b.rows[y+1].planes[p][lane] = uint16(row >> (16 * p))
		}
	}
}

func (b *Block) get(lane int) (f Field) {
	for y := range b.top {
		f[y] = b.rows[y+1].of(lane)
	}
	return f
}

// reaching returns the lanes that have a block in row y.
func (b *Block) reaching(y int) (lanes uint32) {
	if int64(y) >= b.top {
		return 0
	}
	row := b.rows[y+1].words()
	for w := range wordsPerPlane {
		lanes |= setLanes(row[0][w]|row[1][w]|row[2][w]) << (4 * w)
	}
	return lanes
}

const wordsPerPlane = Lanes / 4

func (p *Plane) words() *[wordsPerPlane]uint64 { return (*[wordsPerPlane]uint64)(unsafe.Pointer(p)) }

// wordRow is a row seen as words of four lanes: four planes, then the marks.
type wordRow [5][wordsPerPlane]uint64

func (r *blockRow) words() *wordRow { return (*wordRow)(unsafe.Pointer(r)) }

// Landing is up to two blocks for each column: the planes of the lower ones,
// then of the upper ones.
type Landing [2][4]uint16

// LandingOf returns the landing of a 2×2 pack (top left, top right, bottom
// left, bottom right) on columns x and x+1.
func LandingOf(pack [4]uint8, x int) (landing Landing) {
	for side := range 2 {
		level := 0
		for _, cell := range [2]uint8{pack[2+side], pack[side]} {
			planes := planesOf(cell) << (x + side)
			if planes == 0 {
				continue
			}
			for p := range landing[level] {
				landing[level][p] |= uint16(planes >> (16 * p))
			}
			level++
		}
	}
	return landing
}

// Landings is a [Landing] for each lane.
type Landings [2][4]Plane

func (l *Landings) set(lane int, landing *Landing) {
	for level := range landing {
		for p, columns := range landing[level] {
			l[level][p][lane] = columns
		}
	}
}
