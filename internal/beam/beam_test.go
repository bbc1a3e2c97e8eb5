package beam

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestSelectingEqualsSortingAndDeduplicating(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		width, spread := 1+rng.IntN(120), int64(20)<<rng.IntN(59)
		var selector Selector
		selector.Reset(width)
		all := make([]Candidate, rng.IntN(500))
		for i := range all {
			all[i] = Candidate{Score: rng.Int64N(spread) - spread/2, Key: Mix(rng.Uint64N(350)), Parent: int32(i)}
			if rng.IntN(200) == 0 {
				all[i].Score = []int64{math.MinInt64, math.MaxInt64}[rng.IntN(2)]
			}
			selector.Offer(all[i])
		}
		slices.SortFunc(all, Compare)
		want, seen := []Candidate{}, map[uint64]bool{}
		for _, c := range all {
			if !seen[c.Key] && len(want) < width {
				seen[c.Key] = true
				want = append(want, c)
			}
		}
		require.Equal(t, want, append([]Candidate{}, selector.Survivors()...))
	}
}

func TestASieveKeepsTheBestOfEachKeyInTheOrderOfTheParents(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	var sieve Sieve
	for round := range 200 {
		parents := rng.IntN(300)
		if round%50 == 0 {
			parents = 3 * sampledChunks * sieveChunk // enough for a floor from a sample
		}
		width, keys, spread := 1+rng.IntN(parents+1), 1+rng.Uint64N(uint64(6*parents+1)), int64(4)<<rng.IntN(40)
		broods, all := make([][]Candidate, parents), []Candidate{}
		for parent := range broods {
			for move := range rng.Int32N(8) {
				broods[parent] = append(broods[parent], Candidate{rng.Int64N(spread) - spread/2, Mix(rng.Uint64N(keys)), int32(parent), move})
			}
			all = append(all, broods[parent]...)
		}
		slices.SortStableFunc(all, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
		want, seen := []Candidate{}, map[uint64]bool{}
		for _, c := range all {
			if !seen[c.Key] && len(want) < width {
				seen[c.Key], want = true, append(want, c)
			}
		}
		slices.SortFunc(want, func(a, b Candidate) int { return cmp.Or(cmp.Compare(a.Parent, b.Parent), cmp.Compare(a.Move, b.Move)) })
		got, done := sieve.Select(t.Context(), Pool(1+rng.IntN(3)), parents, width, func(children []Candidate, _, parent int) []Candidate {
			return append(children, broods[parent]...)
		})
		require.True(t, done)
		require.True(t, slices.Equal(want, got), "round %d", round)
	}
}

func TestASieveStopsWithItsContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	expanded := 0
	_, done := new(Sieve).Select(ctx, 1, 100*sieveChunk, 10, func(children []Candidate, _, _ int) []Candidate {
		stop()
		expanded++
		return children
	})
	require.False(t, done)
	require.Equal(t, sieveChunk, expanded)
}

func TestPruneKeepsPathsAndFreesTheRest(t *testing.T) {
	const width = 20
	rng := rand.New(rand.NewPCG(2, 2))
	var whole, pruned History
	level := make([]Candidate, width)
	for depth := range 2000 {
		for i := range level {
			level[i] = Candidate{Parent: rng.Int32N(width) * int32(min(depth, 1)), Move: rng.Int32()}
		}
		whole.Push(level)
		pruned.Push(level)
		if depth%16 == 0 {
			pruned.Prune()
		}
	}
	for i := range width {
		require.Equal(t, whole.Path(i), pruned.Path(i))
	}
	require.Less(t, len(pruned.Levels), 300)
}

func TestPoolCoversEveryIndexOnce(t *testing.T) {
	for threads := range 4 {
		visits := make([]atomic.Int32, 1001)
		NewPool(threads).Run(len(visits), 32, func(_, lo, hi int) bool {
			for i := lo; i < hi; i++ {
				visits[i].Add(1)
			}
			return true
		})
		for i := range visits {
			require.EqualValues(t, 1, visits[i].Load())
		}
	}
}

func TestPacerSharesTheTimeLeft(t *testing.T) {
	now := time.Unix(0, 0)
	pacer := Pacer{Deadline: now.Add(10 * time.Second)}
	require.Equal(t, 5000, pacer.Width(now, 5, 5000))
	pacer.Observe(1000, time.Second)
	require.Equal(t, 2000, pacer.Width(now, 5, 5000))
	require.Equal(t, 1, pacer.Width(now.Add(time.Minute), 5, 5000))
}
