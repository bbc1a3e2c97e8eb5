package hatetris

import (
	"context"
	"fmt"
	"math"
	"slices"

	"rensa/internal/beam"
)

// Evaluation ranks the wells of one level of the search.
type Evaluation interface {
	fmt.Stringer // tells it from any other evaluation
	score(w *well, lines int32) int64
}

const levelsPerPrune = 16

// search is a beam that places one piece a level.
type search struct {
	enemy      Enemy
	evaluation Evaluation
	gapSlack   int16 // a lock that leaves more gaps than this beyond the tidiest one is not scored

	pool    beam.Pool
	dealers []*dealer // of each worker
	sieve   beam.Sieve
	// offered, if set, sees the scored children of each parent. It needs a narrow beam on one thread.
	offered func(children []beam.Candidate)

	history     beam.History
	level, next []position
	survivors   []beam.Candidate // what made level
	fertile     []bool
}

func newSearch(enemy Enemy, evaluation Evaluation, pool beam.Pool) *search {
	s := &search{enemy: enemy, evaluation: evaluation, gapSlack: safeRows * Columns, pool: pool}
	if network, learned := evaluation.(*Network); learned {
		if enemy != Brzustowski { // against which the longest games need untidy locks
			s.gapSlack = 1
		}
		if enemy == Burgiel || enemy == Brzustowski {
			s.evaluation = holeShy{network}
		}
	}
	for range int(pool) {
		s.dealers = append(s.dealers, new(dealer))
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
	s.level, s.survivors = append(s.level[:0], pos), nil
}

// over reports whether every line of play has been lost.
func (s *search) over() bool { return len(s.level) == 0 }

// step goes one piece deeper. If ctx ends first, it changes nothing and
// returns false.
func (s *search) step(ctx context.Context, width int) bool {
	survivors, done := s.sieve.Select(ctx, s.pool, len(s.level), width, s.expand)
	if !done {
		return false
	}
	s.descend(survivors)
	if !s.over() && s.history.Depth()%levelsPerPrune == 0 {
		s.history.Prune()
	}
	return true
}

// mood keeps wells that Brzustowski will treat differently from being duplicates.
func (pos *position) mood() uint64 {
	if pos.flipping {
		return uint64(pos.letter)<<1 + 1
	}
	return uint64(pos.letter) << 1
}

func (s *search) expand(children []beam.Candidate, worker, parent int) []beam.Candidate {
	pos, d, first := &s.level[parent], s.dealers[worker], len(children)
	d.deal(s.enemy, pos)
	for _, i := range tidiest(&d.picks, d.outcomes, s.gapSlack) {
		o := &d.outcomes[i]
		score := s.evaluation.score(&o.well, pos.lines+int32(o.cleared))
		children = append(children, beam.Candidate{Score: score, Key: o.hash + pos.mood(), Parent: int32(parent), Move: int32(o.lock)})
	}
	if s.offered != nil {
		s.offered(children[first:])
	}
	return children
}

// tidiest picks the outcomes that leave at most slack gaps more than any other.
func tidiest(picks *[mostLocks]uint16, outcomes []outcome, slack int16) []uint16 {
	fewest, count := int16(math.MaxInt16), 0
	for i := range outcomes {
		fewest = min(fewest, outcomes[i].gaps)
	}
	for i := range outcomes {
		picks[count] = uint16(i)
		count += int(uint16(outcomes[i].gaps-fewest-slack-1) >> 15) // 1 if negative, without a branch
	}
	return picks[:count]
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
func (s *search) restore(stored beam.History) error {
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
	return nil
}
