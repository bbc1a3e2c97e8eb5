package search

import (
	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

// ForBlasts returns the query for a side that farms: it fills its gauge, at that
// score for each point, and builds for the skill.
func (q Query) ForBlasts(gaugeWeight float64) Query {
	const anyChain = 99 // short chains are how it farms, so none ends a line
	q.Evaluator, q.FireChain, q.GaugeWeight = BlastEvaluator{}, anyChain, eval.Fixed(gaugeWeight)
	return q
}

// Farming is [Query.ForBlasts] for any side, as deep as it takes to fill the gauge and a little more.
func (q Query) Farming(gaugeWeight float64) Query {
	const spareTurns = 4
	q.Depth = max(game.SkillGauge+q.Incoming.Drain-q.Root.Gauge, 0)/game.GaugeGain + spareTurns
	q.GroupShare, q.Tidy = 0, false
	return q.ForBlasts(gaugeWeight)
}

// MayFarm reports whether the skill is near or large enough to be worth a search of its own.
func MayFarm(side *game.Side) bool {
	const gaugePerBlock, enough = 2, 64
	return side.Gauge+gaugePerBlock*side.Field.Blast().Len() >= enough
}

// BlastEvaluator scores a field by the blocks that the skill would remove.
type BlastEvaluator struct{}

// Evaluate implements [eval.Evaluator].
func (BlastEvaluator) Evaluate(batch *board.Batch, _ eval.Context, scores []int64) {
	const safeHeight = board.Height - 5 // room for an opponent's garbage
	for i := range scores {
		field := batch.Field(i)
		scores[i] = eval.Unit * int64(field.Blast().Len()-max(0, field.Top()-safeHeight))
	}
}
