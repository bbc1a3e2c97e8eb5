package eval

import (
	"slices"

	"rensa/board"
)

// Counter is [Classic] for a chain that stays reachable under garbage: its
// probe block stops above its column, so triggers form high on a cliff.
type Counter struct {
	classic Classic
	params  CounterParams
}

// NewCounter returns the evaluator of the counter mode for a game's packs.
func NewCounter(params Params, counter CounterParams, packs []board.Pack) *Counter {
	probe := board.DropProbe{Columns: params.Columns, Lift: counter.Lift, Digits: commonestDigits(packs, counter)}
	return &Counter{Classic{params, probe}, counter}
}

func commonestDigits(packs []board.Pack, params CounterParams) []board.Cell {
	count := map[board.Cell]int{}
	for turn := max(params.FirstTurn, 0); turn <= params.LastTurn && turn < len(packs); turn++ {
		for _, cell := range packs[turn] {
			count[cell]++
		}
	}
	digits := []board.Cell{1, 2, 3, 4, 5, 6, 7, 8, 9}
	slices.SortStableFunc(digits, func(a, b board.Cell) int { return count[b] - count[a] })
	return digits[:max(0, min(params.Triggers, len(digits)))]
}

func (c *Counter) highBlocks(heights [board.Width]uint8) (blocks int) {
	for _, height := range heights {
		blocks += max(0, int(height)-(board.Height-c.params.TopRows))
	}
	return blocks
}

// Evaluate implements [Evaluator].
func (c *Counter) Evaluate(batch *board.Batch, at Context, scores []int64) {
	c.classic.Evaluate(batch, at, scores)
	penalty := Fixed(c.params.TopPenalty)
	for i, heights := range batch.Heights() {
		scores[i] -= penalty * int64(c.highBlocks(heights))
	}
}

// Explain implements [Explainer].
func (c *Counter) Explain(field board.Field, at Context) []Term {
	high := c.highBlocks(batchOf(field).Heights()[0])
	return append(c.classic.Explain(field, at), term("high blocks", high, -c.params.TopPenalty))
}
