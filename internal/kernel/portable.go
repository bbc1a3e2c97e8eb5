package kernel

import "golang.org/x/sys/cpu"

// The portable kernel works on four lanes at a time, in a uint64. It is also
// the specification of the assembly. Routines that take lanes may skip the
// lanes that are not named, and all work on the rows below top.

var portable = &Ops{
	Name:         "portable",
	match:        matchPortable,
	fall:         fallPortable,
	gather:       gatherPortable,
	land:         landPortable,
	landEach:     landEachPortable,
	pairUp:       pairUpPortable,
	skyline:      skylinePortable,
	census:       censusPortable,
	surround:     surroundPortable,
	markErasable: markErasablePortable,
	trace:        tracePortable,
	infer:        inferPortable,
	sight:        sightPortable,
	weighCues:    weighCuesPortable,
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

// setLanes returns a bit for each of a word's lanes that is not zero.
func setLanes(word uint64) uint32 {
	return uint32(laneIsSet(inLaneOrder(word)) * 0x1000_2000_4000_8000 >> 60)
}

// inLaneOrder puts a word's first lane in its lowest bits on any CPU.
func inLaneOrder(word uint64) uint64 {
	if cpu.IsBigEndian {
		return word>>48 | word>>16&0xffff_0000 | word&0xffff_0000<<16 | word<<48
	}
	return word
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
		found |= setLanes(all) << (4 * w)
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
		landWord(to, top, from, w, &lower, &upper)
	}
}

// landEachPortable is landPortable with cells of its own for each lane.
func landEachPortable(to *Block, top int, from *Block, cells *Landings) {
	var lower, upper [4]uint64
	for w := range wordsPerPlane {
		for p := range lower {
			lower[p], upper[p] = cells[0][p].words()[w], cells[1][p].words()[w]
		}
		landWord(to, top, from, w, &lower, &upper)
	}
}

func landWord(to *Block, top int, from *Block, w int, lower, upper *[4]uint64) {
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
