package kernel

import (
	"fmt"
	"strings"
)

// Ops is one kernel's operations on blocks.
type Ops struct{ Name string }

var portable = &Ops{Name: "portable"}

// Available lists the kernels that this CPU runs, fastest first.
func Available() []*Ops { return []*Ops{portable} }

// Named returns the kernel of that name, or the fastest for "auto".
func Named(name string) (*Ops, error) {
	name = strings.ToLower(name)
	for _, ops := range Available() {
		if name == "auto" || name == ops.Name {
			return ops, nil
		}
	}
	if name == "avx2" || name == "avx512" {
		return nil, fmt.Errorf("this CPU cannot run the %s kernel", name)
	}
	return nil, fmt.Errorf("unknown kernel %q: want auto, avx512, avx2 or portable", name)
}
