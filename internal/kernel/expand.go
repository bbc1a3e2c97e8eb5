package kernel

import (
	"math/bits"
	"slices"
)

// Child is what one drop made of one parent.
type Child struct {
	Parent int32
	Drop   uint8
	Links  uint8
}

const everyDrop = 1<<Drops - 1

// childList is children of one block of parents. It has room before and after
// them, so that any run of them can be read as a plane.
type childList struct {
	field, drop [Lanes + Lanes*Drops + Lanes]uint16
	count       int
	_           [56]byte
}

func (l *childList) add(parent int, drops uint64) {
	at := Lanes + l.count
	for ; drops != 0; drops &= drops - 1 {
		l.field[at], l.drop[at] = uint16(parent), uint16(bits.TrailingZeros64(drops))
		at++
	}
	l.count = at - Lanes
}

// from returns the planes whose first lane is child i, which may be up to a block before the first.
func (l *childList) from(i int) (fields, drops *Plane) {
	return (*Plane)(l.field[Lanes+i:]), (*Plane)(l.drop[Lanes+i:])
}

// expansion is the working memory of [Batch.Expand].
type expansion struct {
	calm      childList // wanted, and known to fire nothing
	eventful  childList // the wanted ones first
	quiet     childList // wanted ones that turned out not to fire, by their place among the eventful
	links     [Lanes * Drops]uint8
	pack      turnedPack
	unsettled uint32 // parents that hold a pair
	_         [44]byte
}

// Expand tries each drop of a pack on each parent. The batch becomes the resolved
// children that fired under fireLinks links and are no higher than ceiling,
// which kept describes in order. Those that fired more are listed in fired.
// If wanted is not nil, it has a bit for each drop that each parent may keep.
func (b *Batch) Expand(parents *Batch, pack [4]uint8, wanted []uint64, fireLinks, ceiling int) (kept, fired []Child) {
	return b.expand(parents, pack, wanted, everyDrop, fireLinks, ceiling)
}

// ExpandOnly is [Batch.Expand] that does not try the unwanted drops, and so misses what they fire.
func (b *Batch) ExpandOnly(parents *Batch, pack [4]uint8, wanted []uint64, fireLinks, ceiling int) (kept, fired []Child) {
	return b.expand(parents, pack, wanted, 0, fireLinks, ceiling)
}

func (b *Batch) expand(parents *Batch, pack [4]uint8, wanted []uint64, alwaysTried uint64, fireLinks, ceiling int) (kept, fired []Child) {
	b.Reset()
	parents.space()
	e := &b.prepared(pack).expansion
	b.kept, b.fired = b.kept[:0], b.fired[:0]
	for i := range parents.blocks {
		first, count := i*Lanes, min(parents.size-i*Lanes, Lanes)
		e.unsettled = b.ops.match(&parents.blocks[i], parents.lanesIn(i))
		eventful := b.eventfulDrops(&parents.blocks[i], parents.lanesIn(i), pack, ceiling)
		var keep [Lanes]uint64
		e.calm.count, e.eventful.count = 0, 0
		for lane := range count {
			if keep[lane] = everyDrop; wanted != nil {
				keep[lane] &= wanted[first+lane]
			}
			e.calm.add(lane, keep[lane]&^eventful[lane])
			e.eventful.add(lane, keep[lane]&eventful[lane])
		}
		wantedCount := e.eventful.count
		for lane := range count {
			e.eventful.add(lane, eventful[lane]&alwaysTried&^keep[lane])
		}
		b.addCalm(parents.blocks[i:], int32(first))
		b.playEventful(&parents.blocks[i], int32(first), wantedCount, max(1, min(fireLinks, Rows*Columns)), ceiling)
	}
	return b.kept, b.fired
}

// eventfulDrops has, for each lane, at least the drops after which something vanishes or is too high.
func (b *Batch) eventfulDrops(parents *Block, lanes uint32, pack [4]uint8, ceiling int) (drops [Lanes]uint64) {
	all := b.memory.expansion.unsettled | parents.reaching(ceiling)
	if holdsPair(pack) {
		all = lanes
	}
	if all != lanes {
		b.markTouching(parents, lanes, ceiling, &drops)
	}
	for lane := range eachBit(all) {
		drops[lane] = everyDrop
	}
	return drops
}

func holdsPair(pack [4]uint8) bool {
	var seen uint16
	for _, cell := range pack {
		if cell &= 15; isDigit(cell) && seen>>(10-cell)&1 != 0 {
			return true
		}
		seen |= 1 << cell
	}
	return false
}

