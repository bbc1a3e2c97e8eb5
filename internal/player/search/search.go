// Package search finds what one field can fire: a beam over the coming packs,
// the polishing of its best lines, the lines that are kept from turn to turn, and
// the clock. It knows nothing of an opponent but the garbage that it is told of.
//
// A [Searcher] answers a [Query] with [Findings]. A player holds a [Planner],
// which gives it a [Position] to search from on each turn.
package search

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

// Searcher runs searches one after another in the same memory.
type Searcher struct {
	pool       beam.Pool
	seed       uint64
	workers    []*worker
	survival   survival
	history    beam.History
	polisher   *polish.Polisher
	nearMisses [PolishedTurns][]nearMiss // of the last levels, in turn

	// The level under way: survivors of the last one become its parents.
	query        *Query
	level        int
	survivors    []beam.Candidate
	grandparents []game.Side
	parents      []game.Side
	pinnedMove   int32 // the pinned move of parent 0, or -1
	lastLevel    bool
}

// Options say how searches run. Threads and Kernel do not change what they find.
type Options struct {
	Threads   int // 0 for one a core
	Kernel    board.Kernel
	Seed      uint64
	Nodes     int           // if above 0, an ordinary turn's budget in place of the clock
	TurnLimit time.Duration // 0 for the online limit
	// TurnsOfClock is how many of the player's longest turns the spare clock would hold; 0 for a usual number.
	TurnsOfClock float64
}

// mostThreads bounds the memory on any machine. More would only wait for the selector.
const mostThreads = 32

// New returns a searcher that has yet to grow its memory.
func New(options Options) *Searcher {
	s := &Searcher{pool: min(beam.NewPool(options.Threads), mostThreads), seed: beam.Mix(options.Seed)}
	var batches []*board.Batch
	for range s.pool {
		w := &worker{Searcher: s, batch: board.NewBatch(options.Kernel), children: board.NewBatch(options.Kernel)}
		s.workers, batches = append(s.workers, w), append(batches, w.children)
	}
	s.polisher = polish.New(batches)
	return s
}

// Run searches as deep as the deadline and ctx allow. It does two levels
// whatever the deadline, and one whatever ctx.
func (s *Searcher) Run(ctx context.Context, q Query) Findings {
	q.Depth = min(q.Depth, len(q.Packs))
	s.query = &q
	end := q.Deadline
	if !end.IsZero() {
		q.Deadline = end.Add(-time.Duration(q.Polish * float64(max(time.Until(end), 0))))
	}
	s.history.Reset()
	s.survivors = append(s.survivors[:0], beam.Candidate{})
	pacer := beam.Pacer{Deadline: q.Deadline, Memory: 0.3}
	var found Findings
	for s.level = 0; s.level < q.Depth; s.level++ {
		start := time.Now()
		s.lastLevel = s.level == q.Depth-1
		expanded := s.expandLevel(ctx, s.nextWidth(&pacer, start))
		pacer.Observe(expanded, time.Since(start))
		s.collect(&found, expanded)
		stopped := q.OnLevel != nil && !q.OnLevel(&found)
		if stopped || found.Buried || ctx.Err() != nil || s.level > 0 && q.outOfTime() {
			break
		}
	}
	if found.Quiet = s.path(s.history.Depth(), 0); len(found.Quiet) == q.Depth && q.Depth > 1 {
		found.Quiet = found.Quiet[:q.Depth-1] // the last move was not chosen by score
	}
	s.polishLast(ctx, &found, end)
	return found
}

func passed(deadline time.Time) bool { return !deadline.IsZero() && time.Now().After(deadline) }

// levelsLeft counts the levels from this one on, in units of a level's cost.
// The last is cheap, since it scores nothing.
func (s *Searcher) levelsLeft() float64 { return float64(s.query.Depth-s.level) - 0.7 }

// nextWidth is how many children of this level may survive.
func (s *Searcher) nextWidth(pacer *beam.Pacer, now time.Time) int {
	if s.lastLevel {
		return 1
	}
	limit := min(s.query.Width, len(s.survivors)*board.Drops)
	if s.level < 2 { // too small to time well
		return limit
	}
	const headroom = 1.3 // a level that is too wide is cut off at its share of the time
	return min(limit, int(headroom*float64(pacer.Width(now, s.levelsLeft(), limit))))
}

// expandLevel expands the survivors, best first, and returns how many it did
// within the level's share of the time.
func (s *Searcher) expandLevel(ctx context.Context, width int) (expanded int) {
	if passed(s.query.Deadline) { // the turn must now fit in turnOverhead, on any kernel
		const fewest = 4
		s.survivors = s.survivors[:min(len(s.survivors), fewest)]
	}
	s.grandparents, s.parents = s.parents, resize(s.grandparents, len(s.survivors))
	s.pinnedMove = -1
	if pinned := s.query.Pinned; s.level < len(pinned) && (s.level == 0 || s.survivors[0].Score == pinnedScore) {
		s.pinnedMove = int32(pinned[s.level])
	}
	if s.query.Memo != nil {
		s.query.Memo.beginLevel(s.query.Turn+s.level, len(s.survivors))
	}
	s.survival.reset(width)
	for _, w := range s.workers {
		w.beginLevel(width)
	}
	cutoff := s.query.Deadline
	if !cutoff.IsZero() {
		cutoff = time.Now().Add(time.Duration(float64(time.Until(cutoff)) / max(s.levelsLeft(), 1)))
	}
	s.pool.Run(len(s.survivors), chunkParents, func(worker, lo, hi int) bool {
		s.workers[worker].expand(lo, hi)
		return ctx.Err() == nil && !passed(cutoff)
	})
	for _, w := range s.workers {
		expanded += w.expanded
		w.offers = s.survival.offer(w.offers)
	}
	if s.query.Memo != nil {
		s.query.Memo.endLevel(expanded)
	}
	return expanded
}

// pinnedScore puts the pinned line first in every level.
const pinnedScore = math.MaxInt64

// collect joins the workers' results into the findings and the next level.
func (s *Searcher) collect(found *Findings, expanded int) {
	found.Nodes += expanded * board.Drops
	found.Widest = max(found.Widest, expanded)
	var best attack
	for _, w := range s.workers {
		if w.attack.beats(&best) {
			best = w.attack
		}
	}
	var line Strike
	if best.found {
		if s.query.Tidy && best.Garbage >= LeastSpoiler {
			best, line.residue = s.bestResidue(best.Garbage)
		}
		line.Moves, line.Effect = append(s.path(s.level, best.parent), best.move), best.Effect
	}
	found.Strikes = append(found.Strikes, line)
	if s.keepNearMisses(best.Chain); s.query.KeepDrafts {
		found.Drafts = append(found.Drafts, s.drafts(s.level))
	}

	survivors := s.survival.selector.Survivors()
	if found.Buried = len(survivors) == 0; !found.Buried {
		s.history.Push(survivors)
		s.survivors = append(s.survivors[:0], survivors...)
	}
}

// path is the line that leads to a survivor of a level.
func (s *Searcher) path(level int, survivor int32) []board.Move {
	moves := make([]board.Move, 0, level+1)
	for _, step := range s.history.PathAt(level, int(survivor)) {
		moves = append(moves, moveOf(step))
	}
	return moves
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
