package search

import (
	"context"
	"math"
	"slices"
	"time"

	"rensa/board"
	"rensa/game"
	"rensa/internal/polish"
)

// PolishedTurns is how many of a search's last turns have their strikes polished.
const PolishedTurns = 3

const (
	// The beam is nearly exhaustive over fewer packs, and a shorter chain is not worth the time.
	fewestPolishedPacks, fewestPolishedLinks = 5, 6
	mostDrafts                               = 2000
	draftSlack                               = 2 // links by which a draft may fall short of the best
	// A polished line takes as long as this many parents of a beam, for each of its packs.
	parentsPerPolishedPack = 1.5
)

// Drafts are, for each wait, lines that come near the best chain.
type Drafts [][]polish.Draft

// nearMiss is a drop that fires nearly as long a chain as the best of its level.
// As a number it sorts by the longer chain, then the better parent, then the move.
type nearMiss uint64

func nearMissOf(parent int, move board.Move, chain int) nearMiss {
	return nearMiss(^uint8(chain))<<40 | nearMiss(parent)<<8 | nearMiss(move)
}

func (m nearMiss) chain() int       { return int(^uint8(m >> 40)) }
func (m nearMiss) parent() int32    { return int32(m >> 8) }
func (m nearMiss) move() board.Move { return board.Move(m) }

// mayPolish reports whether a level's near misses are wanted. Any can be among the last if the search may be ended early.
func (q *Query) mayPolish(level int) bool {
	return level+1 >= fewestPolishedPacks && (q.KeepDrafts || q.Polish > 0 && (level >= q.Depth-PolishedTurns || q.OnLevel != nil))
}

// shortestNearMiss is the shortest chain that could still become a draft.
func (w *worker) shortestNearMiss() int {
	if !w.query.mayPolish(w.level) {
		return math.MaxInt
	}
	return max(w.attack.Chain-draftSlack, fewestPolishedLinks)
}

func (s *Searcher) keepNearMisses(longest int) {
	all := s.nearMisses[s.level%PolishedTurns][:0]
	for _, w := range s.workers {
		all = append(all, w.nearMisses...)
	}
	s.nearMisses[s.level%PolishedTurns] = slices.DeleteFunc(all, func(m nearMiss) bool { return m.chain() < longest-draftSlack })
}

// drafts returns a level's lines that come near its best chain, one for each
// parent. Many different ones are worth more than the best alone.
func (s *Searcher) drafts(level int) (drafts []polish.Draft) {
	all := s.nearMisses[level%PolishedTurns]
	slices.Sort(all)
	all = slices.CompactFunc(all, func(a, b nearMiss) bool { return a.parent() == b.parent() })
	for _, miss := range all[:min(len(all), mostDrafts)] {
		drafts = append(drafts, polish.Draft{Moves: append(s.path(level, miss.parent()), miss.move()), Chain: miss.chain()})
	}
	return drafts
}

// polishLast spends the query's share on the strikes of the last turns searched.
func (s *Searcher) polishLast(ctx context.Context, found *Findings, end time.Time) {
	q := s.query
	if q.Polish == 0 {
		return
	}
	parents := float64(found.Nodes/board.Drops) * q.Polish / (1 - q.Polish)
	if !end.IsZero() {
		const leeway = 3 // the clock decides, unless the beam needed little of its time
		parents *= leeway
	}
	levels := len(found.Strikes)
	for wait := max(levels-PolishedTurns, 0); wait < levels; wait++ {
		drafts := s.drafts(wait)
		if wait < len(q.Drafts) {
			drafts = append(drafts, q.Drafts[wait]...)
		}
		if len(drafts) == 0 {
			continue
		}
		task := q.polishing(drafts)
		task.Lines = int(parents / PolishedTurns / parentsPerPolishedPack / float64(wait+1))
		cutoff := end
		if !end.IsZero() {
			cutoff = time.Now().Add(time.Until(end) / time.Duration(levels-wait))
		}
		task.Stop = func() bool { return ctx.Err() != nil || passed(cutoff) }
		polished, lines := s.polisher.Polish(&task)
		found.Nodes += lines * (wait + 1) * polish.DetoursPerPack
		if best := s.bestOf(polished); best.Beats(&found.Strikes[wait]) {
			found.Strikes[wait] = best
		}
	}
}

func (q *Query) polishing(drafts []polish.Draft) polish.Task {
	task := polish.Task{Start: q.Root.Field, Packs: q.Packs[:len(drafts[0].Moves)], FireChain: q.FireChain, Drafts: drafts}
	for pack := range task.Packs {
		task.Garbage = append(task.Garbage, q.ContextAfter(pack).Stock >= game.GarbageRow)
	}
	return task
}

// bestOf plays polished lines by the full rules, in which a small clear may
// cancel a row of garbage, and returns the tidiest that holds.
func (s *Searcher) bestOf(drafts []polish.Draft) Strike {
	q, w := s.query, s.workers[0]
	sound := make([]Strike, 0, len(drafts))
	standing := q.placeLast(drafts, w.children)
	w.batch.Reset()
	for i, chain := range w.children.Resolve() {
		if after := w.children.Field(i); chain == standing[i].Chain && !after.ToppedOut() {
			line := Strike{Moves: standing[i].Moves, Effect: effectOf(chain)}
			if !q.Tidy {
				return line
			}
			sound = append(sound, line)
			w.batch.Add(after)
		}
	}
	if len(sound) == 0 {
		return Strike{}
	}
	tidiest, residue := w.tidiest(len(sound[0].Moves), sound[0].Garbage)
	sound[tidiest].residue = residue
	return sound[tidiest]
}

// placeLast fills a batch with the fields of lines of one length, as their last
// drops land. It returns those lines: the ones that have not topped out before.
func (q *Query) placeLast(drafts []polish.Draft, batch *board.Batch) (standing []polish.Draft) {
	batch.Reset()
	standing = make([]polish.Draft, 0, len(drafts))
	var memory [MaxDepth]game.Side
	sides := append(memory[:0], q.Root) // before each move of the last line, whose start the next often shares
	var played []board.Move
	for _, draft := range drafts {
		shared, last := 0, len(draft.Moves)-1
		for shared < len(sides)-1 && played[shared] == draft.Moves[shared] {
			shared++
		}
		sides, played = sides[:shared+1], draft.Moves
		side := sides[shared]
		for pack := shared; pack < last; pack++ {
			if q.play(&side, pack, played[pack]); side.Field.ToppedOut() {
				break
			}
			sides = append(sides, side)
		}
		if len(sides) > last {
			q.place(&side, last, played[last])
			batch.Add(side.Field)
			standing = append(standing, draft)
		}
	}
	return standing
}
