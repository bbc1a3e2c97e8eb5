package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The layout of a Sighting, as in the kernel's cues.go.
const (
	farthestGap   = 8
	partnersPlane = 0
	besidePlane   = 1
	surfacePlane  = 2
	columns       = 10
)

func (v isa) sight() {
	v.routine("sight", "func(b *Block, top int, s *Sighting, lowest, gaps int, cues *Plane)", func(offset int) {
		const firstRow = rowBytes + farthestGap*rowBytes
		v.markSights(bottomRow("b", offset), pointer("s", firstRow+offset), pointer("s", offset))

		cues, gap := pointer("cues", offset), integer("lowest")
		build.IMUL3Q(operand.U32(rowBytes), gap, gap)
		eachRow(integer("gaps"), func() {
			surface, below, rows := pointer("s", firstRow+offset), pointer("s", firstRow+offset), integer("top")
			build.SUBQ(gap, below.Base)
			build.INCQ(rows)
			under, beside := v.load(cues), v.load(plane(cues, 1))
			eachRow(rows, func() {
				free := v.load(plane(surface, surfacePlane))
				v.orAndIn(under, free, plane(below, partnersPlane))
				v.orAndIn(beside, free, plane(below, besidePlane))
			}, surface, below)
			v.move(under, cues)
			v.move(beside, plane(cues, 1))
			build.ADDQ(operand.U32(2*planeBytes), cues.Base)
			build.ADDQ(operand.U32(rowBytes), gap)
		})
	})
}

// markSights writes each row's partners, the cells beside them, and its lowest free cells.
func (v isa) markSights(row, marks, wanted mem) {
	digit := seeker(v.planes(wanted))
	support, rows := v.load(plane(wanted, marksPlane)), integer("top")
	build.ADDQ(operand.U8(4), rows)
	eachRow(rows, func() {
		found, filled := v.partners(digit, row), v.occupied(row)
		v.move(found, plane(marks, partnersPlane))
		v.move(v.or(v.shift(found, 1), v.shift(found, -1)), plane(marks, besidePlane))
		v.move(v.notAnd(filled, support), plane(marks, surfacePlane))
		v.move(v.and(support, filled), support)
	}, row, marks)
}

func (v isa) weighCues() {
	v.routine("weighCues", "func(cues *Plane, count int, weights *[2]int16, sums *CellRatings)", func(offset int) {
		const atOnce = 5 // columns whose sums fit the registers
		for first := 0; first < columns; first += atOnce {
			cues, weights := pointer("cues", offset), pointer("weights", 0)
			var sums [2][atOnce]vec
			for x := range atOnce {
				sums[0][x], sums[1][x] = v.zero(), v.zero()
			}
			eachRow(integer("count"), func() {
				levels, cue := [2]vec{v.fresh(), v.fresh()}, v.load(cues)
				build.VPBROADCASTW(weights, levels[0])
				build.VPBROADCASTW(weights.Offset(2), levels[1])
				for x := range atOnce {
					set := v.shift(cue, 15-first-x)
					build.VPSRAW(operand.U8(15), set, set)
					for level, weight := range levels {
						build.VPADDW(v.and(set, weight), sums[level][x], sums[level][x])
					}
				}
				build.ADDQ(operand.U8(planeBytes), cues.Base)
				build.ADDQ(operand.U8(4), weights.Base)
			})
			out := pointer("sums", offset)
			for level := range sums {
				for x, sum := range sums[level] {
					v.move(sum, plane(out, level*columns+first+x))
				}
			}
		}
	})
}
