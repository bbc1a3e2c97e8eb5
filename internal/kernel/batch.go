package kernel

import (
	"iter"
	"math/bits"
	"slices"
)

// Batch is any number of fields, densely packed into blocks. The slices that
// its methods return are its own, and valid until the same method runs again.
type Batch struct {
	ops    *Ops
	blocks []Block
	size   int

	work     *Block // where chains play out
	trunk    *Block // a line so far, in every lane
	picks    Plane
	heights  Skyline
	counts   PairCounts
	around   [Columns]Surroundings
	census   Census
	trace    *Trace
	sighting *Sighting
	sketch   *Sketch
	features []Inputs
	outputs  []int32
	jobs     []job
	firing   *Batch // children whose chains are still running
	kept     []Child
	fired    []Child
	links    []int
	probes   []Probe
	patterns []int
}

// BatchOf returns the batch inside a *board.Batch. Package board sets it, so
// that the layers above reach the network without its being public.
var BatchOf func(public any) *Batch

// NewBatch returns an empty batch on that kernel.
func NewBatch(ops *Ops) *Batch { return &Batch{ops: ops, work: new(Block)} }

// Len is the number of fields.
func (b *Batch) Len() int { return b.size }

// Reset empties the batch and keeps its memory.
func (b *Batch) Reset() { b.blocks, b.size = b.blocks[:0], 0 }

// Add appends a field.
func (b *Batch) Add(f *Field) {
	b.open().put(b.size%Lanes, f)
	b.size++
}

// Field returns a copy of a field.
func (b *Batch) Field(i int) Field { return b.blocks[i/Lanes].get(i % Lanes) }

// open returns the block that takes the next field.
func (b *Batch) open() *Block {
	last := b.size / Lanes
	if last == len(b.blocks) {
		b.blocks = slices.Grow(b.blocks, 1)[:last+1]
		b.blocks[last].lowerTo(0)
	}
	return &b.blocks[last]
}

// lanesIn returns the lanes of a block that hold a field.
func (b *Batch) lanesIn(block int) uint32 { return allLanes >> max(0, (block+1)*Lanes-b.size) }

func eachBit(mask uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for mask != 0 && yield(bits.TrailingZeros32(mask)&(Lanes-1)) {
			mask &= mask - 1
		}
	}
}

// A byte shuffle reaches across 16 bytes, so lanes move between blocks from
// one group of eight at a time.
const groupLanes = 8

// pickOf is the shuffle that takes a lane from its group.
func pickOf(lane int) uint16 { return uint16(lane&(groupLanes-1))*0x0202 + 0x0100 }

// noPicks is the shuffle that leaves every lane as it is.
var noPicks = Plane(slices.Repeat([]uint16{0x8080}, Lanes))

// take appends some lanes of a block.
func (b *Batch) take(from *Block, lanes uint32) {
	for lanes != 0 {
		group := bits.TrailingZeros32(lanes) / groupLanes
		inGroup := uint32(1<<groupLanes-1) << (group * groupLanes)
		to, filled := b.open(), uint32(0)
		b.picks = noPicks
		for lane := b.size % Lanes; lane < Lanes && lanes&inGroup != 0; lane++ {
			b.picks[lane] = pickOf(bits.TrailingZeros32(lanes))
			filled |= 1 << lane
			lanes &= lanes - 1
			b.size++
		}
		to.raiseTo(from.height())
		b.ops.gather(to, from.height(), filled, from, group, &b.picks)
	}
}

func resized[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// Patterns counts, for each field, the pairs of partners in the same or
// neighbouring columns whose rows differ by nearest to farthest. A digit is in
// one pair at most.
func (b *Batch) Patterns(nearest, farthest int) []int {
	b.patterns = resized(b.patterns, b.size)
	for i := range b.blocks {
		block := &b.blocks[i]
		block.clearMarks()
		b.pairUp(block, nearest, farthest, &b.counts)
		for lane := range eachBit(b.lanesIn(i)) {
			b.patterns[i*Lanes+lane] = int(b.counts[0][lane] + b.counts[1][lane])
		}
	}
	return b.patterns
}

func (b *Batch) pairUp(block *Block, nearest, farthest int, counts *PairCounts) {
	if nearest < 1 || nearest > farthest || nearest >= block.height() {
		*counts = PairCounts{}
		return
	}
	b.ops.pairUp(block, block.height(), nearest, min(farthest, Rows), counts)
}

// Heights writes the column heights of each field.
func (b *Batch) Heights(heights [][Columns]uint8) {
	for i := range b.blocks {
		b.ops.skyline(&b.blocks[i], b.blocks[i].height(), &b.heights)
		for lane := range eachBit(b.lanesIn(i)) {
			for x := range Columns {
				heights[i*Lanes+lane][x] = uint8(b.heights[x][lane])
			}
		}
	}
}
