package search

import (
	"time"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

// MaxDepth is the most packs that a search looks at. As a wait, it means "however long".
const MaxDepth = 60

// Query is one beam search.
type Query struct {
	Root         game.Side
	Turn         int
	Packs        []board.Pack // from that turn on
	Depth, Width int
	Deadline     time.Time     // zero for none
	Grace        time.Duration // past it, in which the last levels are still done, narrowly
	Evaluator    eval.Evaluator
	FireChain    int     // links from which a field is searched no further
	Noise        int64   // range of the seeded score that breaks ties
	GroupShare   float64 // of a level that a group may take; 0 for all
	Shortlist    float64 // children that are scored for each one kept, if the evaluator rates drops; 0 for all
	Polish       float64 // share of the effort that goes into polishing the last strikes
	Aimed        bool    // whether only the strikes of the turns that are polished matter, so that others may be missed
	KeepDrafts   bool    // whether the findings have the near misses of every turn
	Drafts       Drafts  // of an earlier search from the same root, to polish beside its own
	GaugeWeight  int64
	Skill        bool         // whether the skill counts as a strike
	Centred      bool         // whether an empty field is only dropped on in the middle
	Tidy         bool         // whether equal strikes are told apart by what they leave
	Pinned       []board.Move // a line that stays in the beam whatever its score
	Incoming     Incoming
	ThreatFrom   int   // the turn from which the opponent may have a strike; 0 for never
	Memo         *Memo // nil to reuse nothing
	// OnLevel, if set, sees the findings after each level, and ends the search
	// by returning false.
	OnLevel func(*Findings) bool
}

func (q *Query) outOfTime() bool { return !q.Deadline.IsZero() && passed(q.Deadline.Add(q.Grace)) }

// skips reports whether a move is left out. A pile builds alike wherever it
// stands, so its shifted copies would only crowd the beam.
func (q *Query) skips(pack int, move board.Move) bool {
	const middle = board.Width/2 - 1
	return pack == 0 && q.Centred && q.Root.Field.Top() == 0 && move.Position() != middle
}

// Incoming is the opponent's strike on the turn of pack number Wait: the
// garbage that it sends, and the gauge that it drains.
type Incoming struct{ Wait, Garbage, Drain int }

// arriving is the garbage that the opponent sends on the turn of that pack.
func (q *Query) arriving(pack int) int {
	if pack != q.Incoming.Wait {
		return 0
	}
	return q.Incoming.Garbage
}

// play plays one of the packs, and returns its effect and the garbage that gets
// past the side's own stock.
func (q *Query) play(side *game.Side, pack int, move board.Move) (effect game.Effect, sent int) {
	effect = side.Play(q.Packs[pack], move)
	return effect, q.exchange(side, pack, effect.Garbage)
}

// exchange ends the turn of a pack, and returns what gets past the side's own stock.
func (q *Query) exchange(side *game.Side, pack, garbage int) (sent int) {
	balance := side.Stock + q.arriving(pack) - garbage
	side.Stock = max(balance, 0)
	if pack == q.Incoming.Wait {
		side.Gauge = max(side.Gauge-q.Incoming.Drain, 0)
	}
	return max(-balance, 0)
}

// PlayOut returns the side after a line, and what its last move sent.
func (q *Query) PlayOut(moves []board.Move) (side game.Side, sent int) {
	side = q.Root
	for pack, move := range moves {
		_, sent = q.play(&side, pack, move)
	}
	return side, sent
}

// place lands the garbage and a drop of one of the packs, and resolves nothing.
func (q *Query) place(side *game.Side, pack int, move board.Move) {
	side.LandGarbage()
	side.Field.Place(q.Packs[pack], move)
}

// ContextAfter is the context of the fields that that many packs have made.
func (q *Query) ContextAfter(packs int) eval.Context {
	stock := q.Root.Stock
	for pack := range packs {
		if stock >= game.GarbageRow {
			stock -= game.GarbageRow
		}
		stock += q.arriving(pack)
	}
	turn := q.Turn + packs
	return eval.Context{
		Turn: turn, Packs: q.Packs[packs:], Left: q.Depth - packs, Stock: stock,
		Threatened: q.ThreatFrom > 0 && turn >= q.ThreatFrom,
	}
}
