package eval

import (
	"encoding/json"

	"rensa/board"
	"rensa/internal/kernel"
	"rensa/internal/network"
)

// Weights are those of a value network. As JSON they are the file that
// "rensa train" writes. The zero value is the built-in network.
type Weights struct{ network *network.Network }

// IsZero reports whether these are the built-in weights.
func (w Weights) IsZero() bool { return w.network == nil }

func (w Weights) resolved() *network.Network {
	if w.IsZero() {
		return network.Default()
	}
	return w.network
}

// MarshalJSON implements json.Marshaler.
func (w Weights) MarshalJSON() ([]byte, error) { return json.Marshal(w.resolved()) }

// UnmarshalJSON implements json.Unmarshaler.
func (w *Weights) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, &w.network) }

// Learned scores a field by the links that a small network expects it to fire
// a few packs later. The network sees the erase probe, what that chain leaves
// behind, the coming packs and the garbage to come.
type Learned struct {
	network *network.Network
	params  LearnedParams
}

// LearnedParams adjust the [Learned] evaluator.
type LearnedParams struct {
	// Horizon is how many packs ahead it looks, from 1 to 8, unless the search
	// ends sooner.
	Horizon int
	// A field loses HeightPenalty links for each row above SafeHeight.
	SafeHeight    int
	HeightPenalty float64
	// Wariness, from 0 to 1, is the share of a threatened field's value that is
	// taken as if garbage were about to land on it, which favours triggers that
	// outlive it.
	Wariness float64
}

// DefaultLearnedParams suit a game with an opponent. The policy learns to serve them.
func DefaultLearnedParams() LearnedParams {
	return LearnedParams{Horizon: network.Horizons, SafeHeight: 11, HeightPenalty: 0.3, Wariness: 0.35}
}

// NewLearned returns the champion's evaluator.
func NewLearned(weights Weights, params LearnedParams) *Learned {
	return &Learned{weights.resolved(), params}
}

// Evaluate implements [Evaluator].
func (l *Learned) Evaluate(batch *board.Batch, at Context, scores []int64) {
	l.EvaluateGroups(batch, at, scores, nil)
}

// EvaluateGroups implements [Grouper]. Fields are alike if they hold what
// looks like the same chain, whatever lies around it.
func (l *Learned) EvaluateGroups(batch *board.Batch, at Context, scores []int64, groups []uint64) {
	const typicalRows = 6
	wariness, moreRows := Fixed(l.params.Wariness), 0
	if at.Stock >= board.Width || !at.Threatened {
		wariness = 0
	}
	plain, wary := max(Unit-wariness, 0), max(wariness, 0)
	if wary > 0 {
		moreRows = typicalRows - at.Stock/board.Width
	}
	fields, penalty := network.Describe(batch, at.Packs, at.Stock), Fixed(l.params.HeightPenalty)
	values, underMore := l.network.ValuesUnder(fields, min(at.Left, l.params.Horizon), moreRows)
	for i, value := range values {
		excess := max(int(fields.At(i, kernel.InTop))-l.params.SafeHeight, 0)
		scores[i] = int64(value)*plain/network.Link + int64(underMore[i])*wary/network.Link - penalty*int64(excess)
	}
	for i := range groups {
		groups[i] = fields.ChainSignature(i)
	}
}

// RateDrops implements [Rater].
func (l *Learned) RateDrops(parents *board.Batch, pack board.Pack, at Context, ratings [][board.Drops]int32) bool {
	situation := network.SituationOf(min(at.Left, l.params.Horizon), at.Stock, at.Threatened && l.params.Wariness > 0)
	return l.network.Rate(parents, pack, situation, ratings)
}

// Explain implements [Explainer].
func (l *Learned) Explain(field board.Field, at Context) []Term {
	batch, score := batchOf(field), make([]int64, 1)
	l.Evaluate(batch, at, score)
	chain := int(network.Describe(batch, at.Packs, at.Stock).At(0, kernel.InChain))
	growth := float64(score[0])/Unit - float64(chain)
	return []Term{term("erase probe", chain, 1), {"expected growth", growth, growth}}
}

// Erase scores a field by the erase probe and by patterns, with nothing learned.
type Erase struct{ Params Params }

// Evaluate implements [Evaluator].
func (e Erase) Evaluate(batch *board.Batch, _ Context, scores []int64) {
	e.Params.score(batch, batch.ProbeErases(), scores)
}

// Explain implements [Explainer].
func (e Erase) Explain(field board.Field, _ Context) []Term {
	batch := batchOf(field)
	return e.Params.explain(batch, batch.ProbeErases())
}
