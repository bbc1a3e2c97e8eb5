//go:build !amd64

package kernel

func vectorKernels() []*Ops { return nil }
