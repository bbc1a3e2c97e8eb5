package ai

import (
	"rensa/board"
	"rensa/game"
	"rensa/internal/beam"
)

// randomPlayer plays any legal move, each as likely as the next.
type randomPlayer struct{ seed uint64 }

func (*randomPlayer) Name() string { return "Rensa random" }

func (*randomPlayer) Start([]board.Pack) {}

func (p *randomPlayer) Move(state game.State) board.Move {
	own, choices := &state.Sides[0], uint64(board.Drops)
	if own.Legal(board.Skill) {
		choices++
	}
	return board.Move(beam.Mix(beam.Mix(p.seed)+own.Field.Hash()+uint64(state.Turn)) % choices)
}
