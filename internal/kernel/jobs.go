package kernel

import "math/bits"

// job asks for the chain that follows the removal of a few cells from a field.
type job struct {
	field  int32
	window uint16 // the cells around the one at column and row, as in Surroundings
	column uint8
	row    uint8
	digit  uint8 // that sets the chain off, if known
	links  uint8 // grows by one for the removal and one for each link after it
}

// run does the batch's jobs, which must be ordered by field. Chains play out
// in the work block, and a lane takes the next job as soon as its chain ends,
// so that one long chain does not leave the other lanes idle.
func (b *Batch) run(fields []Block) {
	var (
		jobs, work = b.jobs, b.work
		jobIn      [Lanes]int32
		next       int
		busy       uint32
		step       uint8 // wraps, like the differences taken from it
	)
	for {
		for busy != allLanes && next < len(jobs) {
			group, before := jobs[next].field/groupLanes, busy
			b.picks = noPicks
			for ; busy != allLanes && next < len(jobs) && jobs[next].field>>3 == group; next++ {
				job, lane := &jobs[next], bits.TrailingZeros32(^busy)&(Lanes-1)
				busy |= busy + 1
				b.picks[lane] = pickOf(int(job.field))
				rows := (*[3]blockRow)(work.rows[job.row:])
				window, shift := uint32(job.window), job.column&15
				rows[0].marks[lane] = uint16(window & 7 << shift >> 1)
				rows[1].marks[lane] = uint16(window & (7 << 3) << shift >> 4)
				rows[2].marks[lane] = uint16(window & (7 << 6) << shift >> 7)
				jobIn[lane] = int32(next)
				job.links -= step
			}
			const groups = Lanes / groupLanes
			from := &fields[group/groups]
			work.raiseTo(from.height())
			b.ops.gather(work, work.height(), busy&^before, from, int(group%groups), &b.picks)
		}
		if busy == 0 {
			work.lowerTo(0)
			return
		}
		b.ops.fall(work, work.height(), busy)
		going := b.ops.match(work, work.height(), busy) & busy
		step++
		for ended := busy &^ going; ended != 0; ended &= ended - 1 {
			jobs[jobIn[bits.TrailingZeros32(ended)&(Lanes-1)]].links += step
		}
		busy = going
		if step%4 == 0 {
			work.trim()
		}
	}
}
