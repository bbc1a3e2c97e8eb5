package beam

import (
	"context"
	"math"
)

// Sieve selects as a [Selector] does, for beams far wider than the cache. Its survivors stay in the order of
// their parents, so relatives are expanded together, level after level. Of equals, the first wins.
// It keeps the least score of all for marking duplicates.
type Sieve struct {
	broods  [][]Candidate // by chunk of parents
	litters []litter      // by worker
	kept    []Candidate
	words   []uint64
	index   index // of kept
}

// litter is all the children of one chunk, before the floor is applied.
type litter struct {
	children []Candidate
	_        [64]byte // keeps threads off each other's cache lines
}

// Expand appends the children of a parent. In a wide beam it may be asked twice.
type Expand func(children []Candidate, worker, parent int) []Candidate

const (
	sieveChunk    = 64
	sampledChunks = 256
)

// Select returns the best children of so many parents, one for each key, or false if ctx ends first.
// They are valid until the next call.
//
// A sample of the parents shows which floor leaves enough, and the others' children under it are never stored.
func (s *Sieve) Select(ctx context.Context, pool Pool, parents, width int, expand Expand) ([]Candidate, bool) {
	chunks := (parents + sieveChunk - 1) / sieveChunk
	stride := max(1, chunks/sampledChunks)
	s.broods, s.litters = resized(s.broods, chunks), resized(s.litters, int(pool))
	breed := func(sampled bool, limit uint64) {
		pool.Run(chunks, 1, func(worker, chunk, _ int) bool {
			if (chunk%stride == 0) == sampled {
				l := &s.litters[worker]
				l.children = l.children[:0]
				for parent := chunk * sieveChunk; parent < min((chunk+1)*sieveChunk, parents); parent++ {
					l.children = expand(l.children, worker, parent)
				}
				// Sifting in the litter keeps each brood as small as what it holds.
				s.broods[chunk] = append(s.broods[chunk][:0], appendWithin(l.children[:0], l.children, limit)...)
			}
			return ctx.Err() == nil
		})
	}
	breed(true, math.MaxUint64)
	s.words = s.words[:0]
	for chunk := 0; chunk < chunks; chunk += stride {
		s.words = appendLags(s.words, s.broods[chunk])
	}
	for wanted := width * 7 / 4; ; wanted *= 2 { // with room for duplicates
		limit := uint64(math.MaxUint64)
		if wanted/stride < len(s.words) {
			limit = nthLeast(s.words, wanted/stride)
		}
		if breed(false, limit); ctx.Err() != nil {
			return nil, false
		}
		s.kept = s.kept[:0]
		for _, brood := range s.broods {
			s.kept = appendWithin(s.kept, brood, limit)
		}
		if s.dropDuplicates(); len(s.kept) >= width || limit == math.MaxUint64 {
			s.cut(width)
			return s.kept, true
		}
	}
}

// dropDuplicates keeps the best candidate of each key, in its own place.
func (s *Sieve) dropDuplicates() {
	const together = 32 // slots that are brought into the cache at once
	s.index.reset(3 * len(s.kept) / 2)
	for i := range s.kept {
		if i%together == 0 {
			s.index.touch(s.kept[i:min(i+together, len(s.kept))])
		}
		c := &s.kept[i]
		slot, twin := s.index.find(s.kept, c.Key)
		if twin != nil {
			if twin.Score >= c.Score {
				c.Score = math.MinInt64
				continue
			}
			twin.Score = math.MinInt64
		}
		s.index.put(slot, c.Key, i)
	}
	s.kept = appendWithin(s.kept[:0], s.kept, math.MaxUint64-1)
}

// cut keeps the best n.
func (s *Sieve) cut(n int) {
	if len(s.kept) <= n {
		return
	}
	s.words = appendLags(s.words[:0], s.kept)
	limit, ties := nthLeast(s.words, n-1), n
	for _, word := range s.words {
		ties -= isLess(word, limit)
	}
	count := 0
	for _, c := range s.kept {
		s.kept[count] = c
		count += isLess(lag(c.Score), limit)
		if lag(c.Score) == limit && ties > 0 {
			count, ties = count+1, ties-1
		}
	}
	s.kept = s.kept[:count]
}
