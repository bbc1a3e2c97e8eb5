package ai

import (
	"fmt"
	"slices"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

// drainGauge fires a short chain when the opponent is about to have the skill,
// its blast would hurt, and the planned strike would come too late. Of the
// chains that keep the skill out of reach, it takes the one that leaves the
// most promising field.
func (c *champion) drainGauge(p *position) (game.Plan, bool) {
	const (
		hurts      = 35
		affordable = 2 * eval.Unit // what the field may lose, in links
	)
	foe, goal := p.Sides[1], p.goals[0]
	threat := board.BlastScore(foe.Field.Blast().Len()) / 2
	imminent := c.foe.farms() && foe.Gauge >= game.SkillGauge-2*game.GaugeGain && threat >= hurts
	answered := goal.exists() && (goal.wait() <= 1 || goal.wait() <= c.config.Champion.Reach && goal.Garbage >= threat)
	if !c.config.Champion.Drain || !imminent || answered || len(p.ahead) == 0 {
		return game.Plan{}, false
	}
	fields := board.NewBatch(c.options.Kernel)
	var chains [board.Drops]int
	for move := range board.Move(board.Drops) {
		side := p.Sides[0]
		if chain := side.Play(p.ahead[0], move).Chain; !side.Field.ToppedOut() {
			chains[move] = chain
		}
		fields.Add(side.Field)
	}
	q := c.query(p.Sides[0], p.Turn, c.config.Champion.Depth)
	scores := make([]int64, board.Drops)
	c.evaluator.Evaluate(fields, q.contextAfter(1), scores)

	best, floor := -1, slices.Max(scores)-affordable
	for move, chain := range chains {
		gauge := min(foe.Gauge+game.GaugeGain, game.MaxGauge) - game.Drain(chain)
		if game.Drain(chain) > 0 && gauge < game.SkillGauge && scores[move] > floor {
			best, floor = move, scores[move]
		}
	}
	if best < 0 {
		return game.Plan{}, false
	}
	reason := fmt.Sprintf("drain: %d links now, against a blast of %d garbage", chains[best], threat)
	return game.Plan{Moves: []board.Move{board.Move(best)}, Chain: chains[best], Reason: reason}, true
}
