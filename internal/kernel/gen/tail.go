package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The layout of a Trace in planes, as in the kernel's tail.go.
const (
	touchingPlanes = 0
	touchedPlanes  = 18
	columnsPlane   = 36
	lowestPlane    = 37
	reachPlanes    = 38
)

func (v isa) trace() {
	v.routine("trace", "func(b *Block, top int, lanes uint32, t *Trace)", func(offset int) {
		v.ifAnyLane(offset, func() {
			going := v.noteLink(offset)
			for first := 1; first <= 9; first += 3 { // three digits at a time fit the registers
				v.noteTouches(offset, first, going)
			}
		})
	})
}

// belowZero is all ones in the lanes where a - b is negative.
func (v isa) belowZero(a, b vec) vec {
	r := v.fresh()
	build.VPSUBW(b, a, r)
	build.VPSRAW(operand.U8(15), r, r)
	return r
}

// noteLink keeps the place of the marked link, writes each row's reach, and
// returns the lanes that have a link.
func (v isa) noteLink(offset int) (going vec) {
	t, row, reach := pointer("t", offset), bottomRow("b", offset), pointer("t", reachPlanes*planeBytes+offset)
	marked, lowest, one, here := v.zero(), v.zero(), v.splat(1), v.occupied(row)
	below := [3]vec{v.splat(1<<columns - 1), v.splat(1<<columns - 1), v.splat(1<<columns - 1)}
	eachRow(integer("top"), func() {
		build.VPSUBW(v.belowZero(v.orIn(marked, plane(row, marksPlane)), one), lowest, lowest)
		above := v.occupied(row.Offset(rowBytes))
		v.move(v.notAnd(above, below[1]), plane(reach, 0))
		v.move(v.notAnd(here, below[2]), plane(reach, 1))
		v.move(below[1], below[2])
		v.move(below[0], below[1])
		v.move(here, below[0])
		v.move(above, here)
	}, row, reach)
	going = v.belowZero(v.zero(), marked)
	v.move(v.takeIn(v.load(plane(t, columnsPlane)), going, marked), plane(t, columnsPlane))
	v.move(v.takeIn(v.load(plane(t, lowestPlane)), going, lowest), plane(t, lowestPlane))
	return going
}

func (v isa) noteTouches(offset, firstDigit int, going vec) {
	t, row, reach := pointer("t", offset), bottomRow("b", offset), pointer("t", reachPlanes*planeBytes+offset)
	touching := [6]vec{v.zero(), v.zero(), v.zero(), v.zero(), v.zero(), v.zero()}
	eachRow(integer("top"), func() {
		planes := v.planes(row)
		for i := range len(touching) / 2 {
			partners := v.digit(10-firstDigit-i, planes)
			v.orOrIn(partners, v.shift(partners, 1), v.shift(partners, -1))
			v.orAndIn(touching[2*i], partners, plane(reach, 0))
			v.orAndIn(touching[2*i+1], partners, plane(reach, 1))
		}
	}, row, reach)
	for i, found := range touching {
		at := 2*(firstDigit-1) + i
		v.move(found, plane(t, touchingPlanes+at))
		v.move(v.orAndIn(v.load(plane(t, touchedPlanes+at)), found, going), plane(t, touchedPlanes+at))
	}
}
