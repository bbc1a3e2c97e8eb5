package game

import (
	"context"

	"rensa/board"
)

// Player chooses moves. Its methods are never called at the same time.
type Player interface {
	// Name is one line with none of \ / : * ? " < > |.
	Name() string
	// Start begins a game with these packs, one for each turn.
	Start(packs []board.Pack)
	// Move returns the move for state.Sides[0]. The first call may be at any turn.
	Move(state State) board.Move
}

// Plan is what a player meant by its last move.
type Plan struct {
	Moves  []board.Move // the move just played and those meant to follow
	Chain  int          // links that the last of them fires
	Reason string       // one line for people
}

// Planner is a [Player] that can explain its last move.
type Planner interface {
	Player
	Plan() Plan
}

// Ponderer is a [Player] that thinks while it waits for the next turn.
type Ponderer interface {
	Player
	// Ponder may be called after Move. It returns promptly once ctx ends.
	Ponder(ctx context.Context)
}
