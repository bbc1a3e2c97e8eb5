package search

import (
	"context"
	"time"

	"rensa/board"
	"rensa/eval"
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

// Affords reports whether that share of the spare clock is worth at least that long.
func (p *Position) Affords(share float64, least time.Duration) bool {
	return p.budget.affords(share, least)
}

// Search runs one of a turn's several searches, in a share of the spare clock.
func (p *Position) Search(q Query, share float64) Findings {
	p.budget.limit(&q, share, share/OrdinaryShare)
	if p.Timed() {
		p.budget.oneOfSeveral(&q, len(p.planner.searcher.workers))
	}
	return p.planner.searcher.Run(context.Background(), q)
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

// Score is what the beam's evaluator makes of fields.
func (p *Position) Score(at eval.Context, fields ...board.Field) []int64 {
	scores := make([]int64, len(fields))
	p.Beam.Evaluator.Evaluate(p.Batch(fields...), at, scores)
	return scores
}

// Batch puts fields on the kernel. It is valid until the next call of it or of Score.
func (p *Position) Batch(fields ...board.Field) *board.Batch {
	batch := p.planner.scratch
	batch.Reset()
	for _, field := range fields {
		batch.Add(field)
	}
	return batch
}

// Fired returns a side after its strike, and the garbage that gets past its own stock.
func (p *Position) Fired(side int, s Strike) (after game.Side, sent int) {
	q := p.Query(p.Sides[side], 0, 0)
	return q.PlayOut(s.Moves)
}

// Upset reports whether a side's lines are out of date, and whether it has just been struck.
func (p *Position) Upset(side int) (fresh, struck bool) {
	before, now := &p.Last.Sides[side], &p.Sides[side]
	struck = WasStruck(before, now)
	return !p.Continues || struck || HasStruck(before, now), struck
}
