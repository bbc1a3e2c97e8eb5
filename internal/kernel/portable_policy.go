package kernel

import "unsafe"

// sightPortable adds two cues for each gap from lowest on: the columns whose
// lowest free cell is that many rows above a partner of the wanted digit, in
// the same column and in a neighbouring one. Gaps run from -3 to farthestGap.
func sightPortable(b *Block, top int, s *Sighting, lowest, gaps int, first *Plane) {
	cues := unsafe.Slice(first, 2*gaps)
	wanted := s.wanted.words()
	for w := range wordsPerPlane {
		support := wanted[markPlane][w]
		if support == 0 {
			continue
		}
		var found [farthestGap + Rows + 4]uint64
		for y := range top {
			found[farthestGap+y] = partners(wanted[0][w], wanted[1][w], wanted[2][w], wanted[signPlane][w], b.rows[y+1].words(), w)
		}
		for y := 0; support != 0; y++ {
			row := b.rows[y+1].words()
			free := support &^ (row[0][w] | row[1][w] | row[2][w])
			if support ^= free; free == 0 {
				continue
			}
			for gap := range gaps {
				partners := found[farthestGap+y-lowest-gap]
				cues[2*gap].words()[w] |= free & partners
				cues[2*gap+1].words()[w] |= free & (partners<<1 | partners>>1)
			}
		}
	}
}

// weighCuesPortable sums, for each column and level, the weights of the cues that are set there.
func weighCuesPortable(firstCue *Plane, count int, firstWeights *[2]int16, sums *CellRatings) {
	cues, weights := unsafe.Slice(firstCue, count), unsafe.Slice(firstWeights, count)
	// An offset keeps a lane from borrowing from the next, as weights are limited.
	const offset = 0x8000 * eachLane
	for w := range wordsPerPlane {
		var totals [2][Columns]uint64
		for i := range cues {
			cue := cues[i].words()[w]
			if cue == 0 {
				continue
			}
			lower, upper := uint64(weights[i][0]), uint64(weights[i][1])
			for x := range Columns {
				set := cue >> x & eachLane
				totals[0][x] += set * lower
				totals[1][x] += set * upper
			}
		}
		for level := range totals {
			for x, total := range totals[level] {
				sums[level][x].words()[w] = (total + offset) ^ offset
			}
		}
	}
}
