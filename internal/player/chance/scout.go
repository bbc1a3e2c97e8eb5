// Package chance gives a side's chance of winning from any position, with no
// history. A [Scout] searches what each side could fire and when, and how the
// other would answer; a [Model], learned from the results of duels, weighs that.
//
// Products are converted before they are added, so that no CPU fuses the two.
package chance

import (
	"context"
	"slices"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
	"rensa/internal/player/search"
)

// The packs that a scout's searches look at. A beam serves the turns that it
// aims at, so near and far strikes get a search each.
const (
	nearDepth   = 6
	farDepth    = 12
	answerDepth = 8 // from the strike that is answered
)

// LearnedWidth is the beam width of the surveys that the built-in model learned from.
const LearnedWidth = 24

// Scout surveys the positions of one sequence of packs. A survey depends only on
// its position, the packs, the width and the seed.
type Scout struct {
	searcher *search.Searcher
	batch    *board.Batch
	beam     search.Query
	dealt    []board.Pack // stand in for packs that are not known
	known    []board.Pack
	packs    []board.Pack
	searched map[question]*Prospects
}

// question is all that a side's prospects depend on.
type question struct {
	side     game.Side
	turn     int
	incoming search.Incoming
}

// NewScout returns a scout that has yet to [Scout.Begin].
func NewScout(options search.Options) *Scout {
	return &Scout{
		searcher: search.New(options), batch: board.NewBatch(options.Kernel), dealt: game.Deal(^options.Seed),
		searched: map[question]*Prospects{},
		beam: search.Query{
			Evaluator: eval.NewLearned(eval.Weights{}, eval.DefaultLearnedParams()),
			FireChain: 3, Noise: eval.Fixed(0.05), GroupShare: 0.12, Shortlist: 3, Skill: true, Centred: true,
		},
	}
}

// Begin sets the packs, from turn 0 for as long as they are known, and the width of the beams.
func (s *Scout) Begin(packs []board.Pack, width int) {
	s.known, s.beam.Width = packs[:min(len(packs), game.MaxTurns)], width
	s.packs = slices.Concat(s.known, s.dealt[len(s.known):])
	clear(s.searched)
}

// Survey searches a position. If ctx ends, what it gives is of no use until the next [Scout.Begin].
func (s *Scout) Survey(ctx context.Context, state game.State) *Survey {
	survey := &Survey{State: state}
	if _, survey.Over = state.Result(); !survey.Over {
		for i := range survey.Views {
			survey.Views[i] = s.view(ctx, state.Sides[i], state.Sides[1-i], state.Turn)
		}
	}
	survey.Winner, survey.Proven = prove(state, s.known)
	return survey
}

func (s *Scout) view(ctx context.Context, own, foe game.Side, turn int) View {
	v := View{Prospects: s.prospects(ctx, own, turn, search.Incoming{}), promise: s.promise(own, turn)}
	v.Goal, v.Best, v.Pressed = v.Strikes.Goal(), v.BestAnswer(foe, 0), own.Stock >= game.GarbageRow || v.Buried
	v.Now = s.attack(ctx, v.Prospects, v.Strikes.At(0), foe)
	v.Soon = s.attack(ctx, v.Prospects, v.Strikes[:min(len(v.Strikes), nearDepth)].Goal(), foe)
	return v
}

// attack plays a strike out, up to the defender's best answer.
func (s *Scout) attack(ctx context.Context, attacker *Prospects, strike search.Strike, defender game.Side) Attack {
	if strike.Garbage < search.LeastSpoiler {
		return Attack{}
	}
	turn := attacker.Query.Turn
	after, sent := attacker.Query.PlayOut(strike.Moves)
	a := Attack{Strike: strike, Sent: sent, promise: s.promise(after, turn+len(strike.Moves))}
	if sent > 0 {
		a.Defence = s.prospects(ctx, defender, turn, strike.Incoming(sent))
	} else {
		a.Defence = s.prospects(ctx, defender, turn, search.Incoming{})
	}
	a.Answer = a.Defence.BestAnswer(after, strike.Wait())
	return a
}

// prospects searches one side, with or without a strike on it to come.
func (s *Scout) prospects(ctx context.Context, side game.Side, turn int, incoming search.Incoming) *Prospects {
	side.Score, side.Clock = 0, 0
	asked := question{side, turn, incoming}
	if known := s.searched[asked]; known != nil {
		return known
	}
	q := s.beam
	q.Root, q.Turn, q.Packs, q.Incoming = side, turn, s.packs[turn:], incoming
	p := &Prospects{Query: q, Buried: true}
	run := func(q search.Query, depth int) search.Findings {
		q.Depth = depth
		found := s.searcher.Run(ctx, q)
		p.Strikes.Add(found.Strikes...)
		return found
	}
	depth := incoming.Wait + answerDepth
	if incoming.Garbage == 0 {
		near := q
		near.Tidy, depth = true, farDepth
		run(near, nearDepth)
	}
	found := run(q, depth)
	p.Quiet, p.Buried = found.Quiet, found.Buried
	if search.MayFarm(&side) {
		const gaugeWeight = 0.4
		farming := q.Farming(gaugeWeight)
		farming.Width = max(q.Width/3, 1)
		run(farming, farming.Depth)
	}
	s.searched[asked] = p
	return p
}

// promise is the chain that the builder's network foresees in a field, in tenths of a link.
func (s *Scout) promise(side game.Side, turn int) int {
	s.batch.Reset()
	s.batch.Add(side.Field)
	var score [1]int64
	s.beam.Evaluator.Evaluate(s.batch, eval.Context{Turn: turn, Packs: s.packs[turn:], Left: search.MaxDepth, Stock: side.Stock}, score[:])
	return int(score[0] * 10 / eval.Unit)
}
