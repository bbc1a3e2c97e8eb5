package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	vec = reg.VecVirtual
	op  = operand.Op
	mem = operand.Mem
)

// isa is the little that differs between AVX2 and AVX-512: the width of a
// vector, and whether three-input logic takes one instruction or several.
type isa struct {
	suffix string
	wide   bool
}

// The truth tables of the three inputs of VPTERNLOGD.
const (
	inA = 0xf0
	inB = 0xcc
	inC = 0xaa
)

func ternary(table uint8, a, b vec, c op) { build.VPTERNLOGD(operand.U8(table), c, b, a) }

func (v isa) bytes() int {
	if v.wide {
		return 64
	}
	return 32
}

func (v isa) fresh() vec {
	if v.wide {
		return build.ZMM()
	}
	return build.YMM()
}

func (v isa) move(from, to op) {
	if v.wide {
		build.VMOVDQU64(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

func (v isa) load(from op) vec {
	r := v.fresh()
	v.move(from, r)
	return r
}

func (v isa) zero() vec {
	r := v.fresh()
	return v.logic(build.VPXOR, build.VPXORD, r, r, r)
}

// splat fills every lane with a 16-bit constant.
func (v isa) splat(value uint16) vec {
	scalar, low, r := build.GP32(), build.XMM(), v.fresh()
	build.MOVL(operand.U32(value), scalar)
	build.VMOVD(scalar, low)
	build.VPBROADCASTW(low, r)
	return r
}

// splat128 repeats 16 bytes of memory through a vector.
func (v isa) splat128(from mem) vec {
	r := v.fresh()
	if v.wide {
		build.VBROADCASTI32X4(from, r)
	} else {
		build.VBROADCASTI128(from, r)
	}
	return r
}

func (v isa) logic(narrow func(op, op, op), wide func(...op), to, a vec, b op) vec {
	if v.wide {
		wide(b, a, to)
	} else {
		narrow(b, a, to)
	}
	return to
}

func (v isa) xor(a vec, b op) vec { return v.logic(build.VPXOR, build.VPXORD, v.fresh(), a, b) }
func (v isa) and(a vec, b op) vec { return v.logic(build.VPAND, build.VPANDD, v.fresh(), a, b) }
func (v isa) or(a vec, b op) vec  { return v.logic(build.VPOR, build.VPORD, v.fresh(), a, b) }

// notAnd returns ^a & b.
func (v isa) notAnd(a vec, b op) vec { return v.logic(build.VPANDN, build.VPANDND, v.fresh(), a, b) }

// The functions below change their first argument, and return it.

func (v isa) orIn(a vec, b op) vec { return v.logic(build.VPOR, build.VPORD, a, a, b) }

// orOrIn is a |= b | c.
func (v isa) orOrIn(a, b vec, c op) vec {
	if !v.wide {
		return v.orIn(v.orIn(a, b), c)
	}
	ternary(inA|inB|inC, a, b, c)
	return a
}

// orXorIn is a |= b ^ c.
func (v isa) orXorIn(a, b vec, c op) vec {
	if !v.wide {
		return v.orIn(a, v.xor(b, c))
	}
	ternary(inA|(inB^inC), a, b, c)
	return a
}

// orAndIn is a |= b & c.
func (v isa) orAndIn(a, b vec, c op) vec {
	if !v.wide {
		return v.orIn(a, v.and(b, c))
	}
	ternary(inA|inB&inC, a, b, c)
	return a
}

// notAndXorIn is a = ^a & (b ^ c).
func (v isa) notAndXorIn(a, b vec, c op) vec {
	if !v.wide {
		return v.logic(build.VPANDN, nil, a, a, v.xor(b, c))
	}
	ternary(^uint8(inA)&(inB^inC), a, b, c)
	return a
}

// norAndIn is a &= ^(b | c).
func (v isa) norAndIn(a, b vec, c op) vec {
	if !v.wide {
		return v.logic(build.VPANDN, nil, a, v.or(b, c), a)
	}
	ternary(inA&^(inB|inC), a, b, c)
	return a
}

// takeIn gives a the bits of c where mask is set.
func (v isa) takeIn(a, mask vec, c op) vec {
	if !v.wide {
		return v.logic(build.VPXOR, nil, a, a, v.and(mask, v.xor(a, c)))
	}
	ternary(inA&^inB|inC&inB, a, mask, c)
	return a
}

// shift moves every lane's bits up by n, or down for a negative n.
func (v isa) shift(a vec, n int) vec {
	r := v.fresh()
	switch {
	case n > 0:
		build.VPSLLW(operand.U8(n), a, r)
	case n < 0:
		build.VPSRLW(operand.U8(-n), a, r)
	default:
		v.move(a, r)
	}
	return r
}

// setLanes returns a bit for each lane of a that is not zero.
func (v isa) setLanes(a vec) reg.GPVirtual {
	bits := build.GP32()
	if v.wide {
		mask := build.K()
		build.VPTESTMW(a, a, mask)
		build.KMOVD(mask, bits)
		return bits
	}
	empty, upper := v.fresh(), build.XMM()
	build.VPCMPEQW(v.zero(), a, empty)
	build.VEXTRACTI128(operand.U8(1), empty, upper)
	build.VPACKSSWB(upper, empty.AsX(), upper)
	build.VPMOVMSKB(upper, bits)
	build.XORL(operand.U32(0xffff), bits)
	return bits
}

// popcount returns the number of bits in each lane.
func (v isa) popcount(a vec) vec {
	table, nibble := v.splat128(nibbleCounts), v.splat128(nibbleCounts.Offset(16))
	low, high := v.and(nibble, a), v.and(nibble, v.shift(a, -4))
	build.VPSHUFB(low, table, low)
	build.VPSHUFB(high, table, high)
	build.VPADDB(low, high, low)
	build.VPMADDUBSW(v.splat128(nibbleCounts.Offset(32)), low, low)
	return low
}
