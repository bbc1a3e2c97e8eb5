package kernel

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

// Without this, a broken kernel would be left out and its tests skipped.
func TestEveryKernelOfThisCPUPassesTheSelfCheck(t *testing.T) {
	require.Len(t, Available(), len(vectorKernels())+1)
}

func TestSelfCheckCatchesAFaultyKernel(t *testing.T) {
	faulty := *portable
	faulty.advance = func(*Block, uint32) uint32 { return 0 }
	require.NotEqual(t, selfCheck(portable), selfCheck(&faulty))
}

func TestEveryKernelAgreesWithThePortableOne(t *testing.T) {
	for seed := range uint64(40) {
		run := func(ops *Ops) uint64 { return exercise(ops, rand.New(rand.NewPCG(seed, 7)), 1+int(seed*seed%45)) }
		want := run(portable)
		for _, ops := range vectorKernels() {
			require.Equal(t, want, run(ops), "%s, seed %d", ops.Name, seed)
		}
	}
}

func TestAnUnsettledStartIsResolvedWithTheFirstDrop(t *testing.T) {
	var start Field
	start.StackTwo(9, 1, 9)
	for _, ops := range Available() {
		parents, children, route := NewBatch(ops), NewBatch(ops), new(Route)
		parents.Add(&start)
		_, fired := children.Expand(parents, [4]uint8{2, 2, 2, 2}, nil, 1, Rows)
		require.Len(t, fired, Drops, ops.Name)
		route.Reset(&start, 3, Rows)
		route.Add([4]uint8{2, 2, 2, 2}, false)
		require.Len(t, children.Detours(route, []uint8{0}, 1, nil), Lanes-1, ops.Name)
	}
}

// Fields with many jobs fill the queue several times over.
func TestALargeBatchProbesAsItsFieldsDoAlone(t *testing.T) {
	var comb Field
	for y := range Rows {
		for _, x := range []int{0, 1, 3, 4, 6, 7, 9} {
			comb.Stack(x, []uint8{1, 2, 9, 8}[y%4])
		}
	}
	for _, ops := range Available() {
		alone, many := NewBatch(ops), NewBatch(ops)
		alone.Add(&comb)
		want := alone.Describe(&Outlook{}).Of(0)
		require.Greater(t, want[InProbes], int16(100))
		for i := range mostBlocks*Lanes + 200 {
			if i < 70 || i >= mostBlocks*Lanes+190 {
				many.Add(&comb)
			} else {
				many.Add(&Field{})
			}
		}
		for i, probe := range many.ProbeErases() {
			if f := many.Field(i); f == comb {
				require.EqualValues(t, want[InChain], probe.Links(), ops.Name)
			} else if probe != 0 {
				t.Fatalf("%s: the empty field %d has a probe", ops.Name, i)
			}
		}
	}
}

func TestWorkingMemoryStartsOnCacheLines(t *testing.T) {
	if strconv.IntSize < 64 {
		t.Skip("no vector kernel runs here")
	}
	typ := reflect.TypeFor[workspace]()
	for field := range typ.Fields() {
		require.Zero(t, field.Offset%64, field.Name)
	}
}

func TestExpandOnlyKeepsTheSameChildrenAndFiresOnlyWantedOnes(t *testing.T) {
	for _, ops := range Available() {
		rng, parents, all, only := rand.New(rand.NewPCG(5, 1)), NewBatch(ops), NewBatch(ops), NewBatch(ops)
		for range 20 {
			wanted := make([]uint64, len(randomFields(rng, parents)))
			for i := range wanted {
				wanted[i] = rng.Uint64()
			}
			pack := [4]uint8{uint8(rng.IntN(10)), uint8(1 + rng.IntN(9)), uint8(1 + rng.IntN(9)), uint8(1 + rng.IntN(9))}
			wantKept, wantFired := all.Expand(parents, pack, wanted, 2, Rows-3)
			kept, fired := only.ExpandOnly(parents, pack, wanted, 2, Rows-3)
			require.Equal(t, wantKept, kept, ops.Name)
			require.ElementsMatch(t, slices.DeleteFunc(wantFired, func(c Child) bool { return wanted[c.Parent]>>c.Drop&1 == 0 }), fired, ops.Name)
		}
	}
}
