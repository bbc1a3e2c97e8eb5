package beam

import (
	"math"
	"slices"
)

// Selector keeps the best candidates offered to it, one for each key, in
// memory proportional to its width. It allocates only when its width grows.
type Selector struct {
	width int
	floor int64
	kept  []Candidate
	index index // of kept

	words  []uint64    // for choosing and sorting by score
	ranked []Candidate // the best of kept, in order
}

// Reset empties the selector and sets how many candidates will survive.
func (s *Selector) Reset(width int) {
	s.width = max(width, 1)
	s.floor = math.MinInt64
	s.kept = slices.Grow(s.kept[:0], 2*s.width)
	s.index.reset(4 * s.width)
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Floor is a score below which no candidate can survive any more, so callers
// may skip the work of building one.
func (s *Selector) Floor() int64 { return s.floor }

// Offer considers one candidate.
func (s *Selector) Offer(c Candidate) {
	if c.Score < s.floor {
		return
	}
	slot, twin := s.index.find(s.kept, c.Key)
	if twin != nil {
		if c.beats(twin) {
			*twin = c
		}
		return
	}
	s.index.put(slot, c.Key, len(s.kept))
	if s.kept = append(s.kept, c); len(s.kept) == 2*s.width {
		s.dropWorstHalf()
	}
}

// OfferAll considers many candidates, and is faster for a wide beam.
func (s *Selector) OfferAll(candidates []Candidate) {
	s.index.touch(candidates)
	for _, c := range candidates {
		s.Offer(c)
	}
}

func (s *Selector) dropWorstHalf() {
	s.cut()
	clear(s.index.slots)
	for i := range s.kept {
		slot, _ := s.index.find(s.kept, s.kept[i].Key)
		s.index.put(slot, s.kept[i].Key, i)
	}
}

// cut keeps as many as the width, if there are more, and raises the floor to the worst of them.
func (s *Selector) cut() {
	if len(s.kept) <= s.width {
		return
	}
	s.words = appendLags(s.words[:0], s.kept)
	limit := nthLeast(s.words, s.width-1)
	s.kept, s.floor = appendWithin(s.kept[:0], s.kept, limit), int64(math.MaxInt64-limit)
	if len(s.kept) > s.width {
		s.kept = Best(s.kept, s.width)
	}
}
