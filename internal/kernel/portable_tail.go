package kernel

// tracePortable finds where each digit would touch a partner. In the lanes that
// have a link marked, it also remembers that, and where the link is.
func tracePortable(b *Block, top int, lanes uint32, t *Trace) {
	for w := range wordsPerPlane {
		if lanes>>(4*w)&15 == 0 {
			continue
		}
		var touching [9][2]uint64
		var marked, lowest uint64
		below := [3]uint64{rowMask * eachLane, rowMask * eachLane, rowMask * eachLane}
		for y := 1; y <= top; y++ {
			row, above := b.rows[y].words(), b.rows[y+1].words()
			planes := [4]uint64{row[0][w], row[1][w], row[2][w], row[3][w]}
			filled := planes[0] | planes[1] | planes[2]
			if filled == 0 {
				break
			}
			marked |= row[markPlane][w]
			lowest += laneIsSet(marked) ^ eachLane
			lower, upper := below[1]&^(above[0][w]|above[1][w]|above[2][w]), below[2]&^filled
			for i := range touching {
				partners := holding(uint8(9-i), &planes, filled)
				partners |= partners<<1 | partners>>1
				touching[i][0] |= partners & lower
				touching[i][1] |= partners & upper
			}
			below = [3]uint64{filled, below[0], below[1]}
		}
		going := laneIsSet(marked) * 0xffff
		t.columns.words()[w] = t.columns.words()[w]&^going | marked
		t.lowest.words()[w] = t.lowest.words()[w]&^going | lowest&going
		for i := range touching {
			for level, found := range touching[i] {
				t.touching[i][level].words()[w] = found
				t.touched[i][level].words()[w] |= found & going
			}
		}
	}
}
