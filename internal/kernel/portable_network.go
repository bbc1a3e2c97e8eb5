package kernel

import (
	"math"
	"unsafe"
)

// inferPortable runs the network on count inputs, which must be at least one.
// Sums wrap at 32 bits, as they do in a vector.
func inferPortable(inputs *Inputs, count int, layer *Layer, head *Head, outputs *int32) {
	all, results := unsafe.Slice(inputs, count), unsafe.Slice(outputs, count)
	for i := range all {
		sums := layer.Bias
		for pair := range layer.Weights {
			first, second := int32(all[i][2*pair]), int32(all[i][2*pair+1])
			weights := &layer.Weights[pair]
			for unit := range sums {
				sums[unit] += first*int32(weights[2*unit]) + second*int32(weights[2*unit+1])
			}
		}
		results[i] = 0
		for unit, sum := range sums {
			results[i] += max(0, min(sum>>HiddenShift, math.MaxInt16)) * int32(head[unit])
		}
	}
}
