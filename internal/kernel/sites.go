package kernel

// Positions is the number of places for a pack.
const Positions = Columns - 1

// A site is one aspect of the two columns that a pack lands on, as a row of
// weights. Stored weights depend on this list.
const (
	siteSlope    = iota // the steps from the column before to the one after
	siteTop             // their height, and how far that is below the highest column
	siteUsed            // the blocks that the best chain takes from each
	siteLift            // their distance from the trigger, and its height over its neighbours
	siteCover           // the same distance, and their height over the trigger
	siteLinks           // the links of the best chain
	siteEdge            // the position
	siteStep            // the step between them
	siteRestStep        // the same, once the best chain has fired
	siteKinds
)

// Where each kind's rows begin.
const (
	slopeRows    = 0
	topRows      = slopeRows + 5*7*5
	usedRows     = topRows + 18*3
	liftRows     = usedRows + 5*5
	coverRows    = liftRows + 8*5*5
	linksRows    = coverRows + 8*8
	edgeRows     = linksRows + 20
	stepRows     = edgeRows + Positions
	restStepRows = stepRows + 11
	// SiteCount is the number of rows.
	SiteCount = restStepRows + 11
)

// Variants is the number of weights in a row. A rotation picks one by its shape,
// or for the last three kinds by how the pack's own partners lie.
const Variants = 4

// bucket numbers a value from 0, within limits.
func bucket(value, least, most int) int { return max(least, min(value, most)) - least }

// sites lists the row of each kind, for each position in a lane's field.
func (s *Sketch) sites(lane int, rows *[Positions][siteKinds]uint16) {
	lane &= Lanes - 1
	var heights, rest [Columns + 2]int // with the walls
	heights[0], heights[Columns+1] = Rows, Rows
	top := 0
	for x := range Columns {
		heights[x+1], rest[x+1] = int(s.heights[x][lane]), int(s.restHeights[x][lane])
		top = max(top, heights[x+1])
	}
	column, row := s.best[lane].Cell()
	if s.best[lane] == 0 {
		column, row = 0, 0
	}
	lifts := bucket(row-heights[column], -1, 3)*5 + bucket(row-heights[column+2], -1, 3)
	links := uint16(linksRows + bucket(s.best[lane].Links(), 0, 19))
	for x := range rows {
		left, right := heights[x+1], heights[x+2]
		higher, distance := max(left, right), bucket(x-column, -4, 3)
		site := &rows[x]
		site[siteSlope] = uint16(slopeRows + (bucket(left-heights[x], -2, 2)*7+bucket(right-left, -3, 3))*5 + bucket(heights[x+3]-right, -2, 2))
		site[siteTop] = uint16(topRows + min(higher, 17)*3 + min(top-higher, 2))
		site[siteUsed] = uint16(usedRows + min(left-rest[x+1], 4)*5 + min(right-rest[x+2], 4))
		site[siteLift] = uint16(liftRows + distance*25 + lifts)
		site[siteCover] = uint16(coverRows + distance*8 + bucket(higher-row, -3, 4))
		site[siteLinks] = links
		site[siteEdge] = uint16(edgeRows + x)
		site[siteStep] = uint16(stepRows + bucket(right-left, -5, 5))
		site[siteRestStep] = uint16(restStepRows + bucket(rest[x+2]-rest[x+1], -5, 5))
	}
}

// rotation is how a turned pack lands.
type rotation struct {
	blocks  []packBlock
	shape   uint8 // which of its columns have one block
	stacked uint8 // 1 if partners share a column
	across  uint8 // 0 unless partners lie across the two, else 2 plus their rise to the right
}

func (r *rotation) variant(kind int) uint8 {
	switch {
	case kind < siteEdge:
		return r.shape
	case kind == siteEdge:
		return r.stacked
	}
	return r.across
}

// packBlock is one of a pack's cells, in its left or right column, lower or upper.
type packBlock struct{ cell, side, level int }

// rotationsOf turns a pack (top left, top right, bottom left, bottom right) clockwise.
func rotationsOf(pack [4]uint8, rotations *[4]rotation) {
	order := [4]int{0, 1, 2, 3}
	for i := range rotations {
		r := &rotations[i]
		r.blocks = r.blocks[:0]
		var sizes [2]int
		for side := range sizes {
			for _, cell := range [2]int{order[2+side], order[side]} {
				if pack[cell] != 0 {
					r.blocks = append(r.blocks, packBlock{cell, side, sizes[side]})
					sizes[side]++
				}
			}
		}
		r.shape = uint8(sizes[0]&1 + sizes[1]&1*2)
		r.stacked, r.across = r.ownPairs(pack)
		order = [4]int{order[2], order[0], order[3], order[1]}
	}
}

func (r *rotation) ownPairs(pack [4]uint8) (stacked, across uint8) {
	for i, right := range r.blocks {
		for _, left := range r.blocks[:i] {
			switch {
			case pack[left.cell]+pack[right.cell] != 10:
			case left.side == right.side:
				stacked = 1
			default:
				across = uint8(2 + right.level - left.level)
			}
		}
	}
	return stacked, across
}
