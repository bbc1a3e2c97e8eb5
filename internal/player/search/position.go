package search

import (
	"context"
	"time"

	"rensa/board"
	"rensa/game"
)

// Position is a turn that a player has to move on, and the means to search from
// it within the clock. Side 0 is the player's own.
type Position struct {
	game.State
	Ahead []board.Pack // the packs from this turn on
	Beam  Query        // what its queries start from

	Last      game.State   // of the last move
	LastPlan  game.Plan    // of the last move
	Continues bool         // whether that move was on the turn before
	Planned   []board.Move // the rest of its plan, if the field is as it expected

	planner *Planner
	budget  budget
}

// Query is a search of a side as it stands that many turns from now.
func (p *Position) Query(root game.Side, played, depth int) Query {
	q := p.Beam
	q.Root, q.Turn, q.Packs, q.Depth = root, p.Turn+played, p.planner.coming(p.Turn+played), depth
	return q
}

// Timed reports whether its searches go by the clock, and not by a budget of nodes.
func (p *Position) Timed() bool { return p.budget.nodes <= 0 }

// Spares reports whether the spare clock is at least that long, or does not count.
func (p *Position) Spares(least time.Duration) bool { return !p.Timed() || p.budget.spare >= least }

// Search runs one of a turn's several searches, in a share of the spare clock.
func (p *Position) Search(q Query, share float64) Findings {
	p.budget.limit(&q, share, share/OrdinaryShare)
	if p.Timed() {
		p.budget.oneOfSeveral(&q, len(p.planner.searcher.workers))
	}
	return p.planner.searcher.Run(context.Background(), q)
}

// SearchAnswers is [Position.Search] with half of the share for the first few packs. An answer
// under garbage is often one exact fit, which a beam that aims further drops.
func (p *Position) SearchAnswers(q Query, share float64) Findings {
	quick := q
	quick.Depth = min(q.Depth, q.Incoming.Wait+CounterDepth/2+1)
	found := p.Search(q, share/2)
	(*Book)(&found.Strikes).Add(p.Search(quick, share/2).Strikes...)
	return found
}

// SearchOnce runs a turn's only search, in a share of the spare clock or that
// many ordinary turns' nodes.
func (p *Position) SearchOnce(q Query, share, turns float64) Findings {
	p.budget.limit(&q, share, turns)
	return p.planner.searcher.Run(context.Background(), q)
}

// Ponder runs a search off the clock, after the move.
func (p *Position) Ponder(ctx context.Context, q Query) Findings {
	return p.planner.searcher.Run(ctx, q)
}

// Batch puts fields on the kernel. It is valid until the next call.
func (p *Position) Batch(fields ...board.Field) *board.Batch {
	batch := p.planner.scratch
	batch.Reset()
	for _, field := range fields {
		batch.Add(field)
	}
	return batch
}

// Sent is the garbage of a side's strike that gets past its own stock.
func (p *Position) Sent(side int, s Strike) int {
	q := p.Query(p.Sides[side], 0, 0)
	_, sent := q.PlayOut(s.Moves)
	return sent
}

// Upset reports whether a side's lines are out of date, and whether it has just been struck.
func (p *Position) Upset(side int) (fresh, struck bool) {
	before, now := &p.Last.Sides[side], &p.Sides[side]
	struck = WasStruck(before, now)
	return !p.Continues || struck || HasStruck(before, now), struck
}
