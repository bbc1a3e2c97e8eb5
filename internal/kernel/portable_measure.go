package kernel

// pairUpPortable pairs unmarked cells greedily with partners that lie nearest
// to farthest rows higher, marks both, and counts the pairs. It needs
// 0 < nearest < top and nearest <= farthest.
func pairUpPortable(b *Block, top, nearest, farthest int, counts *PairCounts) {
	for w := range wordsPerPlane {
		rows := b.rows[1 : top+1]
		for len(rows) > nearest {
			if row := rows[len(rows)-1].words(); row[0][w]|row[1][w]|row[2][w] != 0 {
				break
			}
			rows = rows[:len(rows)-1]
		}
		counts[0].words()[w] = pairTowards(rows, w, 0, 0, nearest, farthest)
		counts[1].words()[w] = pairTowards(rows, w, 1, 0, nearest, farthest) + pairTowards(rows, w, 0, 1, nearest, farthest)
	}
}

func pairTowards(rows []blockRow, w int, right, left uint, nearest, farthest int) (count uint64) {
	w, right, left = w&(wordsPerPlane-1), right&1, left&1
	for y := range len(rows) - nearest {
		row := rows[y].words()
		a, b, c := row[0][w]<<right>>left, row[1][w]<<right>>left, row[2][w]<<right>>left
		sign := row[signPlane][w]<<right>>left | a&c
		taken := row[markPlane][w] << right >> left
		higher := rows[y+nearest : min(y+farthest+1, len(rows))]
		for i := range higher {
			upper := higher[i].words()
			made := partners(a, b, c, sign, upper, w) &^ (taken | upper[markPlane][w])
			upper[markPlane][w] |= made
			taken |= made
		}
		made := taken << left >> right &^ row[markPlane][w]
		row[markPlane][w] |= made
		count += lanePopcount(made)
	}
	return count
}

func lanePopcount(x uint64) uint64 {
	x -= x >> 1 & (0x5555 * eachLane)
	x = x&(0x3333*eachLane) + x>>2&(0x3333*eachLane)
	x = (x + x>>4) & (0x0f0f * eachLane)
	return (x + x>>8) & (0x1f * eachLane)
}

// skylinePortable measures every column.
func skylinePortable(b *Block, top int, heights *Skyline) {
	const twoColumns = (1 | 1<<5) * eachLane
	for w := range wordsPerPlane {
		var sums [5]uint64 // the heights of columns x and x+5, in five bits each
		for y := 1; y <= top; y++ {
			row := b.rows[y].words()
			filled := row[0][w] | row[1][w] | row[2][w]
			sums[0] += filled & twoColumns
			sums[1] += filled >> 1 & twoColumns
			sums[2] += filled >> 2 & twoColumns
			sums[3] += filled >> 3 & twoColumns
			sums[4] += filled >> 4 & twoColumns
		}
		for x, sum := range sums {
			heights[x].words()[w] = sum & (31 * eachLane)
			heights[x+5].words()[w] = sum >> 5 & (31 * eachLane)
		}
	}
}

// holding returns where planes hold the cell, in the columns of within.
func holding(cell uint8, planes *[4]uint64, within uint64) uint64 {
	code := uint64(codeOfCell[cell&15])
	return within & (planes[0] ^ (code&1 - 1)) & (planes[1] ^ (code>>1&1 - 1)) &
		(planes[2] ^ (code>>2&1 - 1)) & (planes[3] ^ (code>>3 - 1))
}

// censusPortable counts each digit.
func censusPortable(b *Block, top int, counts *Census) {
	for w := range wordsPerPlane {
		var sums [len(counts)]uint64
		for y := 1; y <= top; y++ {
			row := b.rows[y].words()
			planes := [4]uint64{row[0][w], row[1][w], row[2][w], row[3][w]}
			if planes[0]|planes[1]|planes[2] == 0 {
				break
			}
			for i := range sums {
				sums[i] += lanePopcount(holding(uint8(i+1), &planes, rowMask*eachLane))
			}
		}
		for i, sum := range sums {
			counts[i].words()[w] = sum
		}
	}
}

// surroundPortable looks around the cell of a column that is in around.Row.
func surroundPortable(b *Block, _, column int, around *Surroundings) {
	var window [4]Plane // three columns of four rows; the fourth tells what is covered
	shift := uint(column) & 15
	for lane, y := range around.Row {
		const threeColumns = 7 * everyPlane
		rows := (*[4]blockRow)(b.rows[min(y, Rows+1):])
		cells := rows[0].of(lane)<<1>>shift&threeColumns | rows[1].of(lane)<<1>>shift&threeColumns<<3 |
			rows[2].of(lane)<<1>>shift&threeColumns<<6 | rows[3].of(lane)<<1>>shift&threeColumns<<9
		window[0][lane], window[1][lane] = uint16(cells), uint16(cells>>16)
		window[2][lane], window[3][lane] = uint16(cells>>32), uint16(cells>>48)
	}
	for w := range wordsPerPlane {
		planes := [4]uint64{window[0].words()[w], window[1].words()[w], window[2].words()[w], window[3].words()[w]}
		filled := planes[0] | planes[1] | planes[2]
		var touching, falling uint64
		for digit := uint8(1); digit <= 9; digit++ {
			same := holding(10-digit, &planes, windowMask*eachLane)
			around.Partners[digit-1].words()[w] = same
			touching |= laneIsSet(same) << digit
			falling |= laneIsSet(same<<3&filled&^same) << digit
		}
		around.Touching.words()[w], around.Falling.words()[w] = touching, falling
	}
}

// laneIsSet turns each lane that is not zero into 1. Lanes must be under 1<<15.
func laneIsSet(x uint64) uint64 { return (x + 0x7fff*eachLane) >> 15 & eachLane }

// markErasablePortable marks the covered digits with an empty cell at an upper
// corner whose loss would bring a pair together. The cells above such a digit
// sink by one, so the pair is either the two cells around it, or one of those
// above it and a partner two rows lower in the next column.
func markErasablePortable(b *Block, top int) {
	for w := range wordsPerPlane {
		var sinkingPairs uint64
		for y := top; y >= 1; y-- {
			above, row, below := b.rows[y+1].words(), b.rows[y].words(), b.rows[y-1].words()
			a, b, c := above[0][w], above[1][w], above[2][w]
			sign := above[signPlane][w] | a&c
			sinkingPairs |= partners(a<<1, b<<1, c<<1, sign<<1, below, w)>>1 | partners(a>>1, b>>1, c>>1, sign>>1, below, w)<<1
			cover := a | b | c
			open := rowMask * eachLane &^ cover
			reachable := cover & (open<<1 | open>>1) &^ (row[1][w] & row[2][w])
			row[markPlane][w] = reachable & (sinkingPairs | partners(a, b, c, sign, below, w))
		}
	}
}
