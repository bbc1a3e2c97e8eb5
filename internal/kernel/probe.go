package kernel

import "math/bits"

const (
	allDigits    = 1<<10 - 2
	windowCentre = 1 << 4
)

// Probe is the longest chain that a field holds ready. It is one word, ordered
// by links first, so that the best is found without a branch.
type Probe uint32

func probeOf(links, column, row, digit uint8) Probe {
	return Probe(links)<<24 | Probe(^row)<<16 | Probe(column)<<8 | Probe(digit)
}

// Links is the length of the chain, or 0 if no probe starts one.
func (p Probe) Links() int { return int(p >> 24) }

// Cell is where the block was dropped or erased.
func (p Probe) Cell() (x, y int) { return int(uint8(p >> 8)), int(^uint8(p >> 16)) }

// Digit is the digit that sets the chain off.
func (p Probe) Digit() uint8 { return uint8(p) }

// ProbeDrops tries one block of each digit on each column, stopping lift cells
// above the column's top. Bit x of columns and bit d of digits select them. A
// dropped block vanishes with its partners, so it is never placed at all.
func (b *Batch) ProbeDrops(columns, digits uint16, lift int) []Probe {
	b.probes, b.jobs = resized(b.probes, b.size), b.jobs[:0]
	columns, digits = columns&rowMask, digits&allDigits
	for i := range b.blocks {
		block := &b.blocks[i]
		b.ops.skyline(block, block.height(), &b.heights)
		for x := range eachBit(uint32(columns)) {
			for w, heights := range b.heights[x].words() {
				b.around[x].Row.words()[w] = heights + uint64(min(lift, Rows+1))*eachLane
			}
			b.ops.surround(block, block.height(), x, &b.around[x])
		}
		first := len(b.jobs)
		b.addDrops(i, columns, digits)
		b.noteSingleLinks(i, b.jobs[first:], columns, digits)
	}
	b.runProbes()
	return b.probes
}

// addDrops adds a job for each drop after which something falls.
func (b *Batch) addDrops(block int, columns, digits uint16) {
	jobs := b.jobs
	for w := range wordsPerPlane {
		for x := range eachBit(uint32(columns)) {
			around := &b.around[x]
			for drops := inLaneOrder(around.Falling.words()[w]) & (uint64(digits) * eachLane); drops != 0; drops &= drops - 1 {
				bit := bits.TrailingZeros64(drops)
				lane, digit := (4*w+bit>>4)&(Lanes-1), bit&15
				jobs = append(jobs, job{
					field: int32(block*Lanes + lane), window: around.Partners[digit-1][lane],
					column: uint8(x), row: uint8(around.Row[lane]), digit: uint8(digit),
				})
			}
		}
	}
	b.jobs = jobs
}

// noteSingleLinks gives the fields that have no job a drop after which nothing
// falls, if they have one.
func (b *Batch) noteSingleLinks(block int, jobs []job, columns, digits uint16) {
	idle := b.lanesIn(block)
	for i := range jobs {
		idle &^= 1 << (jobs[i].field & (Lanes - 1))
	}
	for lane := range eachBit(idle) {
		for x := range eachBit(uint32(columns)) {
			if touching := b.around[x].Touching[lane] & digits; touching != 0 {
				b.probes[block*Lanes+lane] = probeOf(1, uint8(x), uint8(b.around[x].Row[lane]), uint8(bits.TrailingZeros16(touching)))
			}
		}
	}
}

// ProbeErases tries erasing each covered digit that has an empty cell at an
// upper corner. The erasure counts as the first link, if any link follows.
func (b *Batch) ProbeErases() []Probe {
	b.probes = resized(b.probes, b.size)
	jobs := b.jobs[:0]
	for i := range b.blocks {
		block := &b.blocks[i]
		b.ops.markErasable(block, block.height())
		for w := range wordsPerPlane {
			var rows uint32 // visiting only these spares mispredicted branches
			for y := range block.top {
				marks := block.rows[y+1].marks.words()[w]
				rows |= uint32((marks|-marks)>>63) << y
			}
			for y := range eachBit(rows) {
				row := &block.rows[y+1]
				for marks := inLaneOrder(row.marks.words()[w]); marks != 0; marks &= marks - 1 {
					bit := bits.TrailingZeros64(marks)
					lane, x := 4*w+bit>>4, bit&15
					jobs = append(jobs, job{
						field: int32(i*Lanes + lane), window: windowCentre,
						column: uint8(x), row: uint8(y), digit: 10 - cellOf(row.of(lane)>>x),
					})
				}
			}
		}
	}
	b.jobs = jobs
	b.runProbes()
	return b.probes
}

func (b *Batch) runProbes() {
	b.run(b.blocks)
	for i := range b.jobs {
		job := &b.jobs[i]
		b.probes[job.field] = max(b.probes[job.field], probeOf(job.links, job.column, job.row, job.digit))
	}
}
