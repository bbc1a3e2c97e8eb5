// Package layout stands in for the kernel package, which cannot be loaded
// before its assembly exists. The routines only take pointers to these types.
package layout

// The kernel's types.
type (
	Block        struct{}
	Plane        struct{}
	Landing      struct{}
	PairCounts   struct{}
	Skyline      struct{}
	Surroundings struct{}
	Census       struct{}
	Inputs       struct{}
	Layer        struct{}
	Head         struct{}
)
