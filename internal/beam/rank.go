package beam

import (
	"math"
	"math/bits"
	"slices"
)

// Comparing candidates costs a mispredicted branch every other time. So these
// functions go by score alone, without branches, and compare only what ties.

// lag orders scores as unsigned numbers, the best first.
func lag(score int64) uint64 { return math.MaxInt64 - uint64(score) }

func appendLags(words []uint64, candidates []Candidate) []uint64 {
	words = slices.Grow(words, len(candidates))
	for i := range candidates {
		words = append(words, lag(candidates[i].Score))
	}
	return words
}

// appendWithin appends the candidates that lag by no more than the limit. It needs room for them all.
func appendWithin(kept, candidates []Candidate, limit uint64) []Candidate {
	count := len(kept)
	kept = slices.Grow(kept, len(candidates))[:count+len(candidates)]
	for _, c := range candidates {
		kept[count] = c
		count += 1 - isLess(limit, lag(c.Score))
	}
	return kept[:count]
}

func isLess(a, b uint64) int {
	_, borrow := bits.Sub64(a, b, 0)
	return int(borrow)
}

// nthLeast reorders the words, and returns the one that sorting would put at n.
func nthLeast(words []uint64, n int) uint64 {
	for len(words) > 1 {
		pivot := words[Mix(uint64(len(words)))%uint64(len(words))]
		split := partition(words, pivot)
		if split == 0 { // the pivot is the least, so set its equals aside
			if pivot == math.MaxUint64 {
				return pivot
			}
			if split = partition(words, pivot+1); n < split {
				return pivot
			}
		}
		if n < split {
			words = words[:split]
		} else {
			words, n = words[split:], n-split
		}
	}
	return words[0]
}

// partition moves the words that are under the limit to the front, and counts them.
func partition(words []uint64, limit uint64) (count int) {
	for i, word := range words {
		words[i], words[count] = words[count], word
		count += isLess(word, limit)
	}
	return count
}

// Survivors returns the best candidates, in order. The selector must then be reset
// before its next use, and they are valid until that.
func (s *Selector) Survivors() []Candidate {
	const fewest, mostDigitBits = 24, 11
	s.cut()
	n := len(s.kept)
	if n < fewest {
		s.ranked = append(s.ranked[:0], s.kept...)
		slices.SortFunc(s.ranked, Compare)
		return s.ranked
	}
	// The very best may be a pinned line, far ahead of the others, so the range starts at the next.
	best, next, worst := uint64(math.MaxUint64), uint64(math.MaxUint64), uint64(0)
	for i := range s.kept {
		behind := lag(s.kept[i].Score)
		best, next, worst = min(best, behind), min(next, max(best, behind)), max(worst, behind)
	}
	digitBits := min(bits.Len(uint(n)), mostDigitBits)
	coarser := max(bits.Len64(worst-next)-2*digitBits, 0)
	s.words = resized(s.words, 2*n)
	words := s.words[:n]
	for i := range s.kept {
		words[i] = (max(lag(s.kept[i].Score), next)-next)>>(coarser&63)<<32 | uint64(i)
	}
	var counts [1 << mostDigitBits]uint32
	distribute(s.words[n:], words, 32, counts[:1<<digitBits])
	distribute(words, s.words[n:], 32+digitBits, counts[:1<<digitBits])

	s.ranked = resized(s.ranked, n)
	for i, word := range words {
		s.ranked[i] = s.kept[uint32(word)]
	}
	for start, i := 0, 1; i <= n; i++ {
		if i == n || words[i]>>32 != words[start]>>32 {
			if i-start > 1 {
				slices.SortFunc(s.ranked[start:i], Compare)
			}
			start = i
		}
	}
	return s.ranked
}

// distribute is one stable pass of a radix sort, by the digit at a shift.
func distribute(to, from []uint64, shift int, counts []uint32) {
	digit := func(word uint64) uint64 { return word >> (shift & 63) & uint64(len(counts)-1) }
	clear(counts)
	for _, word := range from {
		counts[digit(word)]++
	}
	var start uint32
	for i, count := range counts {
		counts[i], start = start, start+count
	}
	for _, word := range from {
		to[counts[digit(word)]] = word
		counts[digit(word)]++
	}
}
