package beam

import (
	"math"
	"math/bits"
	"slices"
)

// Selector keeps the best candidates offered to it, one for each key, in
// memory proportional to its width. It allocates only when its width grows.
type Selector struct {
	width int
	floor int64
	kept  []Candidate
	slots []int32 // open-addressed by key: an index in kept plus one, or 0

	ranked []Candidate // the best of kept in order, during a merge
	rest   []Candidate // those of ranked that are not merged yet
}

// Reset empties the selector and sets how many candidates will survive.
func (s *Selector) Reset(width int) {
	s.width = max(width, 1)
	s.floor = math.MinInt64
	s.kept = slices.Grow(s.kept[:0], 2*s.width)
	size := 1 << bits.Len(uint(3*s.width))
	s.slots = slices.Grow(s.slots[:0], size)[:size]
	clear(s.slots)
}

// Floor is a score below which no candidate can survive any more, so callers
// may skip the work of building one.
func (s *Selector) Floor() int64 { return s.floor }

// Offer considers one candidate.
func (s *Selector) Offer(c Candidate) {
	if c.Score < s.floor {
		return
	}
	slot := s.find(c.Key)
	if *slot != 0 {
		if twin := &s.kept[*slot-1]; c.beats(twin) {
			*twin = c
		}
		return
	}
	s.kept = append(s.kept, c)
	*slot = int32(len(s.kept))
	if len(s.kept) == 2*s.width {
		s.dropWorstHalf()
	}
}

func (s *Selector) find(key uint64) *int32 {
	mask := uint64(len(s.slots) - 1)
	for i := key & mask; ; i = (i + 1) & mask {
		if slot := &s.slots[i]; *slot == 0 || s.kept[*slot-1].Key == key {
			return slot
		}
	}
}

func (s *Selector) dropWorstHalf() {
	s.kept = Best(s.kept, s.width)
	s.floor = s.kept[s.width-1].Score
	clear(s.slots)
	for i := range s.kept {
		*s.find(s.kept[i].Key) = int32(i + 1)
	}
}

// Merge returns the survivors of all the selectors, best first, up to the
// first one's width. The result is valid until that selector is reset. Every
// selector must be reset before its next use.
func Merge(selectors ...*Selector) []Candidate {
	const worthThreads = 500
	first, pool := selectors[0], Pool(1)
	if len(first.kept) >= worthThreads {
		pool = Pool(len(selectors))
	}
	pool.Run(len(selectors), 1, func(_, i, _ int) bool {
		s := selectors[i]
		s.ranked = append(s.ranked[:0], Best(s.kept, first.width)...)
		slices.SortFunc(s.ranked, Compare)
		s.rest = s.ranked
		return true
	})
	first.kept = first.kept[:0]
	clear(first.slots)
	for len(first.kept) < first.width {
		var best *Selector
		for _, s := range selectors {
			if len(s.rest) > 0 && (best == nil || s.rest[0].beats(&best.rest[0])) {
				best = s
			}
		}
		if best == nil {
			break
		}
		first.Offer(best.rest[0]) // the better of two duplicates came first
		best.rest = best.rest[1:]
	}
	return first.kept
}
