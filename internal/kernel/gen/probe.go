package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The planes of Surroundings after Row and the nine Partners.
const (
	touchingPlane = 10
	fallingPlane  = 11
)

func (v isa) surround() {
	v.routine("surround", "func(b *Block, top, column int, around *Surroundings)", func(offset int) {
		around := pointer("around", offset)
		window := v.window(offset, v.load(around))
		filled := v.orOrIn(v.load(window[0]), window[1], window[2])
		threeRows, one, touching, falling := v.splat(1<<9-1), v.splat(1), v.zero(), v.zero()
		noteIn := func(digits, cells vec, digit int) {
			build.VPMINUW(one, cells, cells)
			v.orIn(digits, v.shift(cells, digit))
		}
		for digit := 1; digit <= 9; digit++ {
			same := v.and(threeRows, v.digit(10-digit, window))
			v.move(same, plane(around, digit))
			noteIn(falling, v.notAnd(same, v.and(v.shift(same, 3), filled)), digit)
			noteIn(touching, same, digit)
		}
		v.move(touching, plane(around, touchingPlane))
		v.move(falling, plane(around, fallingPlane))
	})
}

// window cuts three columns out of each row from the one below wanted upward,
// and packs them three bits a row. Multiplications stand in for the shifts by
// lane that AVX2 lacks.
func (v isa) window(offset int, wanted vec) [4]vec {
	count, toTop, column := build.XMM(), v.splat(1<<14), integer("column")
	build.VMOVQ(column, count)
	build.VPSRLW(count, toTop, toTop)

	one, place := v.splat(1), v.zero()
	// advance moves place up three bits, and starts it in the lanes whose window begins here.
	advance := func() {
		waiting := v.fresh()
		build.VPMINUW(one, wanted, waiting)
		build.VPSLLW(operand.U8(3), place, place)
		v.orXorIn(place, waiting, one)
		build.VPSUBW(one, wanted, wanted)
	}
	advance() // the floor
	row, window := bottomRow("b", offset), [4]vec{v.zero(), v.zero(), v.zero(), v.zero()}
	eachRow(integer("top"), func() {
		advance()
		for p := range window {
			cells := v.fresh()
			build.VPMULLW(plane(row, p), toTop, cells)
			build.VPSRLW(operand.U8(13), cells, cells)
			build.VPMULLW(place, cells, cells)
			v.orIn(window[p], cells)
		}
	}, row)
	return window
}

func (v isa) markErasable() {
	v.routine("markErasable", "func(b *Block, top int)", func(offset int) {
		row, toTop := pointer("b", offset), integer("top")
		build.IMUL3Q(operand.U32(rowBytes), toTop, toTop)
		build.ADDQ(toTop, row.Base)
		above, below := row.Offset(rowBytes), row.Offset(-rowBytes)
		columns, sinkingPairs := v.splat(1<<10-1), v.zero()
		eachRow(integer("top"), func() {
			upper := v.seeker(above)
			for _, dx := range []int{1, -1} {
				var beside seeker
				for p := range beside {
					beside[p] = v.shift(upper[p], dx)
				}
				v.orIn(sinkingPairs, v.shift(v.partners(beside, below), -dx))
			}
			pairs := v.orIn(v.partners(upper, below), sinkingPairs)
			cover := v.orOrIn(upper[0], upper[1], upper[2])
			open := v.notAnd(cover, columns)
			reachable := v.and(cover, v.or(v.shift(open, 1), v.shift(open, -1)))
			garbage := v.and(v.load(plane(row, 1)), plane(row, 2))
			v.move(v.notAnd(garbage, v.and(reachable, pairs)), plane(row, marksPlane))
			build.SUBQ(operand.U32(rowBytes), row.Base)
		})
	})
}
