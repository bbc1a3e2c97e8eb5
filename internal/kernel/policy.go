package kernel

// Drops is the number of ways to drop a pack: four rotations at each position.
const Drops = 4 * Positions

// MaxPolicyWeight keeps the sum of a digit's cues within 16 bits.
const MaxPolicyWeight = 1<<15/CueCount - 1

// Policy rates a drop without simulating it, by a sum of weights.
type Policy struct {
	Cues  [CueCount][2]int16         `json:"cues"` // for a lower and an upper block
	Sites [SiteCount][Variants]int16 `json:"sites"`
}

// PolicySize is the number of a policy's weights.
const PolicySize = 2*CueCount + SiteCount*Variants

// Weight returns the weight of a term that [Sketch.Terms] lists.
func (p *Policy) Weight(term int) *int16 {
	if site := term - 2*CueCount; site >= 0 {
		return &p.Sites[site/Variants][site%Variants]
	}
	return &p.Cues[term/2][term%2]
}

// CellRatings is what one digit adds to a rating, as the lower or the upper block of each column.
type CellRatings [2]Skyline

// Sketch is what a policy sees of a block's fields and of the pack that comes next.
type Sketch struct {
	cues                 [4][CueCount]Plane // for each cell of the pack
	cells                [4]CellRatings
	heights, restHeights Skyline
	best                 []Probe
	pack                 [4]uint8
	rotations            [4]rotation
}

// Sketch calls visit for each block of fields, with the index of its first
// field and their number. The sketch is valid during the call.
func (b *Batch) Sketch(pack [4]uint8, visit func(sketch *Sketch, first, count int)) {
	if b.sketch == nil {
		b.sketch, b.sighting = new(Sketch), new(Sighting)
	}
	sketch, probes := b.sketch, b.ProbeErases()
	sketch.pack = pack
	rotationsOf(pack, &sketch.rotations)
	for i := range b.blocks {
		block, first := &b.blocks[i], i*Lanes
		sketch.best = probes[first:min(first+Lanes, b.size)]
		b.ops.skyline(block, block.height(), &sketch.heights)
		b.findCues(block, sketch.best, sketch)
		b.ops.skyline(b.work, b.work.height(), &sketch.restHeights)
		visit(sketch, first, len(sketch.best))
	}
	b.work.lowerTo(0)
}

// Rate writes the rating of each drop of a pack on each field.
func (b *Batch) Rate(pack [4]uint8, policy *Policy, ratings [][Drops]int32) {
	b.Sketch(pack, func(sketch *Sketch, first, count int) {
		for i := range sketch.cues {
			b.ops.weighCues(&sketch.cues[i][0], CueCount, &policy.Cues[0], &sketch.cells[i])
		}
		sketch.rateBlocks(ratings[first : first+count])
		for lane := range count {
			sketch.rateSites(lane, policy, &ratings[first+lane])
		}
	})
}

// rateBlocks starts each rating with what the pack's blocks are worth where they land.
func (s *Sketch) rateBlocks(ratings [][Drops]int32) {
	var none Plane
	for drop := range Drops {
		blocks := [4]*Plane{&none, &none, &none, &none}
		for i, block := range s.rotations[drop%4].blocks {
			blocks[i] = &s.cells[block.cell][block.level][drop/4+block.side]
		}
		a, b, c, d := blocks[0], blocks[1], blocks[2], blocks[3]
		for lane := range min(len(ratings), Lanes) {
			ratings[lane][drop] = int32(int16(a[lane])) + int32(int16(b[lane])) + int32(int16(c[lane])) + int32(int16(d[lane]))
		}
	}
}

func (s *Sketch) rateSites(lane int, policy *Policy, ratings *[Drops]int32) {
	var sites [Positions][siteKinds]uint16
	s.sites(lane, &sites)
	for x := range sites {
		site := &sites[x]
		var byShape [Variants]int16
		for _, row := range site[:siteEdge] {
			weights := &policy.Sites[row]
			byShape[0], byShape[1], byShape[2], byShape[3] = byShape[0]+weights[0], byShape[1]+weights[1], byShape[2]+weights[2], byShape[3]+weights[3]
		}
		edge, step, restStep := &policy.Sites[site[siteEdge]], &policy.Sites[site[siteStep]], &policy.Sites[site[siteRestStep]]
		for turns := range s.rotations {
			r := &s.rotations[turns]
			ratings[4*x+turns] += int32(byShape[r.shape%Variants] + edge[r.stacked%Variants] + step[r.across%Variants] + restStep[r.across%Variants])
		}
	}
}

// Terms lists, for each drop on a lane's field, the weights whose sum is its rating.
func (s *Sketch) Terms(lane int, terms *[Drops][]uint16) {
	var sites [Positions][siteKinds]uint16
	s.sites(lane, &sites)
	var cues [4][Columns][]uint16
	for cell := range cues {
		for cue := range s.cues[cell] {
			for x := range eachBit(uint32(s.cues[cell][cue][lane])) {
				cues[cell][x] = append(cues[cell][x], uint16(2*cue))
			}
		}
	}
	for drop := range terms {
		x, r, list := drop/4, &s.rotations[drop%4], terms[drop][:0]
		for kind, row := range sites[x] {
			list = append(list, 2*CueCount+row*Variants+uint16(r.variant(kind)))
		}
		for _, block := range r.blocks {
			for _, cue := range cues[block.cell][x+block.side] {
				list = append(list, cue+uint16(block.level))
			}
		}
		terms[drop] = list
	}
}
