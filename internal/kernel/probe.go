package kernel

import "math/bits"

// Probe is the longest chain that a field holds ready, the first found on ties.
type Probe struct {
	Links       uint8
	Column, Row uint8 // where the block was dropped or erased
	Digit       uint8 // the digit that sets it off
	ByDigit     [10]uint8
	Tried       uint8 // probes that started a chain
}

func (p *Probe) note(links, column, row, digit uint8) {
	p.Tried++
	p.ByDigit[digit] = max(p.ByDigit[digit], links)
	if links > p.Links {
		p.Links, p.Column, p.Row, p.Digit = links, column, row, digit
	}
}

// ProbeDrops tries one block of each digit on each column, stopping lift cells
// above the column's top. Bit x of columns and bit d of digits select them.
func (b *Batch) ProbeDrops(columns, digits uint16, lift int) []Probe {
	b.probes, b.jobs = resized(b.probes, b.size), b.jobs[:0]
	for i := range b.blocks {
		block := &b.blocks[i]
		b.ops.skyline(block, block.height(), &b.heights)
		for lane := range eachBit(b.lanesIn(i)) {
			for x := range eachBit(uint32(columns & rowMask)) {
				if y := int(b.heights[x][lane]) + lift; y >= 0 && y < Rows {
					b.addDrops(block, i*Lanes+lane, x, y, digits)
				}
			}
		}
	}
	return b.runProbes(0)
}

// addDrops adds a job for each digit that has a partner around (x, y). The
// dropped block vanishes with its partners, so it is never placed at all.
func (b *Batch) addDrops(block *Block, field, x, y int, digits uint16) {
	// The window has three columns of four rows, in each plane. The fourth
	// row only tells whether the third is covered.
	const threeColumns, threeRows = 7 * everyPlane, 1<<9 - 1
	rows, shift := (*[4]blockRow)(block.rows[y:]), uint(x)&15
	window := rows[0].of(field)<<1>>shift&threeColumns | rows[1].of(field)<<1>>shift&threeColumns<<3 |
		rows[2].of(field)<<1>>shift&threeColumns<<6 | rows[3].of(field)<<1>>shift&threeColumns<<9
	filled := anyPlane(window)
	for left := filled &^ (window >> 16 & (window >> 32)) & threeRows; left != 0; {
		code := window >> bits.TrailingZeros64(left) & everyPlane
		same := left &^ anyPlane(window^code*threeRows)
		left &^= same
		digit := 10 - cellOf(code)
		switch {
		case digits>>digit&1 == 0:
		case same<<3&filled&^same == 0: // nothing falls, so the chain ends here
			b.probes[field].note(1, uint8(x), uint8(y), digit)
		default:
			marks := [3]uint16{uint16(same & 7 << shift >> 1), uint16(same >> 3 & 7 << shift >> 1), uint16(same >> 6 << shift >> 1)}
			b.jobs = append(b.jobs, job{field: int32(field), marks: marks, row: uint8(y), column: uint8(x), digit: digit})
		}
	}
}

// ProbeErases tries erasing each covered digit that has an empty cell beside
// it or at an upper corner. The erasure counts as the first link.
func (b *Batch) ProbeErases() []Probe {
	b.probes, b.jobs = resized(b.probes, b.size), b.jobs[:0]
	for i := range b.blocks {
		block := &b.blocks[i]
		for lane := range eachBit(b.lanesIn(i)) {
			row := block.rows[1].of(lane)
			for y := 1; y < int(block.top) && row != 0; y++ {
				above := block.rows[y+1].of(lane)
				cover := anyPlane(above)
				open := ^cover & rowMask
				for x := range eachBit(uint32(cover & (open<<1 | open>>1) &^ garbageOf(row))) {
					b.jobs = append(b.jobs, job{
						field: int32(i*Lanes + lane), marks: [3]uint16{1 << x},
						row: uint8(y), column: uint8(x), digit: 10 - cellOf(row>>x),
					})
				}
				row = above
			}
		}
	}
	return b.runProbes(1)
}

// runProbes runs the jobs, whose rows are rowOffset above the probed cell's.
func (b *Batch) runProbes(rowOffset uint8) []Probe {
	b.run(b.blocks)
	for i := range b.jobs {
		job := &b.jobs[i]
		b.probes[job.field].note(job.links, job.column, job.row-rowOffset, job.digit)
	}
	return b.probes
}
