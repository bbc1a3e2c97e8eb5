// Command gen writes the AVX2 and AVX-512 kernels from one description.
// portable.go in the kernel package says what each routine does.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of a Block: a row is four planes and the marks, of 32 lanes each.
const (
	planeBytes = 64
	rowBytes   = 5 * planeBytes
	signPlane  = 3
	marksPlane = 4
)

// nibbleCounts holds 16 bytes each of: bits in a nibble, 0x0f, and 0x01.
var nibbleCounts mem

func main() {
	build.Package("rensa/internal/kernel/gen/layout")
	build.ConstraintExpr("amd64")
	nibbleCounts = build.GLOBL("nibbleCounts", build.RODATA|build.NOPTR)
	const ones = 0x0101010101010101
	for i, word := range []uint64{0x0302020102010100, 0x0403030203020201, 15 * ones, 15 * ones, ones, ones} {
		build.DATA(8*i, operand.U64(word))
	}
	for _, v := range []isa{{"AVX2", false}, {"AVX512", true}} {
		v.match()
		v.fall()
		v.gather()
		v.land()
		v.landEach()
		v.pairUp()
		v.skyline()
		v.census()
		v.surround()
		v.markErasable()
		v.trace()
		v.infer()
		v.sight()
		v.weighCues()
	}
	build.Generate()
}

// routine declares a function whose body handles one vector of a block's
// lanes, at a byte offset, and repeats the body until all are covered.
func (v isa) routine(name, signature string, body func(offset int)) {
	v.declare(name, signature)
	v.eachVector(body)
	finish()
}

func (v isa) declare(name, signature string) {
	build.TEXT(name+v.suffix, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func (v isa) eachVector(body func(offset int)) {
	for offset := 0; offset < planeBytes; offset += v.bytes() {
		body(offset)
	}
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

var labels int

func newLabel(name string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprint(name, labels))
}

func place(label operand.LabelRef) { build.Label(string(label)) }

func integer(param string) reg.Register { return build.Load(build.Param(param), build.GP64()) }

func pointer(param string, offset int) mem { return mem{Base: integer(param), Disp: offset} }

// bottomRow points at row 0 of a block, above its empty floor.
func bottomRow(param string, offset int) mem { return pointer(param, rowBytes+offset) }

func plane(row mem, p int) mem { return row.Offset(p * planeBytes) }

// eachRow runs body count times, which must be at least once, and moves the
// pointers up a row each time.
func eachRow(count reg.Register, body func(), rows ...mem) {
	again := newLabel("row")
	place(again)
	body()
	for _, row := range rows {
		build.ADDQ(operand.U32(rowBytes), row.Base)
	}
	build.DECQ(count)
	build.JNZ(again)
}

// ifAnyLane runs body unless the "lanes" argument has no bit for this vector.
func (v isa) ifAnyLane(offset int, body func()) {
	skip := newLabel("skip")
	lanes := build.Load(build.Param("lanes"), build.GP32())
	build.SHRL(operand.U8(offset/2), lanes)
	if v.wide {
		build.TESTL(lanes, lanes)
	} else {
		build.TESTL(operand.U32(0xffff), lanes)
	}
	build.JZ(skip)
	body()
	place(skip)
}
