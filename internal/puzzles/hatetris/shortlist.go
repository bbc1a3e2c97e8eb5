package hatetris

import (
	"context"
	"slices"

	"rensa/internal/beam"
)

// Until its own cascades are explored, a child counts with this share of its parent's promise, in per cent.
const inheritance = 70

// shortlist is the second stage of a level, which ranks the best children again by their cascades.
type shortlist struct {
	critics   []*critic // of each worker
	sieve     beam.Sieve
	promises  []int32 // of the children on the list
	survivors []beam.Candidate
}

func newShortlist(network *Network, pool beam.Pool) *shortlist {
	l := new(shortlist)
	for range int(pool) {
		l.critics = append(l.critics, &critic{network: network})
	}
	return l
}

func (pos *position) inherited() int64 { return int64(pos.promise) * inheritance / 100 }

// stepByCascades shortlists half as many children again as the width, and keeps the best of those.
func (s *search) stepByCascades(ctx context.Context, width int) bool {
	listed, done := s.sieve.Select(ctx, s.pool, len(s.level), width+(width+1)/2, s.expand)
	if !done {
		return false
	}
	l := s.shortlist
	l.promises = slices.Grow(l.promises[:0], len(listed))[:len(listed)]
	best, done := l.sieve.Select(ctx, s.pool, len(listed), width, func(ranked []beam.Candidate, worker, place int) []beam.Candidate {
		var child outcome
		c, parent := listed[place], &s.level[listed[place].Parent]
		child.set(&parent.well, lock(c.Move))
		score := c.Score - parent.inherited()
		l.promises[place] = l.critics[worker].promise(&child.well, int32(score)-(parent.lines+int32(child.cleared))*lineValue)
		return append(ranked, beam.Candidate{Score: score + int64(l.promises[place]), Key: c.Key, Parent: int32(place)})
	})
	if !done {
		return false
	}
	l.survivors = l.survivors[:0]
	for _, c := range best {
		l.survivors = append(l.survivors, listed[c.Parent])
	}
	s.descend(l.survivors)
	for i, c := range best {
		s.level[i].promise = l.promises[c.Parent]
	}
	return true
}

// recall finds the promises of a level that was restored.
func (l *shortlist) recall(level []position) {
	c := l.critics[0]
	for i := range level {
		level[i].promise = c.promise(&level[i].well, c.network.value(&level[i].well))
	}
}
