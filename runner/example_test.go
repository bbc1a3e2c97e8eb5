package runner_test

import (
	"bytes"
	"log"
	"os"

	"rensa/board"
	"rensa/game"
	"rensa/runner"
)

// leftmost drops every pack at the left wall.
type leftmost struct{}

func (leftmost) Name() string               { return "Leftmost" }
func (leftmost) Start([]board.Pack)         {}
func (leftmost) Move(game.State) board.Move { return board.Drop(0, 0) }

func ExampleServe() {
	// A real bot reads os.Stdin.
	input := runner.AppendTurn(runner.AppendPacks(nil, game.Deal(1)), game.State{})
	if err := runner.Serve(leftmost{}, bytes.NewReader(input), os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Leftmost
	// 0 0
}
