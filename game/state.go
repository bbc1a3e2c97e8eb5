// Package game is CODE VS Reborn between two players: garbage, the skill
// gauge, scores, endings, the dealing of packs, and the [Player] interface.
package game

import (
	"time"

	"rensa/board"
)

// The constants of the rules.
const (
	MaxTurns     = 500
	MaxGauge     = 100
	SkillGauge   = 80 // the gauge that the skill needs
	GaugeGain    = 8  // for a turn with at least one link
	GarbageRow   = board.Width
	DefaultClock = 180 * time.Second
)

// Side is one player's part of the state.
type Side struct {
	Field board.Field
	Stock int // garbage that has yet to land
	Gauge int
	Score int
	Clock time.Duration // time left; the rules' functions leave it alone
}

// State is the game before a turn. In a state given to a [Player], Sides[0] is
// its own.
type State struct {
	Turn  int
	Sides [2]Side
}

// Swapped returns the state as the other player sees it.
func (s State) Swapped() State {
	s.Sides[0], s.Sides[1] = s.Sides[1], s.Sides[0]
	return s
}

// Effect is what one move did.
type Effect struct {
	Chain   int // links
	Blasted int // blocks that the skill removed
	Score   int
	Garbage int // sent, before any cancelling
}

// Legal reports whether the side may play the move.
func (s *Side) Legal(move board.Move) bool {
	return move < board.Drops || move == board.Skill && s.Gauge >= SkillGauge
}

// LandGarbage is the first step of a turn: with a stock of a row or more, one
// row lands. It reports whether one did.
func (s *Side) LandGarbage() bool {
	if s.Stock < GarbageRow {
		return false
	}
	s.Stock -= GarbageRow
	s.Field.StackGarbage()
	return true
}

// Play is the part of a turn that does not involve the opponent: garbage
// lands, the move resolves, and the score and gauge gain. The move must be legal.
func (s *Side) Play(pack board.Pack, move board.Move) Effect {
	s.LandGarbage()
	var effect Effect
	if move == board.Skill {
		s.Gauge = 0
		effect.Blasted, effect.Chain = s.Field.Explode()
	} else {
		effect.Chain = s.Field.Drop(pack, move)
	}
	blast := board.BlastScore(effect.Blasted)
	effect.Score = blast + board.ChainScore(effect.Chain)
	effect.Garbage = blast>>1 + board.ChainGarbage(effect.Chain)
	s.Score += effect.Score
	if effect.Chain > 0 {
		s.Gauge = min(s.Gauge+GaugeGain, MaxGauge)
	}
	return effect
}

// PlayAlone is a whole turn against an opponent who does nothing: [Side.Play],
// and then the garbage sent cancels the side's own stock.
func (s *Side) PlayAlone(pack board.Pack, move board.Move) Effect {
	effect := s.Play(pack, move)
	s.Stock = max(s.Stock-effect.Garbage, 0)
	return effect
}

// Drain is the gauge that a chain of that many links takes from the opponent.
func Drain(chain int) int {
	if chain < 3 {
		return 0
	}
	return 12 + 2*chain
}

// Step plays one turn of legal moves for both sides.
func (s *State) Step(pack board.Pack, moves [2]board.Move) [2]Effect {
	effects := [2]Effect{s.Sides[0].Play(pack, moves[0]), s.Sides[1].Play(pack, moves[1])}
	s.Exchange(effects)
	return effects
}

// Exchange ends a turn after [Side.Play] on both sides: gauges drain, garbage
// is sent and cancelled, and the turn's number advances.
func (s *State) Exchange(effects [2]Effect) {
	for i := range s.Sides {
		side, attack := &s.Sides[i], effects[1-i]
		side.Gauge = max(side.Gauge-Drain(attack.Chain), 0)
		side.Stock += attack.Garbage
	}
	cancelled := min(s.Sides[0].Stock, s.Sides[1].Stock)
	s.Sides[0].Stock -= cancelled
	s.Sides[1].Stock -= cancelled
	s.Turn++
}
