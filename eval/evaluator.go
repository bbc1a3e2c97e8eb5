// Package eval scores fields for the beam search. Implement [Evaluator] to
// steer the search with ideas of your own.
package eval

import (
	"math"

	"rensa/board"
)

// Unit is a score of 1. Scores are integers so that a search gives the same
// result on every CPU.
const Unit = 1_000_000_000

// Fixed converts a weight into a score.
func Fixed(weight float64) int64 { return int64(math.Round(weight * Unit)) }

// Context is what is known about a batch beyond its fields.
type Context struct {
	Turn  int          // the turn that is played next
	Packs []board.Pack // that turn's pack and all after it; may be empty
	Left  int          // how many of them the search will still drop
	Stock int          // garbage still to land, less the little that short chains cancel
	// Threatened is whether the opponent may have a strike by that turn. Only
	// the champion sets it.
	Threatened bool
}

// Evaluator scores fields that have not fired: the higher, the more promising.
type Evaluator interface {
	// Evaluate writes the score of field i to scores[i]. Several goroutines
	// call it at once, each with a batch of its own. It must not change the
	// fields, and a score may depend only on its field and the context.
	Evaluate(batch *board.Batch, at Context, scores []int64)
}

// Grouper is an [Evaluator] that also tells which fields are variations of one
// idea. The beam keeps only a quota of each group, and so stays varied.
type Grouper interface {
	Evaluator
	// EvaluateGroups is Evaluate that also writes the group of field i, any
	// number that alike fields share, to groups[i].
	EvaluateGroups(batch *board.Batch, at Context, scores []int64, groups []uint64)
}

// Rater is an [Evaluator] that can guess which drops will score well before
// they are simulated. The champion then scores only the few that it rates best.
type Rater interface {
	Evaluator
	// RateDrops writes how promising each drop of the pack on parent i is to
	// ratings[i], in 32nds of the log odds that the beam keeps it. The context is
	// that of the children. It returns false, and writes nothing, if it cannot tell.
	RateDrops(parents *board.Batch, pack board.Pack, at Context, ratings [][board.Drops]int32) bool
}

// Term is one part of a score.
type Term struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"` // what was measured
	Score float64 `json:"score"` // what it adds, in units
}

// Explainer is an [Evaluator] that can list the terms of a score.
type Explainer interface {
	Evaluator
	Explain(field board.Field, at Context) []Term
}

func term(name string, value int, weight float64) Term {
	return Term{name, float64(value), float64(int64(value)*Fixed(weight)) / Unit}
}

func batchOf(field board.Field) *board.Batch {
	batch := new(board.Batch)
	batch.Add(field)
	return batch
}
