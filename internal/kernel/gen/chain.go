package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// seeker is a row that looks for partners: its class planes, then the sign
// that a partner must not have.
type seeker [4]vec

func (v isa) seeker(row mem) seeker {
	s := seeker{v.load(plane(row, 0)), v.load(plane(row, 1)), v.load(plane(row, 2)), v.load(plane(row, signPlane))}
	v.orAndIn(s[signPlane], s[0], s[2])
	return s
}

// partners returns the columns in which the row holds the seeker's partner.
func (v isa) partners(s seeker, row mem) vec {
	differ := v.xor(s[0], plane(row, 0))
	v.orXorIn(differ, s[1], plane(row, 1))
	v.orXorIn(differ, s[2], plane(row, 2))
	return v.notAndXorIn(differ, s[signPlane], plane(row, signPlane))
}

func (v isa) match() {
	v.declare("match", "func(b *Block, top int, lanes uint32) uint32")
	found := build.GP32()
	build.XORL(found, found)
	v.eachVector(func(offset int) {
		v.ifAnyLane(offset, func() {
			bits := v.setLanes(v.markPairs(bottomRow("b", offset)))
			build.SHLL(operand.U8(offset/2), bits)
			build.ORL(bits, found)
		})
	})
	build.Store(found, build.ReturnIndex(0))
	finish()
}

// markPairs writes the marks of every row, and returns their union.
func (v isa) markPairs(row mem) vec {
	below := row.Offset(-rowBytes)
	right := seeker{v.zero(), v.zero(), v.zero(), v.zero()} // each cell's right neighbour
	marksBelow, all := v.zero(), v.zero()
	eachRow(integer("top"), func() {
		downRight := v.partners(right, row)
		here := v.seeker(row)
		down := v.partners(here, below)
		for p := range right {
			build.VPSRLW(operand.U8(1), here[p], right[p])
		}
		across := v.partners(right, row)
		upRight := v.partners(right, below)

		v.orOrIn(marksBelow, down, upRight)
		v.move(v.orIn(marksBelow, v.shift(downRight, 1)), plane(below, marksPlane))
		build.VPSLLW(operand.U8(1), v.or(across, upRight), marksBelow)
		v.orOrIn(marksBelow, down, downRight)
		v.orIn(all, v.orIn(marksBelow, across))
	}, row)
	v.move(marksBelow, plane(below, marksPlane))
	return all
}

func (v isa) fall() {
	v.routine("fall", "func(b *Block, top int, lanes uint32)", func(offset int) {
		v.ifAnyLane(offset, func() {
			pass := newLabel("pass")
			place(pass)
			row := bottomRow("b", offset)
			above := row.Offset(rowBytes)
			sinking, left := v.load(plane(row, marksPlane)), v.zero()
			eachRow(integer("top"), func() {
				for p := range marksPlane {
					v.move(v.takeIn(v.load(plane(row, p)), sinking, plane(above, p)), plane(row, p))
				}
				holesAbove := v.load(plane(above, marksPlane))
				holes := v.and(sinking, holesAbove)
				v.move(holes, plane(row, marksPlane))
				v.orIn(left, holes)
				v.orIn(sinking, holesAbove)
			}, row)
			if v.wide {
				bits := v.setLanes(left)
				build.TESTL(bits, bits)
			} else {
				build.VPTEST(left, left)
			}
			build.JNZ(pass)
		})
	})
}

func (v isa) gather() {
	v.routine("gather", "func(to *Block, top int, lanes uint32, from *Block, group int, picks *Plane)", func(offset int) {
		v.ifAnyLane(offset, func() {
			to, from, group := bottomRow("to", offset), bottomRow("from", 0), integer("group")
			build.SHLQ(operand.U8(4), group)
			build.ADDQ(group, from.Base)
			picks, keep := v.load(pointer("picks", offset)), v.fresh()
			build.VPSRAW(operand.U8(15), picks, keep)
			eachRow(integer("top"), func() {
				for p := range marksPlane {
					picked := v.splat128(plane(from, p))
					build.VPSHUFB(picks, picked, picked)
					v.move(v.orAndIn(picked, keep, plane(to, p)), plane(to, p))
				}
			}, to, from)
		})
	})
}

func (v isa) occupied(row mem) vec {
	return v.orOrIn(v.load(plane(row, 0)), v.load(plane(row, 1)), plane(row, 2))
}

func (v isa) land() {
	v.landing("land", "Landing", func(cells mem, i, _ int) vec {
		each := v.fresh()
		build.VPBROADCASTW(cells.Offset(2*i), each)
		return each
	})
}

func (v isa) landEach() {
	v.landing("landEach", "Landings", func(cells mem, i, offset int) vec { return v.load(plane(cells.Offset(offset), i)) })
}

// landing declares a routine that stacks the eight planes that load gives it.
func (v isa) landing(name, cellsType string, load func(cells mem, i, offset int) vec) {
	v.routine(name, "func(to *Block, top int, from *Block, cells *"+cellsType+")", func(offset int) {
		to, from, cells := bottomRow("to", offset), bottomRow("from", offset), pointer("cells", 0)
		var landing [8]vec
		for i := range landing {
			landing[i] = load(cells, i, offset)
		}
		support, second := v.splat(0xffff), v.zero()
		eachRow(integer("top"), func() {
			filled := v.occupied(from)
			first := v.notAnd(filled, support)
			for p := range marksPlane {
				stacked := v.orAndIn(v.load(plane(from, p)), first, landing[p])
				v.move(v.orAndIn(stacked, second, landing[4+p]), plane(to, p))
			}
			v.move(filled, support)
			v.move(first, second)
		}, to, from)
	})
}
