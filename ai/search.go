package ai

import (
	"context"
	"math"
	"slices"
	"time"

	"rensa/board"
	"rensa/game"
	"rensa/internal/beam"
	"rensa/internal/polish"
)

// searcher runs searches one after another in the same memory.
type searcher struct {
	pool      beam.Pool
	seed      uint64
	workers   []*worker
	selectors []*beam.Selector
	history   beam.History
	polisher  *polish.Polisher
	drafts    [][]polish.Draft // for each level, if the query polishes

	// The level under way: survivors of the last one become its parents.
	query        *query
	level        int
	survivors    []beam.Candidate
	grandparents []game.Side
	parents      []game.Side
	pinnedMove   int32 // the pinned move of parent 0, or -1
	lastLevel    bool
}

func newSearcher(options Options) *searcher {
	s := &searcher{pool: beam.NewPool(options.Threads), seed: beam.Mix(options.Seed)}
	s.polisher = polish.New(s.pool, options.Kernel)
	for range s.pool {
		w := &worker{searcher: s, batch: board.NewBatch(options.Kernel), children: board.NewBatch(options.Kernel)}
		s.workers, s.selectors = append(s.workers, w), append(s.selectors, &w.selector)
	}
	return s
}

// run searches as deep as the deadline and ctx allow. It does two levels
// whatever the deadline, and one whatever ctx.
func (s *searcher) run(ctx context.Context, q query) findings {
	q.depth = min(q.depth, len(q.packs))
	s.query, s.drafts = &q, s.drafts[:0]
	end := q.deadline
	if !end.IsZero() {
		q.deadline = end.Add(-time.Duration(q.polish * float64(max(time.Until(end), 0))))
	}
	s.history.Reset()
	s.survivors = append(s.survivors[:0], beam.Candidate{})
	pacer := beam.Pacer{Deadline: q.deadline, Memory: 0.3}
	var found findings
	for s.level = 0; s.level < q.depth; s.level++ {
		start := time.Now()
		s.lastLevel = s.level == q.depth-1
		expanded := s.expandLevel(ctx, s.nextWidth(&pacer, start))
		pacer.Observe(expanded, time.Since(start))
		s.collect(&found, expanded)
		stopped := q.onLevel != nil && !q.onLevel(&found)
		if stopped || found.buried || ctx.Err() != nil || s.level > 0 && q.outOfTime() {
			break
		}
	}
	if found.quiet = s.path(0); len(found.quiet) == q.depth && q.depth > 1 {
		found.quiet = found.quiet[:q.depth-1] // the last move was not chosen by score
	}
	s.polishLast(ctx, &found, end)
	return found
}

func passed(deadline time.Time) bool { return !deadline.IsZero() && time.Now().After(deadline) }

// levelsLeft counts the levels from this one on, in units of a level's cost.
// The last is cheap, since it scores nothing.
func (s *searcher) levelsLeft() float64 { return float64(s.query.depth-s.level) - 0.7 }

// nextWidth is how many children of this level may survive.
func (s *searcher) nextWidth(pacer *beam.Pacer, now time.Time) int {
	if s.lastLevel {
		return 1
	}
	limit := min(s.query.width, len(s.survivors)*board.Drops)
	if s.level < 2 { // too small to time well
		return limit
	}
	const headroom = 1.3 // a level that is too wide is cut off at its share of the time
	return min(limit, int(headroom*float64(pacer.Width(now, s.levelsLeft(), limit))))
}

// expandLevel expands the survivors, best first, and returns how many it did
// within the level's share of the time.
func (s *searcher) expandLevel(ctx context.Context, width int) (expanded int) {
	if passed(s.query.deadline) { // the turn must now fit in turnOverhead, on any kernel
		const fewest = 4
		s.survivors = s.survivors[:min(len(s.survivors), fewest)]
	}
	s.grandparents, s.parents = s.parents, resize(s.grandparents, len(s.survivors))
	s.pinnedMove = -1
	if pinned := s.query.pinned; s.level < len(pinned) && (s.level == 0 || s.survivors[0].Score == pinnedScore) {
		s.pinnedMove = int32(pinned[s.level])
	}
	if s.query.memo != nil {
		s.query.memo.beginLevel(s.query.turn+s.level, len(s.survivors))
	}
	for _, w := range s.workers {
		w.beginLevel(width)
	}
	cutoff := s.query.deadline
	if !cutoff.IsZero() {
		cutoff = time.Now().Add(time.Duration(float64(time.Until(cutoff)) / max(s.levelsLeft(), 1)))
	}
	s.pool.Run(len(s.survivors), chunkParents, func(worker, lo, hi int) bool {
		s.workers[worker].expand(lo, hi)
		return ctx.Err() == nil && !passed(cutoff)
	})
	for _, w := range s.workers {
		expanded += w.expanded
	}
	if s.query.memo != nil {
		s.query.memo.endLevel(expanded)
	}
	return expanded
}

// pinnedScore puts the pinned line first in every level.
const pinnedScore = math.MaxInt64

// collect joins the workers' results into the findings and the next level.
func (s *searcher) collect(found *findings, expanded int) {
	found.nodes += expanded * board.Drops
	found.widest = max(found.widest, expanded)
	var best attack
	for _, w := range s.workers {
		if w.attack.beats(&best) {
			best = w.attack
		}
	}
	var line strike
	if best.found {
		if s.query.tidy && best.Garbage >= leastSpoiler {
			best, line.residue = s.bestResidue(best.Garbage)
		}
		line.moves, line.Effect = append(s.path(int(best.parent)), best.move), best.Effect
	}
	found.strikes, s.drafts = append(found.strikes, line), append(s.drafts, s.draftsNear(best.Chain))

	survivors := beam.Merge(s.selectors...)
	if found.buried = len(survivors) == 0; !found.buried {
		s.history.Push(survivors)
		s.survivors = append(s.survivors[:0], survivors...)
	}
}

func (s *searcher) path(survivor int) []board.Move {
	moves := make([]board.Move, 0, s.history.Depth()+1)
	for _, move := range s.history.Path(survivor) {
		moves = append(moves, board.Move(move))
	}
	return moves
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
