package neural

// Lanes is how many samples a pass takes at once.
const Lanes = 64

// Plane is one number for each sample of a pass.
type Plane = [Lanes]float32

// addProductsPortable adds count planes to sum, each times its factor, in order. The
// strides are in numbers. Nothing is fused, so the assembly gives the same bits.
func addProductsPortable(sum *Plane, planes []float32, planeStride int, factors []float32, factorStride, count int) {
	for i := range count {
		plane, factor := (*Plane)(planes[i*planeStride:]), factors[i*factorStride]
		for lane := range sum {
			sum[lane] += float32(plane[lane] * factor)
		}
	}
}
