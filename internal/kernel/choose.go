package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
)

//go:generate go -C gen run . -out ../vector_amd64.s -stubs ../vector_amd64.go -pkg kernel

// Ops is one kernel's operations on blocks; portable.go describes each.
type Ops struct {
	Name         string
	match        func(b *Block, top int, lanes uint32) uint32
	fall         func(b *Block, top int, lanes uint32)
	gather       func(to *Block, top int, lanes uint32, from *Block, group int, picks *Plane)
	land         func(to *Block, top int, from *Block, cells *Landing)
	landEach     func(to *Block, top int, from *Block, cells *Landings)
	pairUp       func(b *Block, top, nearest, farthest int, counts *PairCounts)
	skyline      func(b *Block, top int, heights *Skyline)
	census       func(b *Block, top int, counts *Census)
	surround     func(b *Block, top, column int, around *Surroundings)
	markErasable func(b *Block, top int)
	trace        func(b *Block, top int, lanes uint32, t *Trace)
	infer        func(inputs *Inputs, count int, layer *Layer, head *Head, outputs *int32)
	sight        func(b *Block, top int, s *Sighting, lowest, gaps int, cues *Plane)
	weighCues    func(cues *Plane, count int, weights *[2]int16, sums *CellRatings)
}

// Available lists the kernels that this CPU runs, fastest first. A vector
// kernel is listed only if it passes a quick check against the portable one.
var Available = sync.OnceValue(func() []*Ops {
	want := selfCheck(portable)
	sound := slices.DeleteFunc(vectorKernels(), func(ops *Ops) bool { return selfCheck(ops) != want })
	return append(sound, portable)
})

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

// selfCheck runs every operation on a block of random fields, and returns a
// checksum of the results.
func selfCheck(ops *Ops) (sum uint64) {
	add := func(value uint64) { sum = sum*0x100000001b3 + value }
	rng := rand.New(rand.NewPCG(1, 2))
	parents, children := NewBatch(ops), NewBatch(ops)
	for range Lanes {
		var f Field
		for range 150 {
			f.Stack(rng.IntN(Columns), uint8(1+rng.IntN(garbageCell)))
		}
		f.Resolve()
		parents.Add(&f)
	}
	kept, fired := children.Expand(parents, []Landing{LandingOf([4]uint8{1, 5, 3, 8}, 4)}, nil, 3, Rows)
	for _, child := range slices.Concat(kept, fired) {
		add(uint64(child.Links))
	}
	for _, probe := range children.ProbeDrops(rowMask, allDigits, 0) {
		add(uint64(probe))
	}
	var layer Layer
	for i := range InputCount * Hidden {
		layer.SetWeight(i/Hidden, i%Hidden, int16(rng.Uint32())>>4)
	}
	for _, output := range children.Infer(children.Features(&Outlook{}), &layer, (*Head)(layer.Weights[0][:])) {
		add(uint64(output))
	}
	var policy Policy
	for term := range PolicySize {
		*policy.Weight(term) = int16(rng.IntN(2*MaxPolicyWeight) - MaxPolicyWeight)
	}
	ratings := make([][Drops]int32, children.Len())
	children.Rate([4]uint8{2, 5, 0, 7}, &policy, ratings)
	for i := range Drops * len(ratings) {
		add(uint64(ratings[i/Drops][i%Drops]))
	}
	for i, pairs := range children.Patterns(2, Rows) {
		f := children.Field(i)
		add(uint64(pairs) ^ f.Hash())
	}
	var landings [Drops]Landing
	for drop := range landings {
		landings[drop] = LandingOf([4]uint8{uint8(drop % 4), 7, 8, 9}, drop/4)
	}
	route := new(Route)
	route.Reset(&Field{}, 3, Rows)
	route.Add(&landings, true)
	route.Add(&landings, false)
	for _, detour := range children.Detours(route, []uint8{17, 19}, 1, nil) {
		add(detour.Key)
	}
	return sum
}
