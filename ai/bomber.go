package ai

import (
	"context"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

// BomberConfig shapes the bomber, which farms the gauge and wins by the skill.
type BomberConfig struct {
	Depth      int     `toml:"depth" min:"1" max:"60" comment:"Packs searched."`
	Width      int     `toml:"width" min:"1" max:"2000000" comment:"Fields kept for each pack."`
	Gauge      float64 `toml:"gauge" min:"0" max:"100" comment:"Score of a point of gauge, where a block in the blast scores 1."`
	MinGarbage int     `toml:"min_garbage" min:"0" max:"100000" comment:"Garbage that a blast must send, unless the field is about to top out."`
}

// anyChain is a farmer's firing length: short chains are how it farms, so none ends a line.
const anyChain = 99

type bomberPlayer struct{ planner }

func (p *bomberPlayer) Move(state game.State) board.Move {
	config := p.config.Bomber
	q := query{
		root: state.Sides[0], turn: state.Turn, packs: p.coming(state.Turn),
		depth: config.Depth, width: config.Width,
		evaluator: evaluatorFor(p.config, p.options, p.packs),
		fireChain: anyChain, noise: eval.Fixed(p.config.Search.Noise), gaugeWeight: eval.Fixed(config.Gauge),
		skill: true, pinned: p.restOfPlan(&state),
	}
	p.options.budget(&state).limitTo(&q, turnShare, 1)
	found := p.searcher.run(context.Background(), q)
	move, _ := p.follow(&state, p.choose(&found))
	return move
}

// choose takes the earliest blast that is big enough, and in danger the biggest.
func (p *bomberPlayer) choose(found *findings) game.Plan {
	var biggest strike
	for _, candidate := range found.strikes {
		if candidate.Blasted > 0 && candidate.Garbage >= p.config.Bomber.MinGarbage {
			return candidate.plan("bomb")
		}
		if candidate.Garbage > biggest.Garbage {
			biggest = candidate
		}
	}
	if found.buried && biggest.exists() {
		return biggest.plan("survive")
	}
	return found.survival()
}

// blastEvaluator scores a field by the blocks that the skill would remove.
type blastEvaluator struct{}

func (blastEvaluator) Evaluate(batch *board.Batch, _ eval.Context, scores []int64) {
	const safeHeight = board.Height - 5 // room for an opponent's garbage
	for i := range scores {
		field := batch.Field(i)
		scores[i] = eval.Unit * int64(field.Blast().Len()-max(0, field.Top()-safeHeight))
	}
}
