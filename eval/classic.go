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
	c.params.score(batch, batch.ProbeDrops(c.probe), scores)
}

// Explain implements [Explainer].
func (c *Classic) Explain(field board.Field, _ Context) []Term {
	batch := batchOf(field)
	return c.params.explain(batch, batch.ProbeDrops(c.probe))
}

func (p *Params) score(batch *board.Batch, probes []board.Probe, scores []int64) {
	perLink, perPattern := Fixed(p.Potential), Fixed(p.Patterns)
	for i, patterns := range batch.Patterns(1, p.MaxGap) {
		scores[i] = perLink*int64(probes[i].Chain) + perPattern*int64(patterns)
	}
}

func (p *Params) explain(batch *board.Batch, probes []board.Probe) []Term {
	return []Term{
		term("potential", probes[0].Chain, p.Potential),
		term("patterns", batch.Patterns(1, p.MaxGap)[0], p.Patterns),
	}
}
