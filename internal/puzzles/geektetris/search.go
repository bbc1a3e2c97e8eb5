package geektetris

import (
	"cmp"
	"slices"

	"rensa/internal/beam"
)

const (
	shortlistFactor = 2   // children ranked exactly for each place in the beam
	parentsPerChunk = 256 // a narrower beam is not worth a second thread
	pruneInterval   = 16
)

// search is a beam over a list of pieces, one level a piece.
type search struct {
	pieces   []piece
	weights  *Weights
	grounded bool

	evaluator *evaluator
	outlook   outlook

	nodes   []node
	history beam.History
	rescue  rescue

	// Memory that each level reuses.
	workers   []worker
	census    census
	selectors [buckets]beam.Selector
	survivors []beam.Candidate
	spare     []node
}

func newSearch(pieces []piece, w *Weights, grounded bool, pool beam.Pool) *search {
	return &search{
		pieces: pieces, weights: w, grounded: grounded,
		evaluator: newEvaluator(w), outlook: newOutlook(pieces, w),
		nodes:   []node{{board: emptyBoard()}},
		workers: make([]worker, pool),
	}
}

func (s *search) played() int { return s.history.Depth() }

func (s *search) done() bool { return s.played() == len(s.pieces) }

// best returns the index of the node with the highest score.
func (s *search) best() int {
	best := 0
	for i := range s.nodes {
		if s.nodes[i].score > s.nodes[best].score {
			best = i
		}
	}
	return best
}

func (s *search) score() int { return int(s.nodes[s.best()].score) }

// step places one more piece, or goes back some if no state survives it.
func (s *search) step(width int) error {
	l := s.level(s.played())
	if s.rescue.covers(s.played()) {
		l.worth, width = cautiousWorth(), max(width, s.rescue.width())
	}
	pool := beam.Pool(min(len(s.workers), 1+len(s.nodes)/parentsPerChunk))
	s.expand(l, pool)
	s.choose(l, pool, s.census.quotas(width, s.weights))
	if len(s.survivors) == 0 {
		return s.goBack()
	}

	children := slices.Grow(s.spare[:0], len(s.survivors))[:len(s.survivors)]
	pool.Run(len(children), parentsPerChunk, func(_, lo, hi int) bool {
		for i := lo; i < hi; i++ {
			children[i] = s.nodes[s.survivors[i].Parent]
			l.replay(&children[i], s.survivors[i])
		}
		return true
	})
	s.nodes, s.spare = children, s.nodes
	s.history.Push(s.survivors)
	if s.played()%pruneInterval == 0 {
		s.history.Prune()
	}
	return nil
}

// level prepares for placing piece n, counted from 0.
func (s *search) level(n int) *level {
	coming := s.pieces[n+1:]
	s.evaluator.expect(coming)
	l := &level{
		evaluator: s.evaluator, mover: &movers()[s.pieces[n].kind], orientation: s.pieces[n].orientation,
		grounded: s.grounded, scores: len(coming) > 0, worth: s.outlook.worth(n+1, s.weights),
	}
	if len(coming) > 0 {
		l.nextSpawn = movers()[coming[0].kind].spawnCells[coming[0].orientation]
	}
	return l
}

// expand estimates every child and takes their census. The census is made of
// maxima and sums, so it does not matter which worker took which parent.
func (s *search) expand(l *level, pool beam.Pool) {
	workers := s.workers[:pool]
	for i := range workers {
		workers[i].reset()
	}
	pool.Run(len(s.nodes), parentsPerChunk, func(worker, lo, hi int) bool {
		for i := lo; i < hi; i++ {
			workers[worker].expand(l, &s.nodes[i], int32(i))
		}
		return true
	})
	s.census.best = workers[0].best
	for i := range workers {
		for bucket := range buckets {
			s.census.best[bucket] = max(s.census.best[bucket], workers[i].best[bucket])
		}
	}
	forEach(pool, len(workers), func(i int) { workers[i].count(&s.census.best) })
	for bucket := range buckets {
		if s.census.best[bucket] == noRank {
			continue
		}
		var total int32
		for bin := range bins {
			for i := range workers {
				total += workers[i].counts[bucket][bin]
			}
			s.census.within[bucket][bin] = total
		}
	}
}

// choose fills each bucket's quota with distinct boards, the best by exact rank.
func (s *search) choose(l *level, pool beam.Pool, quotas [buckets]int) {
	workers := s.workers[:pool]
	var cutoffs [buckets]int
	var largestFirst []int // so that the threads finish together
	for bucket, quota := range quotas {
		cutoffs[bucket] = s.census.cutoff(bucket, shortlistFactor*quota)
		if quota > 0 {
			largestFirst = append(largestFirst, bucket)
		}
	}
	slices.SortStableFunc(largestFirst, func(a, b int) int { return cmp.Compare(quotas[b], quotas[a]) })
	forEach(pool, len(workers), func(i int) { workers[i].rankShortlist(l, s.nodes, &cutoffs) })

	var chosen [buckets][]beam.Candidate
	forEach(pool, len(largestFirst), func(i int) {
		bucket := largestFirst[i]
		selector := &s.selectors[bucket]
		selector.Reset(quotas[bucket])
		for w := range workers {
			for _, c := range workers[w].shortlist[bucket] {
				selector.Offer(c)
			}
		}
		chosen[bucket] = selector.Survivors()
	})
	s.survivors = s.survivors[:0]
	for _, survivors := range chosen {
		s.survivors = append(s.survivors, survivors...)
	}
}

func forEach(pool beam.Pool, n int, work func(i int)) {
	pool.Run(n, 1, func(_, i, _ int) bool {
		work(i)
		return true
	})
}
