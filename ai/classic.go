package ai

import (
	"context"
	"math"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

// The shares of the spare clock that a search may take. The beam is narrowed
// only if its width does not fit.
const (
	openingShare = 0.25
	turnShare    = 0.08
)

// classicPlayer is the article's player: a beam search every turn, and the
// scale to choose among the chains that it finds. It never reads the opponent.
type classicPlayer struct {
	planner
	evaluator    eval.Evaluator
	memo         *memo
	lastBigChain int  // the turn after which the scale starts again
	lying        bool // in wait, with a counter
}

func (p *classicPlayer) Start(packs []board.Pack) {
	p.planner.Start(packs)
	p.lastBigChain, p.lying = -1, p.config.Style == styleCounter
	p.useEvaluator(evaluatorFor(p.config, p.options, packs))
}

func (p *classicPlayer) useEvaluator(evaluator eval.Evaluator) {
	p.evaluator = evaluator
	if p.memo != nil {
		p.memo.forgetBefore(math.MaxInt)
	} else if p.config.Search.Reuse && p.options.Evaluator == nil {
		// Another's evaluator may read the parts of its context that change between turns.
		p.memo = newMemo()
	}
}

func (p *classicPlayer) Move(state game.State) board.Move {
	if state.Turn != p.nextTurn {
		p.lastBigChain = state.Turn - 1
	}
	if p.lying && p.counterIsDue(&state) {
		p.lying = false
		p.useEvaluator(answerEvaluator(p.config, p.options))
	}
	found := p.searcher.run(context.Background(), p.query(&state))
	move, effect := p.follow(&state, p.choose(&state, &found))
	if worthInLinks(effect) >= p.config.Scale.BigChain {
		p.lastBigChain = state.Turn
	}
	return move
}

func (p *classicPlayer) query(state *game.State) query {
	search := p.config.Search
	q := query{
		root: state.Sides[0], turn: state.Turn, packs: p.coming(state.Turn),
		evaluator: p.evaluator, fireChain: search.FireChain, noise: eval.Fixed(search.Noise), groupShare: search.GroupShare,
		skill: true, pinned: p.restOfPlan(state), memo: p.memo,
	}
	if p.memo != nil {
		p.memo.forgetBefore(state.Turn)
	}
	if state.Turn == 0 {
		q.depth, q.width = search.OpeningDepth, search.OpeningWidth
		p.options.budget(state).limitTo(&q, openingShare, float64(search.OpeningWidth)/float64(search.Width))
		return q
	}
	q.depth, q.width = search.MaxDepth, search.Width
	if len(q.pinned) > 0 && p.plan.Chain >= p.config.Scale.BigChain {
		// One pack past the planned chain shows whether waiting would pay.
		q.depth = max(search.MinDepth, min(len(q.pinned)+1, search.MaxDepth), len(q.pinned))
	}
	p.options.budget(state).limitTo(&q, turnShare, 1)
	return q
}

// choose picks the strike that the scale likes best.
func (p *classicPlayer) choose(state *game.State, found *findings) game.Plan {
	desperate := found.buried || crowded(&state.Sides[0])
	if p.lying && !desperate {
		return game.Plan{Moves: found.quiet, Reason: "wait: building a counter"}
	}
	var best strike
	bestScore := 0.0
	for depth, candidate := range found.strikes {
		if !candidate.exists() || worthInLinks(candidate.Effect) < p.config.Search.FireChain {
			continue
		}
		n := state.Turn + depth - p.lastBigChain
		if score := p.config.Scale.score(candidate.Effect, n, len(found.strikes)-1-depth, desperate); score >= bestScore {
			best, bestScore = candidate, score
		}
	}
	if !best.exists() {
		return found.survival()
	}
	return best.plan("strike")
}

// counterIsDue reports whether the opponent has struck, or the packs that the
// triggers were chosen for have come without a strike.
func (p *classicPlayer) counterIsDue(state *game.State) bool {
	own := &state.Sides[0]
	_, garbage := own.Field.Count()
	return own.Stock+garbage >= 2*game.GarbageRow || state.Turn > (p.config.Counter.FirstTurn+p.config.Counter.LastTurn)/2
}

// answerEvaluator probes every column, since garbage may have lifted the
// counter's trigger into reach anywhere.
func answerEvaluator(config Config, options Options) eval.Evaluator {
	if options.Evaluator != nil {
		return options.Evaluator
	}
	config.Eval.Columns = nil
	return eval.NewClassic(config.Eval)
}
