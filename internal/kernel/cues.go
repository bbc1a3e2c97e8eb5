package kernel

// A cue is a set of columns: those in which a dropped digit would come to rest
// a certain gap above one of its partners. Each gap has two, for a partner in
// the same column and for one beside it. Stored weights depend on these spans.
type span struct{ first, lowest, gaps int }

const (
	farthestGap = 8
	// CueCount is the number of cues of one digit.
	CueCount = 2 * (12 + 4 + 10 + 8)
)

var (
	fieldCues   = span{0, -3, 12}                 // partners in the field as it stands
	passingCues = span{fieldCues.end(), -2, 4}    // those that the digit would touch during the best chain
	restCues    = span{passingCues.end(), -3, 10} // those in what that chain leaves behind
	triggerCues = span{restCues.end(), -1, 8}     // the chain's trigger, if it is a partner
)

func (s span) end() int { return s.first + 2*s.gaps }

// Sighting is the question to the sight routine, and its working memory.
type Sighting struct {
	// wanted is a digit as a seeker of partners, and in the marks the columns to look at.
	wanted blockRow
	_      [farthestGap + Rows + 4]blockRow // the assembly needs the rows below row 0 to stay empty
}

func (s *Sighting) seek(digit uint8) {
	code := uint64(codeOfCell[digit])
	code |= (code & (code >> 2) & 1) << signPlane
	for p := range s.wanted.planes {
		for w := range wordsPerPlane {
			s.wanted.planes[p].words()[w] = -(code >> p & 1)
		}
	}
}

func (s *Sighting) lookIn(lanes uint32) {
	for lane := range s.wanted.marks {
		s.wanted.marks[lane] = uint16(lanes>>lane&1) * rowMask
	}
}

func isDigit(cell uint8) bool { return cell >= 1 && cell <= 9 }

// sight adds a span's cues for each of the pack's digits, in those lanes.
func (b *Batch) sight(block *Block, lanes uint32, cues span, sketch *Sketch) {
	b.sighting.lookIn(lanes)
	for i, cell := range sketch.pack {
		if isDigit(cell) {
			b.sighting.seek(cell)
			b.ops.sight(block, block.height(), b.sighting, cues.lowest, cues.gaps, &sketch.cues[i][cues.first])
		}
	}
}

// findCues fills in the cues of a block, and leaves in the work block what each
// field's best chain leaves behind.
func (b *Batch) findCues(block *Block, best []Probe, sketch *Sketch) {
	clear(sketch.cues[:])
	b.sight(block, allLanes, fieldCues, sketch)
	b.fire(block, best, func(links int, _, going uint32) {
		if links > 0 && going != 0 {
			b.sight(b.work, going, passingCues, sketch)
		}
	})
	b.sight(b.work, allLanes, restCues, sketch)
	for lane, probe := range best {
		for i, cell := range sketch.pack {
			if probe != 0 && cell == probe.Digit() {
				sketch.sightTrigger(&sketch.cues[i], lane, probe)
			}
		}
	}
}

func (s *Sketch) sightTrigger(cues *[CueCount]Plane, lane int, trigger Probe) {
	column, row := trigger.Cell()
	for x := max(column-1, 0); x <= min(column+1, Columns-1); x++ {
		if gap := int(s.heights[x][lane]) - row - triggerCues.lowest; gap >= 0 && gap < triggerCues.gaps {
			cues[triggerCues.first+2*gap+(x^column)&1][lane] |= 1 << x
		}
	}
}
