package eval

import "rensa/board"

// Classic scores a field by its potential, the longest chain that one more
// block would set off, and by its patterns, the pairs that would touch if what
// lies between them vanished.
type Classic struct {
	params Params
	probe  board.DropProbe
}

// NewClassic returns the evaluator of the classic player.
func NewClassic(params Params) *Classic {
	return &Classic{params, board.DropProbe{Columns: params.Columns}}
}

// Evaluate implements [Evaluator].
func (c *Classic) Evaluate(batch *board.Batch, _ Context, scores []int64) {
	perLink, perPattern := Fixed(c.params.Potential), Fixed(c.params.Patterns)
	probes := batch.ProbeDrops(c.probe)
	for i, patterns := range batch.Patterns(1, c.params.MaxGap) {
		scores[i] = perLink*int64(probes[i].Chain) + perPattern*int64(patterns)
	}
}

// Explain implements [Explainer].
func (c *Classic) Explain(field board.Field, _ Context) []Term {
	batch := batchOf(field)
	return []Term{
		term("potential", batch.ProbeDrops(c.probe)[0].Chain, c.params.Potential),
		term("patterns", batch.Patterns(1, c.params.MaxGap)[0], c.params.Patterns),
	}
}