// markTouching finds the drops in which a block touches a partner, or lands near the ceiling.
func (b *Batch) markTouching(parents *Block, lanes uint32, ceiling int, drops *[Lanes]uint64) {
	s, sketch := &b.memory.sighting, &b.memory.sketch
	for i := range s.count {
		clear(sketch.cues[i][:2*passingCues.gaps])
	}
	if s.count > 0 {
		b.ops.sight(parents, lanes, s, passingCues.lowest, passingCues.gaps, &sketch.cues[0][0])
	}
	high := parents.rows[max(0, min(ceiling-1, Rows+1))].words()
	for w := range (bits.Len32(lanes) + 3) / 4 {
		var touching [len(s.seekers) + 1][2]uint64
		for i := range s.count {
			cue := func(gap, side int) uint64 { return sketch.cues[i][2*(gap-passingCues.lowest)+side].words()[w] }
			both := cue(-1, 1) | cue(0, 1)
			touching[i] = [2]uint64{both | cue(1, 0) | cue(1, 1), both | cue(-2, 1)}
		}
		tall := high[0][w] | high[1][w] | high[2][w]
		var positions [4]uint64
		for turns := range positions {
			found := tall | tall>>1
			for _, block := range sketch.rotations[turns].blocks {
				found |= touching[s.seekerOf[block.cell]][block.level] >> block.side
			}
			positions[turns] = inLaneOrder(found)
		}
		for i := range 4 {
			at := func(turns int) uint64 { return dropsAt[positions[turns]>>(16*i)%(1<<Positions)] << turns }
			drops[4*w+i] = at(0) | at(1) | at(2) | at(3)
		}
	}
}

// dropsAt turns a set of positions into their unturned drops.
var dropsAt = func() (drops [1 << Positions]uint64) {
	for positions := range drops {
		for x := range eachBit(uint32(positions)) {
			drops[positions] |= 1 << (4 * x)
		}
	}
	return drops
}()

// take appends the listed fields of some blocks, and shows each block that it adds to.
func (b *Batch) take(from []Block, list *childList, show func(block *Block, drops *Plane, lanes uint32)) {
	for next := 0; next < list.count; {
		used := b.size % Lanes
		count := min(Lanes-used, list.count-next)
		block, kept := b.open(), firstLanes(used)
		fields, drops := list.from(next - used)
		lanes := firstLanes(used+count) &^ kept
		b.ops.gather(block, &from[0], fields, kept, lanes)
		show(block, drops, lanes)
		b.size, next = b.size+count, next+count
	}
}

func (b *Batch) addCalm(parents []Block, firstParent int32) {
	e := &b.memory.expansion
	b.take(parents, &e.calm, func(block *Block, drops *Plane, lanes uint32) { b.ops.drop(block, &e.pack, drops, lanes) })
	fields, drops := e.calm.field[Lanes:][:e.calm.count], e.calm.drop[Lanes:][:e.calm.count]
	b.kept = slices.Grow(b.kept, len(fields))[:len(b.kept)+len(fields)]
	added := b.kept[len(b.kept)-len(fields):][:len(fields)]
	for i, field := range fields {
		added[i] = Child{firstParent + int32(field), uint8(drops[i]), 0}
	}
}

// playEventful resolves the wanted children in place until they are known to
// fire. Long chains finish in the queue: in place, each would hold up a block.
func (b *Batch) playEventful(parents *Block, firstParent int32, wantedCount, fireLinks, ceiling int) {
	e, q := &b.memory.expansion, &b.memory.queue
	b.eventful = resized(b.eventful, (e.eventful.count+Lanes-1)/Lanes)
	kept, quiet := slices.Grow(b.kept, wantedCount), e.quiet.field[Lanes:Lanes]
	var played [Drops]uint8 // in each block, before the marked link
	for i := range b.eventful {
		block, first := &b.eventful[i], i*Lanes
		fields, drops := e.eventful.from(first)
		lanes, wanted := firstLanes(e.eventful.count-first), firstLanes(wantedCount-first)
		b.ops.gather(block, parents, fields, 0, lanes)
		going := b.dropOn(block, e.unsettled != 0, &e.pack, drops, lanes)
		var links [Lanes]uint8
		for ; going&wanted != 0 && int(played[i])+1 < fireLinks; played[i]++ {
			for lane := range eachBit(going & wanted) {
				links[lane]++
			}
			going = b.ops.advance(block, going)
		}
		q.addMarked(first, going)
		for left := wanted &^ going &^ block.reaching(ceiling); left != 0; left &= left - 1 {
			lane := bits.TrailingZeros32(left) & (Lanes - 1)
			quiet = append(quiet, uint16(first+lane))
			kept = append(kept, Child{firstParent + int32(fields[lane]), uint8(drops[lane]), links[lane]})
		}
	}
	b.kept, e.quiet.count = kept, len(quiet)
	b.take(b.eventful, &e.quiet, func(*Block, *Plane, uint32) {})
	b.finishChains(firstParent, &played, fireLinks)
}

// finishChains runs the queue, and lists the children that fire in the order of their jobs.
func (b *Batch) finishChains(firstParent int32, played *[Drops]uint8, fireLinks int) {
	e, q := &b.memory.expansion, &b.memory.queue
	count := q.run(b.ops.runMarked, b.eventful)
	for i, field := range q.done.field[:count] {
		e.links[field] = played[field/Lanes] + uint8(q.done.links[i])
	}
	// Every child is written, and those that fired are kept, which spares a branch.
	end := len(b.fired)
	fired := slices.Grow(b.fired, count)[:end+count]
	for _, field := range q.jobs.field[:count] {
		links := e.links[field]
		fired[end] = Child{firstParent + int32(e.eventful.field[Lanes+int(field)]), uint8(e.eventful.drop[Lanes+int(field)]), links}
		end += (fireLinks - 1 - int(links)) >> 31 & 1
	}
	b.fired = fired[:end]
}
