// Package layout stands in for the kernel package, which cannot be loaded
// before its assembly exists. The routines only take pointers to these types.
package layout

//nolint:revive // the kernel package documents them
type (
	Block        struct{}
	Plane        struct{}
	Landing      struct{}
	Landings     struct{}
	PairCounts   struct{}
	Skyline      struct{}
	Surroundings struct{}
	Census       struct{}
	Trace        struct{}
	Inputs       struct{}
	Layer        struct{}
	Head         struct{}
	Sighting     struct{}
	CellRatings  struct{}
)
