package ai

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

// Problem asks for the best chain from a position, with no opponent.
type Problem struct {
	Side  game.Side    // the field, and the garbage that is owed to it
	Packs []board.Pack // the whole game's
	Turn  int          // the index of the next pack
	Depth int          // packs to use at most; 0 is the style's opening depth
	// Width is the number of fields kept for each pack. 0 is the width that
	// uses Time, or without Time the style's opening width.
	Width int
	Time  time.Duration // if above 0, the beam narrows to end within it
	// Target, if above 0, asks for the earliest chain at least that long, the
	// longest on ties. Without it, or if none is found, the answer is the
	// longest chain, the earliest on ties.
	Target int
	// Progress, if set, is told the share of the work done and the chain so far.
	Progress func(done float64, longest int)
}

// Solution is the answer to a [Problem].
type Solution struct {
	Moves []board.Move // ends with the firing move; empty if nothing can fire
	Chain int
	Nodes int // fields searched
	Width int // the most fields that were expanded for one pack
}

// widestTimed keeps a search whose width follows from its time under 1 GB.
const widestTimed = 600_000

// Solve searches for a chain with the style's evaluator. Without a Time, the
// result is the same on every kernel and number of threads. If ctx ends first,
// it returns the best so far.
func Solve(ctx context.Context, config Config, options Options, problem Problem) (Solution, error) {
	if err := errors.Join(config.Validate(), problem.validate()); err != nil {
		return Solution{}, err
	}
	if config.Style == styleRandom {
		return Solution{}, errors.New("the random style does not search")
	}
	q := problem.query(config)
	q.evaluator = evaluatorFor(config, options, problem.Packs)
	searcher := newSearcher(options)
	scouted := problem.scout(ctx, searcher, q)
	if line := problem.best(scouted.strikes); problem.met(line) {
		q.depth, q.pinned = len(line.moves), line.moves
	}
	q.onLevel = func(found *findings) bool {
		best := problem.best(found.strikes)
		problem.report((1-q.polish)*float64(len(found.strikes))/float64(q.depth), best)
		return !problem.met(best)
	}
	found := searcher.run(ctx, q)
	var strikes book
	strikes.add(slices.Concat(found.strikes, scouted.strikes)...)
	best := problem.best(strikes)
	if q.polish > 0 && ctx.Err() == nil {
		problem.report(1, best)
	}
	return Solution{Moves: best.moves, Chain: best.Chain, Nodes: scouted.nodes + found.nodes, Width: max(scouted.widest, found.widest)}, nil
}

func (p *Problem) report(done float64, best strike) {
	if p.Progress != nil {
		p.Progress(done, best.Chain)
	}
}

// scout spends a little of the time to learn by which pack the target can be
// met. A beam serves the turns that it aims at, so the wide one aims no later.
func (p *Problem) scout(ctx context.Context, searcher *searcher, q query) findings {
	if p.Time == 0 || p.Target == 0 || p.Width > 0 {
		return findings{}
	}
	const parts = 20
	q.deadline = time.Now().Add(p.Time / parts)
	q.onLevel = func(found *findings) bool { return !p.met(p.best(found.strikes)) }
	return searcher.run(ctx, q)
}

func (p *Problem) validate() error {
	switch {
	case p.Turn < 0 || p.Turn >= len(p.Packs):
		return fmt.Errorf("turn %d has no pack: there are %d", p.Turn, len(p.Packs))
	case p.Depth < 0 || p.Depth > MaxDepth:
		return fmt.Errorf("depth is %d: want 1 to %d", p.Depth, MaxDepth)
	case p.Width < 0 || p.Width > MaxWidth:
		return fmt.Errorf("width is %d: want 1 to %d", p.Width, MaxWidth)
	case p.Time < 0:
		return fmt.Errorf("time is %v: want a positive duration", p.Time)
	case p.Target < 0:
		return fmt.Errorf("target is %d: want a positive number of links", p.Target)
	}
	return nil
}

func (p *Problem) query(config Config) query {
	search := config.Search
	q := query{
		root: p.Side, turn: p.Turn, packs: p.Packs[p.Turn:], depth: search.OpeningDepth, width: search.OpeningWidth,
		fireChain: search.FireChain, noise: eval.Fixed(search.Noise), groupShare: search.GroupShare,
	}
	if strings.EqualFold(config.Style, styleChampion) {
		q.centred, q.shortlist, q.polish = config.Champion.Centre, config.Champion.Shortlist, config.Champion.Polish
	}
	if p.Time > 0 {
		q.deadline, q.width = time.Now().Add(p.Time), widestTimed
	}
	if p.Depth > 0 {
		q.depth = p.Depth
	}
	if p.Width > 0 {
		q.width = p.Width
	}
	return q
}

func (p *Problem) met(s strike) bool { return p.Target > 0 && s.Chain >= p.Target }

func (p *Problem) best(strikes []strike) (best strike) {
	for _, candidate := range strikes {
		if candidate.Chain > best.Chain && !p.met(best) {
			best = candidate
		}
	}
	return best
}

// Explain lists, for each of the moves, the terms of the score that the style
// gives to the field after it. For a move that fires, the term is its chain.
func Explain(config Config, options Options, problem Problem, moves []board.Move) ([][]eval.Term, error) {
	if err := errors.Join(config.Validate(), problem.validate()); err != nil {
		return nil, err
	}
	explainer, ok := evaluatorFor(config, options, problem.Packs).(eval.Explainer)
	if !ok {
		return nil, fmt.Errorf("the evaluator of %s cannot explain its scores", config.Style)
	}
	q := problem.query(config)
	side, packs := q.root, q.packs
	steps := make([][]eval.Term, min(len(moves), len(packs)))
	for i := range steps {
		chain := side.PlayAlone(packs[i], moves[i]).Chain
		if chain >= config.Search.FireChain || i == len(steps)-1 && chain > 0 {
			steps[i] = []eval.Term{{Name: "chain", Value: float64(chain), Score: float64(chain)}}
		} else {
			steps[i] = explainer.Explain(side.Field, q.contextAfter(i+1))
		}
	}
	return steps, nil
}
