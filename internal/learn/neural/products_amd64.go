//go:build !purego

package neural

import "golang.org/x/sys/cpu"

func addProducts(sum *Plane, planes []float32, planeStride int, factors []float32, factorStride, count int) {
	if !cpu.X86.HasAVX || count == 0 {
		addProductsPortable(sum, planes, planeStride, factors, factorStride, count)
		return
	}
	_, _ = planes[(count-1)*planeStride+Lanes-1], factors[(count-1)*factorStride]
	addProductsAVX(sum, &planes[0], planeStride, &factors[0], factorStride, count)
}

//go:noescape
func addProductsAVX(sum *Plane, planes *float32, planeStride int, factors *float32, factorStride, count int)
