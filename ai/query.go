package ai

import (
	"time"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

// query is one beam search.
type query struct {
	root         game.Side
	turn         int
	packs        []board.Pack // from that turn on
	depth, width int
	slack        int           // packs past the depth that the fields are valued for
	deadline     time.Time     // zero for none
	grace        time.Duration // past it, in which the last levels are still done, narrowly
	evaluator    eval.Evaluator
	fireChain    int     // links from which a field is searched no further
	noise        int64   // range of the seeded score that breaks ties
	groupShare   float64 // of a level that a group may take; 0 for all
	shortlist    float64 // children that are scored for each one kept, if the evaluator rates drops; 0 for all
	polish       float64 // share of the effort that goes into polishing the last strikes
	gaugeWeight  int64
	skill        bool         // whether the skill counts as a strike
	centred      bool         // whether an empty field is only dropped on in the middle
	tidy         bool         // whether equal strikes are told apart by what they leave
	pinned       []board.Move // a line that stays in the beam whatever its score
	incoming     incoming
	threatFrom   int   // the turn from which the opponent may have a strike; 0 for never
	memo         *memo // nil to reuse nothing
	// onLevel, if set, sees the findings after each level, and ends the search
	// by returning false.
	onLevel func(*findings) bool
}

// within returns the query with at most that depth.
func (q query) within(depth int) query {
	q.depth = min(q.depth, depth)
	return q
}

// unpolished returns the query for comparing turns, of which polishing would favour the last.
func (q query) unpolished() query {
	q.polish = 0
	return q
}

func (q *query) outOfTime() bool { return !q.deadline.IsZero() && passed(q.deadline.Add(q.grace)) }

// skips reports whether a move is left out. A pile builds alike wherever it
// stands, so its shifted copies would only crowd the beam.
func (q *query) skips(pack int, move board.Move) bool {
	const middle = board.Width/2 - 1
	return pack == 0 && q.centred && q.root.Field.Top() == 0 && move.Position() != middle
}

// incoming is the opponent's strike on the turn of pack number wait: the
// garbage that it sends, and the gauge that it drains.
type incoming struct{ wait, garbage, drain int }

// incoming is the strike as its target meets it, if it sends that much.
func (s strike) incoming(sent int) incoming { return incoming{s.wait(), sent, game.Drain(s.Chain)} }

// arriving is the garbage that the opponent sends on the turn of that pack.
func (q *query) arriving(pack int) int {
	if pack != q.incoming.wait {
		return 0
	}
	return q.incoming.garbage
}

// play plays one of the packs, and returns its effect and the garbage that gets
// past the side's own stock.
func (q *query) play(side *game.Side, pack int, move board.Move) (effect game.Effect, sent int) {
	effect = side.Play(q.packs[pack], move)
	balance := side.Stock + q.arriving(pack) - effect.Garbage
	side.Stock = max(balance, 0)
	if pack == q.incoming.wait {
		side.Gauge = max(side.Gauge-q.incoming.drain, 0)
	}
	return effect, max(-balance, 0)
}

// playOut returns the side after a line, and what its last move sent.
func (q *query) playOut(moves []board.Move) (side game.Side, sent int) {
	side = q.root
	for pack, move := range moves {
		_, sent = q.play(&side, pack, move)
	}
	return side, sent
}

// replay returns the strike that a line of drops makes, unless it tops out, and the side after it.
func (q *query) replay(moves []board.Move) (strike, game.Side) {
	line, side := strike{moves: moves}, q.root
	for pack, move := range moves {
		if line.Effect, _ = q.play(&side, pack, move); side.Field.ToppedOut() {
			return strike{}, side
		}
	}
	return line, side
}

// contextAfter is the context of the fields that that many packs have made.
func (q *query) contextAfter(packs int) eval.Context {
	stock := q.root.Stock
	for pack := range packs {
		if stock >= game.GarbageRow {
			stock -= game.GarbageRow
		}
		stock += q.arriving(pack)
	}
	turn := q.turn + packs
	return eval.Context{
		Turn: turn, Packs: q.packs[packs:], Left: q.depth + q.slack - packs, Stock: stock,
		Threatened: q.threatFrom > 0 && turn >= q.threatFrom,
	}
}

// strike is a line that ends with an attack. The zero value is none.
type strike struct {
	moves []board.Move
	game.Effect
	residue int64 // the score of the field that it leaves, if that was asked for
}

func (s strike) exists() bool { return len(s.moves) > 0 }

// beats reports whether it sends more than another for its turn, or as much and leaves a better field.
func (s strike) beats(other *strike) bool {
	return s.exists() && (!other.exists() || s.Garbage > other.Garbage || s.Garbage == other.Garbage && s.residue > other.residue)
}

// wait is the number of turns before it fires.
func (s strike) wait() int { return len(s.moves) - 1 }

// findings is what a search found.
type findings struct {
	strikes []strike     // strikes[d] is the strongest that fires with pack d
	quiet   []board.Move // the best line that fires nothing, as deep as any goes
	buried  bool         // every such line tops out within the depth
	nodes   int
	widest  int // the most fields expanded on one level
}
