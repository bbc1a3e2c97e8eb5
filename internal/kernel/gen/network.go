package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The shape of the network, as in the kernel's network.go.
const (
	inputCount  = 80
	hidden      = 64
	hiddenShift = 4
	layerBytes  = 4 * hidden // the weights of two inputs, or the biases
)

// infer runs one field at a time, with a hidden unit in each 32-bit lane.
func (v isa) infer() {
	v.declare("infer", "func(inputs *Inputs, count int, layer *Layer, head *Head, outputs *int32)")
	inputs, layer, head, outputs := pointer("inputs", 0), pointer("layer", 0), pointer("head", 0), pointer("outputs", 0)
	floor, ceiling := v.zero(), v.splat(0xffff)
	build.VPSRLD(operand.U8(17), ceiling, ceiling)
	eachRow(integer("count"), func() {
		sums := make([]vec, layerBytes/v.bytes())
		for i := range sums {
			sums[i] = v.load(layer.Offset(inputCount/2*layerBytes + i*v.bytes()))
		}
		for pair := range inputCount / 2 {
			both := v.fresh()
			build.VPBROADCASTD(inputs.Offset(4*pair), both)
			for i, sum := range sums {
				product := v.fresh()
				build.VPMADDWD(layer.Offset(pair*layerBytes+i*v.bytes()), both, product)
				build.VPADDD(product, sum, sum)
			}
		}
		total := v.zero()
		for i, sum := range sums {
			weights := v.fresh()
			build.VPSRAD(operand.U8(hiddenShift), sum, sum)
			build.VPMAXSD(floor, sum, sum)
			build.VPMINSD(ceiling, sum, sum)
			build.VPMOVZXWD(head.Offset(i*v.bytes()/2), weights)
			build.VPMADDWD(weights, sum, sum)
			build.VPADDD(sum, total, total)
		}
		build.VMOVD(v.sumLanes(total), outputs)
		build.ADDQ(operand.U8(2*inputCount), inputs.Base)
		build.ADDQ(operand.U8(4), outputs.Base)
	})
	finish()
}

// sumLanes adds up the 32-bit lanes of a vector into the lowest.
func (v isa) sumLanes(a vec) vec {
	half, quarter := a, build.XMM()
	if v.wide {
		half = build.YMM()
		build.VEXTRACTI64X4(operand.U8(1), a, half)
		build.VPADDD(a.AsY(), half, half)
	}
	build.VEXTRACTI128(operand.U8(1), half, quarter)
	build.VPADDD(half.AsX(), quarter, quarter)
	build.VPHADDD(quarter, quarter, quarter)
	build.VPHADDD(quarter, quarter, quarter)
	return quarter
}
