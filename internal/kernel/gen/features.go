package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func (v isa) pairUp() {
	v.routine("pairUp", "func(b *Block, top, nearest, farthest int, counts *PairCounts)", func(offset int) {
		counts := pointer("counts", offset)
		v.move(v.pairTowards(0, offset), counts)
		diagonal := v.pairTowards(1, offset)
		build.VPADDW(v.pairTowards(-1, offset), diagonal, diagonal)
		v.move(diagonal, plane(counts, 1))
	})
}

// pairTowards pairs each free cell with the nearest free partner above it, dx
// columns across, and returns the number of pairs made.
func (v isa) pairTowards(dx, offset int) vec {
	count, row := v.zero(), bottomRow("b", offset)
	rowsLeft, nearest, gaps := integer("top"), integer("nearest"), integer("farthest")
	build.SUBQ(nearest, rowsLeft)
	build.SUBQ(nearest, gaps)
	build.INCQ(gaps)
	build.IMUL3Q(operand.U32(rowBytes), nearest, nearest)
	eachRow(rowsLeft, func() {
		lower := v.seeker(row)
		for p := range lower {
			lower[p] = v.shift(lower[p], dx)
		}
		takenBefore := v.load(plane(row, marksPlane))
		taken := v.shift(takenBefore, dx)
		upper, reach := mem{Base: build.GP64()}, build.GP64()
		build.LEAQ(row.Idx(nearest, 1), upper.Base)
		build.MOVQ(rowsLeft, reach)
		build.CMPQ(gaps, reach)
		build.CMOVQLT(gaps, reach)
		eachRow(reach, func() {
			takenAbove := v.load(plane(upper, marksPlane))
			made := v.norAndIn(v.partners(lower, upper), taken, takenAbove)
			v.move(v.orIn(takenAbove, made), plane(upper, marksPlane))
			v.orIn(taken, made)
		}, upper)
		made := v.notAnd(takenBefore, v.shift(taken, -dx))
		v.move(v.or(takenBefore, made), plane(row, marksPlane))
		build.VPADDW(v.popcount(made), count, count)
	}, row)
	return count
}

func (v isa) skyline() {
	v.routine("skyline", "func(b *Block, top int, heights *Skyline)", func(offset int) {
		// Sum x holds the heights of columns x and x+5, in five bits each.
		row, twoColumns := bottomRow("b", offset), v.splat(1|1<<5)
		sums := [5]vec{v.zero(), v.zero(), v.zero(), v.zero(), v.zero()}
		eachRow(integer("top"), func() {
			filled := v.occupied(row)
			for x, sum := range sums {
				build.VPADDW(v.and(twoColumns, v.shift(filled, -x)), sum, sum)
			}
		}, row)
		heights, fiveBits := pointer("heights", offset), v.splat(31)
		for x, sum := range sums {
			v.move(v.and(sum, fiveBits), plane(heights, x))
			v.move(v.shift(sum, -5), plane(heights, x+5))
		}
	})
}

// codeOfDigit gives a digit's class and sign, a bit for each plane.
func codeOfDigit(digit int) int {
	if digit > 5 {
		return 1<<signPlane | (10 - digit)
	}
	return digit
}

// digit returns where the planes hold that digit.
func (v isa) digit(digit int, planes [4]vec) vec {
	code := codeOfDigit(digit)
	first := bits.TrailingZeros(uint(code))
	found := planes[first]
	for p, plane := range planes {
		switch {
		case p == first:
		case code>>p&1 != 0:
			found = v.and(plane, found)
		default:
			found = v.notAnd(plane, found)
		}
	}
	return found
}

func (v isa) planes(row mem) (planes [4]vec) {
	for p := range planes {
		planes[p] = v.load(plane(row, p))
	}
	return planes
}

func (v isa) census() {
	v.routine("census", "func(b *Block, top int, counts *Census)", func(offset int) {
		counts := pointer("counts", offset)
		for first := 1; first <= 9; first += 3 { // three sums at a time fit the registers
			row, sums := bottomRow("b", offset), [3]vec{v.zero(), v.zero(), v.zero()}
			eachRow(integer("top"), func() {
				planes := v.planes(row)
				for i, sum := range sums {
					build.VPADDW(v.popcount(v.digit(first+i, planes)), sum, sum)
				}
			}, row)
			for i, sum := range sums {
				v.move(sum, plane(counts, first+i-1))
			}
		}
	})
}
