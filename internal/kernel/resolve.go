package kernel

import "math/bits"

// Land puts the same cells on every field, and resolves nothing.
func (b *Batch) Land(cells *Landing) {
	for i := range b.blocks {
		b.land(&b.blocks[i], &b.blocks[i], cells)
	}
	if used := b.size % Lanes; used > 0 { // the lanes that hold no field stay empty
		last := &b.blocks[len(b.blocks)-1]
		for y := range last.top {
			for p := range last.rows[y+1].planes {
				clear(last.rows[y+1].planes[p][used:])
			}
		}
	}
}

func (b *Batch) land(to, from *Block, cells *Landing) {
	top := min(from.height()+2, Rows)
	to.lowerTo(top)
	b.ops.land(to, top, from, cells)
}

// Resolve plays out every field's chain in place, and returns the links of each.
func (b *Batch) Resolve() []int {
	b.links = resized(b.links, b.size)
	for i := range b.blocks {
		b.blocks[i].clearMarks()
		b.resolve(&b.blocks[i], b.lanesIn(i), b.links[i*Lanes:], Rows*Columns)
	}
	return b.links
}

// resolve plays up to limit links on a block without marks, and adds them to
// links. It returns the lanes whose chains go on, with their next link marked.
func (b *Batch) resolve(block *Block, lanes uint32, links []int, limit int) uint32 {
	for {
		lanes &= b.ops.match(block, block.height(), lanes)
		if lanes == 0 || limit == 0 {
			return lanes
		}
		for lane := range eachBit(lanes) {
			links[lane]++
		}
		b.ops.fall(block, block.height(), lanes)
		limit--
	}
}

// Child is what one landing made of one parent.
type Child struct {
	Parent  int32
	Landing uint8
	Links   uint8
}

// Expand tries each landing on each parent. The batch becomes the resolved
// children that fired under fireLinks links and are no higher than ceiling,
// which kept describes in order. Those that fired more are listed in fired.
// If wanted is not nil, it has a bit for each landing that each parent may keep.
func (b *Batch) Expand(parents *Batch, landings []Landing, wanted []uint64, fireLinks, ceiling int) (kept, fired []Child) {
	if b.firing == nil {
		b.firing = NewBatch(b.ops)
	}
	b.Reset()
	b.firing.Reset()
	b.kept, b.fired = b.kept[:0], b.fired[:0]
	for block := range parents.blocks {
		var keeping [Drops]uint32
		if wanted != nil {
			keeping = lanesByLanding(wanted[block*Lanes : min((block+1)*Lanes, parents.size)])
		}
		for landing := range landings {
			keep := uint32(allLanes)
			if wanted != nil {
				keep = keeping[landing]
			}
			first := Child{Parent: int32(block * Lanes), Landing: uint8(landing)}
			b.land(b.work, &parents.blocks[block], &landings[landing])
			b.sortChildren(first, parents.lanesIn(block), keep, fireLinks, ceiling)
		}
	}
	b.work.lowerTo(0)

	// Long chains finish in refilled lanes: in place, each would hold up a block.
	b.jobs = b.jobs[:0]
	for i, child := range b.fired {
		b.jobs = append(b.jobs, job{field: int32(i), links: child.Links - 1})
	}
	b.run(b.firing.blocks)
	for i := range b.fired {
		b.fired[i].Links = b.jobs[i].links
	}
	return b.kept, b.fired
}

func lanesByLanding(wanted []uint64) (lanes [Drops]uint32) {
	for lane, landings := range wanted {
		for landings &= 1<<Drops - 1; landings != 0; landings &= landings - 1 {
			lanes[bits.TrailingZeros64(landings)] |= 1 << lane
		}
	}
	return lanes
}

// sortChildren moves the work block's fields into the batch or its firing batch.
func (b *Batch) sortChildren(first Child, lanes, keep uint32, fireLinks, ceiling int) {
	var links [Lanes]int
	b.work.trim()
	firing := b.resolve(b.work, lanes, links[:], max(fireLinks-1, 0))
	quiet := lanes & keep &^ firing &^ b.work.reaching(ceiling)
	for lane := range eachBit(quiet) {
		b.kept = append(b.kept, Child{first.Parent + int32(lane), first.Landing, uint8(links[lane])})
	}
	for lane := range eachBit(firing) {
		b.fired = append(b.fired, Child{first.Parent + int32(lane), first.Landing, uint8(links[lane])})
	}
	b.take(b.work, quiet)
	b.firing.take(b.work, firing)
	b.work.clearMarks()
}
