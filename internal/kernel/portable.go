package kernel

import "encoding/binary"

// The portable kernel works on four lanes at a time, in a uint64. It is also
// the specification of the assembly. Routines that take lanes may skip the
// lanes that are not named, and all work on the rows below top.

var portable = &Ops{
	Name:    "portable",
	match:   matchPortable,
	fall:    fallPortable,
	gather:  gatherPortable,
	land:    landPortable,
	pairUp:  pairUpPortable,
	skyline: skylinePortable,
}

const (
	eachLane  = 0x0001_0001_0001_0001
	signPlane = 3
	markPlane = 4
)

// partners returns where a row holds the partner of the cells with class
// planes a, b, c, whose partner must not have that sign.
//
// Callers shift whole words. The bit that crosses from the next lane lands
// outside the ten columns, where the other row is empty and matches nothing.
func partners(a, b, c, sign uint64, row *wordRow, w int) uint64 {
	return (sign ^ row[signPlane][w]) &^ ((a ^ row[0][w]) | (b ^ row[1][w]) | (c ^ row[2][w]))
}

func lanesOf(word uint64) (lanes [4]uint16) {
	var bytes [8]byte
	binary.NativeEndian.PutUint64(bytes[:], word)
	for i := range lanes {
		lanes[i] = binary.NativeEndian.Uint16(bytes[2*i:])
	}
	return lanes
}

// matchPortable marks the digits that touch their partner, and returns the
// lanes that have any.
func matchPortable(b *Block, top int, lanes uint32) (found uint32) {
	rows := b.rows[:top+1]
	for w := range wordsPerPlane {
		if lanes>>(4*w)&15 == 0 {
			continue
		}
		var marksBelow, all uint64
		below := rows[0].words()
		for y := 1; y < len(rows); y++ {
			row := rows[y].words()
			a, b, c := row[0][w], row[1][w], row[2][w]
			if a|b|c == 0 {
				break
			}
			sign := row[signPlane][w] | a&c
			down := partners(a, b, c, sign, below, w)
			downRight := partners(a<<1, b<<1, c<<1, sign<<1, below, w)
			a, b, c, sign = a>>1, b>>1, c>>1, sign>>1
			downLeft := partners(a, b, c, sign, below, w)
			across := partners(a, b, c, sign, row, w)
			below[markPlane][w] = marksBelow | down | downRight | downLeft
			marksBelow = down | across | (across|downLeft)<<1 | downRight>>1
			all |= marksBelow
			below = row
		}
		below[markPlane][w] = marksBelow
		for i, marks := range lanesOf(all) {
			found |= (uint32(marks) + 0xffff) >> 16 << (4*w + i)
		}
	}
	return found
}

// fallPortable removes the marked cells. Each pass closes the lowest hole of
// every column, and the marks end up empty.
func fallPortable(b *Block, top int, lanes uint32) {
	rows := b.rows[1 : top+2]
	for w := range wordsPerPlane {
		for first, left := 0, uint64(lanes>>(4*w)&15); left != 0; {
			for first < top && rows[first].words()[markPlane][w] == 0 {
				first++
			}
			row := rows[first].words()
			sinking := row[markPlane][w]
			left = 0
			for y := first + 1; y < len(rows); y++ {
				above := rows[y].words()
				row[0][w] ^= (row[0][w] ^ above[0][w]) & sinking
				row[1][w] ^= (row[1][w] ^ above[1][w]) & sinking
				row[2][w] ^= (row[2][w] ^ above[2][w]) & sinking
				row[3][w] ^= (row[3][w] ^ above[3][w]) & sinking
				holes := sinking & above[markPlane][w]
				row[markPlane][w] = holes
				left |= holes
				sinking |= above[markPlane][w]
				row = above
			}
		}
	}
}

// gatherPortable fills the named lanes from a group of eight lanes of another
// block. A pick is the byte shuffle that [pickOf] gives.
func gatherPortable(to *Block, top int, lanes uint32, from *Block, group int, picks *Plane) {
	toRows := to.rows[1 : top+1]
	fromRows := from.rows[1:][:len(toRows)]
	for lane := range eachBit(lanes) {
		source := (group*groupLanes + int(picks[lane]&0xff)>>1) & (Lanes - 1)
		for y := range toRows {
			to, from := &toRows[y].planes, &fromRows[y].planes
			to[0][lane], to[1][lane] = from[0][source], from[1][source]
			to[2][lane], to[3][lane] = from[2][source], from[3][source]
		}
	}
}

// landPortable copies a block, with the same cells landed on every field.
func landPortable(to *Block, top int, from *Block, cells *Landing) {
	var lower, upper [4]uint64
	for p := range lower {
		lower[p], upper[p] = uint64(cells[0][p])*eachLane, uint64(cells[1][p])*eachLane
	}
	for w := range wordsPerPlane {
		support, second := ^uint64(0), uint64(0)
		for y := 1; y <= top; y++ {
			to, from := to.rows[y].words(), from.rows[y].words()
			filled := from[0][w] | from[1][w] | from[2][w]
			first := support &^ filled
			for p := range lower {
				to[p][w] = from[p][w] | first&lower[p] | second&upper[p]
			}
			support, second = filled, first
		}
	}
}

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
		straight := lanesOf(pairTowards(rows, w, 0, 0, nearest, farthest))
		diagonal := lanesOf(pairTowards(rows, w, 1, 0, nearest, farthest) + pairTowards(rows, w, 0, 1, nearest, farthest))
		copy(counts[0][4*w:], straight[:])
		copy(counts[1][4*w:], diagonal[:])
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
			*(*[4]uint16)(heights[x][4*w:]) = lanesOf(sum & (31 * eachLane))
			*(*[4]uint16)(heights[x+5][4*w:]) = lanesOf(sum >> 5 & (31 * eachLane))
		}
	}
}
