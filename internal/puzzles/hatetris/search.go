package hatetris

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"rensa/internal/beam"
)

// Evaluation ranks the wells of one level of the search.
type Evaluation interface {
	fmt.Stringer // tells it from any other evaluation
	score(w *well, lines int32) int64
}

const (
	parentsPerChunk = 64
	levelsPerPrune  = 16
)

// search is a beam that places one piece a level.
type search struct {
	enemy      Enemy
	evaluation Evaluation
	// These two need scores in which a line is lineValue.
	strata   int32
	cascades bool

	pool      beam.Pool
	workers   []*worker
	selectors [maxStrata][]*beam.Selector // of each worker
	// offered, if set, sees every child. It needs a pool of one thread.
	offered func(child beam.Candidate, stratum int32)

	history     beam.History
	level, next []position
	survivors   []beam.Candidate // what made level
	cutoffs     [maxStrata]int64 // the score of each stratum's last survivor
	tops        map[int32]int64  // and of its first
	fertile     []bool
}

type worker struct {
	dealer    dealer
	selectors [maxStrata]beam.Selector
	scores    []int64 // of the dealer's outcomes
	raised    []bool
	clears    []outcome
	_         [64]byte // keeps threads off each other's cache lines
}

func newSearch(enemy Enemy, evaluation Evaluation, pool beam.Pool) *search {
	s := &search{enemy: enemy, evaluation: evaluation, strata: 1, pool: pool}
	if _, learned := evaluation.(*Network); learned {
		s.strata, s.cascades = maxStrata, true
	}
	for range int(pool) {
		w := new(worker)
		s.workers = append(s.workers, w)
		for i := range maxStrata {
			s.selectors[i] = append(s.selectors[i], &w.selectors[i])
		}
	}
	s.restart(nil)
	return s
}

// restart leaves one well in the beam: the one after an opening.
func (s *search) restart(opening []lock) {
	s.history.Reset()
	var pos position
	for _, l := range opening {
		s.enemy.ask(&pos)
		pos.play(l)
		s.history.Trunk = append(s.history.Trunk, int32(l))
	}
	s.level, s.survivors = append(s.level[:0], pos), s.survivors[:0]
	s.tops = map[int32]int64{s.stratum(pos.lines): 0}
}

// over reports whether every line of play has been lost.
func (s *search) over() bool { return len(s.level) == 0 }

// step goes one piece deeper. If ctx ends first, it changes nothing and
// returns false.
func (s *search) step(ctx context.Context, width int) bool {
	for stratum, share := range s.shares(width) {
		for _, selector := range s.selectors[stratum] {
			if share == 0 {
				*selector = beam.Selector{} // frees what it held when its stratum was wide
			}
			selector.Reset(share)
		}
	}
	var stopped atomic.Bool
	s.pool.Run(len(s.level), parentsPerChunk, func(worker, lo, hi int) bool {
		if ctx.Err() != nil {
			stopped.Store(true)
			return false
		}
		for parent := lo; parent < hi; parent++ {
			s.expand(s.workers[worker], parent)
		}
		return true
	})
	if stopped.Load() {
		return false
	}
	s.survivors = s.survivors[:0]
	clear(s.tops)
	for stratum, selectors := range s.selectors[:s.strata] {
		best := beam.Merge(selectors...)
		if len(best) > 0 {
			s.tops[int32(stratum)], s.cutoffs[stratum] = best[0].Score, best[len(best)-1].Score
		}
		s.survivors = append(s.survivors, best...)
	}
	s.descend(s.survivors)
	if len(s.survivors) > 0 && s.history.Depth()%levelsPerPrune == 0 {
		s.history.Prune()
	}
	return true
}

func (s *search) expand(w *worker, parent int) {
	pos := &s.level[parent]
	w.dealer.deal(s.enemy, pos)
	// Wells that Brzustowski will treat differently are not duplicates.
	mood := uint64(pos.letter) << 1
	if pos.flipping {
		mood++
	}
	w.scores = w.scores[:0]
	for i := range w.dealer.outcomes {
		o := &w.dealer.outcomes[i]
		w.scores = append(w.scores, s.evaluation.score(&o.well, pos.lines+o.cleared))
	}
	if s.cascades {
		w.raiseByCascades(s.evaluation, pos.lines)
	}
	for i, score := range w.scores {
		o := &w.dealer.outcomes[i]
		stratum := s.stratum(pos.lines + o.cleared)
		selector := &w.selectors[stratum]
		if score < selector.Floor() && s.offered == nil {
			continue
		}
		child := beam.Candidate{Score: score, Key: o.well.hash() + mood, Parent: int32(parent), Move: int32(o.lock)}
		selector.Offer(child)
		if s.offered != nil {
			s.offered(child, stratum)
		}
	}
}

// descend makes the survivors the new level.
func (s *search) descend(survivors []beam.Candidate) {
	const chunk = 4096
	s.fertile = append(s.fertile[:0], make([]bool, len(s.level))...)
	for _, c := range survivors {
		s.fertile[c.Parent] = true
	}
	s.pool.Run(len(s.level), chunk, func(_, lo, hi int) bool {
		for i := lo; i < hi; i++ {
			if s.fertile[i] {
				s.enemy.ask(&s.level[i])
			}
		}
		return true
	})
	s.next = slices.Grow(s.next[:0], len(survivors))[:len(survivors)]
	s.pool.Run(len(survivors), chunk, func(_, lo, hi int) bool {
		for i := lo; i < hi; i++ {
			s.next[i] = s.level[survivors[i].Parent]
			s.next[i].play(lock(survivors[i].Move))
		}
		return true
	})
	s.level, s.next, s.survivors = s.next, s.level, survivors
	s.history.Push(survivors)
}

// leader returns the first well of the level with the most lines.
func (s *search) leader() (index, lines int) {
	for i := range s.level {
		if int(s.level[i].lines) > lines {
			index, lines = i, int(s.level[i].lines)
		}
	}
	return index, lines
}

// line returns the locks that lead to a well of the level.
func (s *search) line(index int) []lock { return locks(s.history.Path(index)) }

func locks(moves []int32) []lock {
	line := make([]lock, len(moves))
	for i, m := range moves {
		line[i] = lock(m)
	}
	return line
}

// restore rebuilds the level that a stored history leads to, with all that the
// enemy remembers, by playing the history again.
func (s *search) restore(stored beam.History, tops map[int32]int64) error {
	opening := locks(stored.Trunk)
	if _, err := keystrokes(opening, s.enemy); err != nil {
		return err
	}
	s.restart(opening)
	for _, links := range stored.Levels {
		survivors := make([]beam.Candidate, len(links))
		for i, link := range links {
			if link.Parent < 0 || int(link.Parent) >= len(s.level) || !lock(link.Move).inside() {
				return fmt.Errorf("piece %d has no place", s.history.Depth()+1)
			}
			survivors[i] = beam.Candidate{Parent: link.Parent, Move: link.Move}
		}
		s.descend(survivors)
	}
	if len(tops) > 0 {
		s.tops = tops
	}
	return nil
}
