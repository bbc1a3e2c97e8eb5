// Package beam holds the parts of a beam search that know no game: selection
// without duplicates, the ancestry of the survivors, pacing and threads.
//
// One level of a search expands the parents on a [Pool], offers each child to
// a [Selector], and records its survivors in a [History]. For the widest beams,
// a [Sieve] does all but the last.
// Candidates are totally ordered, so the result does not depend on how the
// parents were shared among the workers.
package beam

import (
	"cmp"
	"math/bits"
)

// Candidate is a scored child, held as the move that makes it from its parent.
type Candidate struct {
	Score  int64
	Key    uint64 // a well-mixed hash of the state: equal keys are duplicates
	Parent int32  // index in the previous level
	Move   int32
}

// Compare orders candidates, best first.
func Compare(a, b Candidate) int {
	switch {
	case a.Score != b.Score:
		return cmp.Compare(b.Score, a.Score)
	case a.Key != b.Key:
		return cmp.Compare(a.Key, b.Key)
	case a.Parent != b.Parent:
		return cmp.Compare(a.Parent, b.Parent)
	}
	return cmp.Compare(a.Move, b.Move)
}

func (c *Candidate) beats(other *Candidate) bool {
	if c.Score != other.Score {
		return c.Score > other.Score
	}
	return Compare(*c, *other) < 0
}

// Best reorders the candidates, in expected linear time, and returns the best
// n of them with the worst of those last.
func Best(candidates []Candidate, n int) []Candidate {
	n = min(n, len(candidates))
	for lo, hi := 0, len(candidates)-1; lo < hi && n > 0; {
		pivot := candidates[lo+int(Mix(uint64(lo)<<32|uint64(hi))%uint64(hi-lo+1))]
		i, j := lo, hi
		for i <= j {
			for candidates[i].beats(&pivot) {
				i++
			}
			for pivot.beats(&candidates[j]) {
				j--
			}
			if i <= j {
				candidates[i], candidates[j] = candidates[j], candidates[i]
				i++
				j--
			}
		}
		if j < n-1 {
			lo = i
		}
		if n-1 < i {
			hi = j
		}
	}
	return candidates[:n]
}

// GroupKey is a key that lets at most quota states of a group survive: the
// group has that many slots, and each keeps the best state that hashes to it.
func GroupKey(key, group uint64, quota int) uint64 {
	slot, _ := bits.Mul64(key, uint64(quota))
	return Mix(Mix(group) + slot)
}

// Mix scrambles the bits of x one-to-one (the SplitMix64 finaliser).
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
