package kernel

// Features describes each field to the value network.
func (b *Batch) Features(outlook *Outlook) []Inputs {
	b.features = resized(b.features, b.size)
	b.ProbeErases()
	jobs := b.jobs
	for i := range b.blocks {
		block := &b.blocks[i]
		first := i * Lanes
		last := min(first+Lanes, b.size)
		inputs, best := b.features[first:last], b.probes[first:last]

		b.ops.skyline(block, block.height(), &b.heights)
		for ; len(jobs) > 0 && int(jobs[0].field) < last; jobs = jobs[1:] {
			lane := int(jobs[0].field) - first
			b.describeProbe(&inputs[lane], lane, &jobs[0], best[lane], outlook)
		}
		for lane := range inputs {
			b.describeSkyline(&inputs[lane], lane, best[lane], outlook)
		}
		b.describePairs(block, inputs, inPairs)
		heights := b.heights
		b.fireTraced(block, best)
		b.describeRest(inputs, best, outlook)
		b.describeSockets(inputs, outlook)
		for lane, probe := range best {
			if probe != 0 {
				b.describeTail(&inputs[lane], lane, probe, &heights)
			}
		}
	}
	b.work.lowerTo(0)
	return b.features
}

// heightAt reads the skyline that was measured last.
func (b *Batch) heightAt(x, lane int) int16 { return b.heights.at(x, lane) }

// at counts a wall as a full column.
func (s *Skyline) at(x, lane int) int16 {
	if uint(x) >= Columns {
		return Rows - 3
	}
	return int16(s[x][lane&(Lanes-1)])
}

// when is links if the condition holds, and else 0.
func when(condition bool, links int16) int16 {
	if !condition {
		links = 0
	}
	return links
}

func (b *Batch) describeProbe(in *Inputs, lane int, probe *job, best Probe, outlook *Outlook) {
	links, x := int16(probe.links), int(probe.column)
	bestX, _ := best.Cell()
	in[inProbes]++
	in[inProbeLinks] += links
	in[inSecondChain] = max(in[inSecondChain], when(x != bestX, links))
	// The upper block of a pack lands one above a column's top, and touches one higher.
	row := int16(probe.row) - min(outlook.Rows, 1)
	ready := when(min(uint16(row+1-b.heightAt(x-1, lane)), uint16(row+1-b.heightAt(x+1, lane))) <= 3, links)
	in[inReadyChain] = max(in[inReadyChain], ready)
	in[inFiringChain] = max(in[inFiringChain], ready*int16(outlook.Holds[0]>>(probe.digit&15)&1))
	for wait, holds := range outlook.Holds {
		in[inHoldsChain+wait] = max(in[inHoldsChain+wait], links*int16(holds>>(probe.digit&15)&1))
	}
}

func (b *Batch) describeSkyline(in *Inputs, lane int, best Probe, outlook *Outlook) {
	previous := b.heightAt(0, lane)
	var top, blocks, roughness, high int16
	lowest := previous
	for x := range Columns {
		height := b.heightAt(x, lane)
		top, lowest = max(top, height), min(lowest, height)
		blocks += height
		roughness += max(height-previous, previous-height)
		high += max(height-12, 0)
		previous = height
	}
	in[InTop], in[inLowest], in[inBlocks], in[inRoughness], in[inHighBlocks] = top, lowest, blocks, roughness, high
	if best == 0 {
		return
	}
	x, y := best.Cell()
	row, digit := int16(y), best.Digit()
	in[InChain], in[inTriggerRow] = int16(best.Links()), row
	open := 1
	if b.heightAt(x-1, lane) < b.heightAt(x+1, lane) {
		open = -1
	}
	in[inTriggerLift] = row - b.heightAt(x+open, lane)
	in[inTriggerCover] = b.heightAt(x, lane) - row
	in[inTriggerEdge] = int16(min(x, Columns-1-x))
	in[inTriggerFive] = when(digit == 5, 1)
	for i, dx := range [...]int{3, 2, -1, -2} {
		in[inNeighbours+i] = b.heightAt(x+dx*open, lane) - row
	}
	for wait, holds := range outlook.Holds {
		in[inHoldsTrigger+wait] = int16(holds >> (digit & 15) & 1)
	}
	in[inTriggerStock], in[inTriggerStock+1] = int16(outlook.Supply[3][digit-1]), int16(outlook.Supply[4][digit-1])
}

func (b *Batch) describePairs(block *Block, inputs []Inputs, at int) {
	block.clearMarks()
	for i, rows := range pairRanges {
		b.pairUp(block, rows[0], rows[1], &b.counts)
		for lane := range inputs {
			inputs[lane][at+2*i], inputs[lane][at+2*i+1] = int16(b.counts[0][lane]), int16(b.counts[1][lane])
		}
	}
}

// fire leaves in the work block what each field's best chain leaves behind.
// It shows the block before each link and after the last: the links so far, the
// lanes that have changed, which at first is all, and those with a link marked.
func (b *Batch) fire(block *Block, best []Probe, show func(links int, moved, going uint32)) {
	work := b.work
	work.lowerTo(block.height())
	b.ops.land(work, block.height(), block, &nothing)
	work.clearMarks()
	var lanes uint32
	for lane, probe := range best {
		if x, y := probe.Cell(); probe != 0 {
			work.rows[y+1].marks[lane] = 1 << x
			lanes |= 1 << lane
		}
	}
	show(0, allLanes, lanes)
	for links := 1; lanes != 0; links++ {
		moved := lanes
		b.ops.fall(work, work.height(), lanes)
		work.trim()
		lanes &= b.ops.match(work, work.height(), lanes)
		show(links, moved, lanes)
	}
}

var nothing Landing

func (b *Batch) describeRest(inputs []Inputs, best []Probe, outlook *Outlook) {
	work := b.work
	b.describePairs(work, inputs, inRestPairs)
	b.ops.skyline(work, work.height(), &b.heights)
	b.ops.census(work, work.height(), &b.census)
	for lane := range inputs {
		in := &inputs[lane]
		var top, blocks, digits int16
		for x := range Columns {
			height := b.heightAt(x, lane)
			top, blocks = max(top, height), blocks+height
		}
		var count [9]int16
		for d := range count {
			count[d] = int16(b.census[d][lane])
			digits += count[d]
		}
		in[inRestTop], in[inRestDigits], in[inGarbage], in[InPending] = top, digits, blocks-digits, outlook.Rows
		if x, _ := best[lane].Cell(); best[lane] != 0 {
			in[inRestAtTrigger] = b.heightAt(max(x-1, 0), lane) + b.heightAt(x, lane) + b.heightAt(min(x+1, Columns-1), lane)
			count[best[lane].Digit()-1]-- // the coming packs owe the chain its trigger
		}
		for i := range outlook.Supply {
			in[inSpare+i] = pairBound(&count, &outlook.Supply[i])
		}
	}
}

// pairBound is the most links that these digits can make, as each takes a pair.
func pairBound(have *[9]int16, supply *[9]uint8) int16 {
	return min(have[0]+int16(supply[0]), have[8]+int16(supply[8])) + min(have[1]+int16(supply[1]), have[7]+int16(supply[7])) +
		min(have[2]+int16(supply[2]), have[6]+int16(supply[6])) + min(have[3]+int16(supply[3]), have[5]+int16(supply[5])) +
		(have[4]+int16(supply[4]))>>1
}
