//go:build !amd64 || purego

package neural

var addProducts = addProductsPortable
