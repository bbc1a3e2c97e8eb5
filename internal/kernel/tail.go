package kernel

import "math/bits"

// Trace follows a block's chains link by link. The assembly depends on this layout.
type Trace struct {
	// For each digit, as the lower and the upper block of a drop: the columns on
	// which it would touch a partner now, and on which it would have before a link.
	touching, touched [9][2]Plane
	columns, lowest   Plane          // of the last link's cells: their columns, and the lowest row
	_                 [Rows]blockRow // for the assembly: the columns from which a drop reaches each row
}

// fireTraced is fire that also fills in the trace.
func (b *Batch) fireTraced(block *Block, best []Probe) {
	if b.trace == nil {
		b.trace = new(Trace)
	}
	b.trace.touched = [9][2]Plane{}
	b.fire(block, best, func(_ int, moved, _ uint32) { b.ops.trace(b.work, b.work.height(), moved, b.trace) })
}

// describeSockets counts the sockets: a column and a digit that, dropped on it,
// would touch a partner only once the chain has ended, and so lengthen it.
func (b *Batch) describeSockets(inputs []Inputs, outlook *Outlook) {
	for level := range 2 {
		var sockets [9]Plane
		for i := range sockets {
			touching, touched := b.trace.touching[i][level].words(), b.trace.touched[i][level].words()
			for w := range wordsPerPlane {
				sockets[i].words()[w] = lanePopcount(touching[w] &^ touched[w])
			}
		}
		for kind := range socketKinds {
			digits := uint16(allDigits)
			if kind < outlookPacks {
				digits = outlook.Holds[kind]
			}
			var sum Plane
			for i := range eachBit(uint32(digits >> 1)) {
				for w, counts := range sockets[i].words() {
					sum.words()[w] += counts
				}
			}
			for lane := range inputs {
				inputs[lane][inSockets+level*socketKinds+kind] = int16(sum[lane])
			}
		}
	}
}

// describeTail tells where the best chain's last link is, in a field of that
// skyline. The batch's own skyline must be that of the rest.
func (b *Batch) describeTail(in *Inputs, lane int, best Probe, heights *Skyline) {
	lane &= Lanes - 1
	columns, row := b.trace.columns[lane], int16(b.trace.lowest[lane])
	left, right := bits.TrailingZeros16(columns), bits.Len16(columns)-1
	trigger, _ := best.Cell()
	in[inTailWidth], in[inTailRow] = int16(right-left), row
	in[inTailDistance], in[inTailEdge] = int16(max(left-trigger, trigger-right, 0)), int16(min(left, Columns-1-right))
	in[inTailTop], in[inTailLowest] = int16(max(heights[left][lane], heights[right][lane])), int16(min(heights[left][lane], heights[right][lane]))

	// Seen from its lower side, so that a mirrored field reads the same.
	rest := [4]int16{b.heightAt(left-1, lane), b.heightAt(left, lane), b.heightAt(right, lane), b.heightAt(right+1, lane)}
	sides := [2]int16{heights.at(left-1, lane), heights.at(right+1, lane)}
	flip := int(when(rest[0] > rest[3], 1))
	for i := range rest {
		in[inTailRest+i] = rest[(i^3*flip)&3] - row
	}
	in[inTailSides], in[inTailSides+1] = sides[flip&1], sides[flip&1^1]
	leftStep, rightStep := max(rest[1]-rest[0], rest[0]-rest[1]), max(rest[3]-rest[2], rest[2]-rest[3])
	in[inTailSteps], in[inTailSteps+1] = min(leftStep, rightStep), max(leftStep, rightStep)
}
