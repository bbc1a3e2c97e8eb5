package kernel

// Detour is a line with the drop of one step changed.
type Detour struct {
	Key        uint64 // a hash of the field just before its last chain
	Step, Drop uint8
	Links      uint8 // of that chain
}

var garbageRow = Landing{{0, rowMask, rowMask, 0}}

// Detours appends those of a line that keep to the route's rules and end with
// at least that many links, and at least one. It tries every other drop at each
// step, but for those at the further wall. The batch's fields are lost.
func (b *Batch) Detours(route *Route, line []uint8, leastLinks int, detours []Detour) []Detour {
	if b.trunk == nil {
		b.trunk = new(Block)
	}
	b.Reset()
	b.jobs = b.jobs[:0]
	b.trunk.clearMarks() // a line that broke off left its next link marked
	b.land(b.trunk, &route.starts, &nothing)
	for i, drop := range line {
		if b.settle(b.trunk, allLanes, route, i) == 0 {
			break
		}
		b.branch(route, line, i)
		b.land(b.trunk, b.trunk, &route.steps[i].landings[drop])
	}
	b.run(b.blocks)
	for _, job := range b.jobs {
		if links := job.links - 1; int(links) >= leastLinks { // a job counts its removal, here of nothing
			field, step := b.Field(int(job.field)), job.field/Lanes
			drop := sideOf(line[step])*dropsLeftOut + int(job.field%Lanes)
			detours = append(detours, Detour{field.Hash(), uint8(step), uint8(drop), links})
		}
	}
	return detours
}

func sideOf(drop uint8) int { return int(drop) / (Drops / 2) }

// branch appends a block in which each lane leaves the trunk by a drop of its
// own at that step, and a job for each that the line's last drop then fires.
func (b *Batch) branch(route *Route, line []uint8, at int) {
	block, side, top := b.open(), sideOf(line[at]), min(b.trunk.height()+2, Rows)
	b.size += Lanes
	block.lowerTo(top)
	b.ops.landEach(block, top, b.trunk, &route.steps[at].spreads[side])
	lanes := uint32(allLanes) &^ (1 << (int(line[at]) - side*dropsLeftOut))
	for i := at + 1; i < len(line); i++ {
		lanes = b.settle(block, lanes, route, i)
		b.land(block, block, &route.steps[i].landings[line[i]])
	}
	block.clearMarks()
	block.trim()
	for lane := range eachBit(lanes & b.ops.match(block, block.height(), lanes)) {
		b.jobs = append(b.jobs, job{field: int32(at*Lanes + lane)})
	}
}

// settle readies a block for a step: small clears play out and the step's
// garbage lands. It returns the lanes that have kept to the rules.
func (b *Batch) settle(block *Block, lanes uint32, route *Route, next int) uint32 {
	block.trim()
	if next > 0 {
		going := lanes & b.ops.match(block, block.height(), lanes)
		for links := 1; going != 0 && links < route.fireLinks; links++ {
			b.ops.fall(block, block.height(), going)
			going &= b.ops.match(block, block.height(), going)
		}
		lanes &^= going | block.reaching(route.ceiling)
	}
	if route.steps[next].garbage {
		b.land(block, block, &garbageRow)
	}
	return lanes
}
