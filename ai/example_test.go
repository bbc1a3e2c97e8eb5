package ai_test

import (
	"context"
	"fmt"
	"log"

	"rensa/ai"
	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

// longestReady scores a field by the chain that one more block would set off.
type longestReady struct{}

func (longestReady) Evaluate(batch *board.Batch, _ eval.Context, scores []int64) {
	for i, probe := range batch.ProbeDrops(board.DropProbe{}) {
		scores[i] = int64(probe.Chain) * eval.Unit
	}
}

// The beam searches with an evaluator of your own. The same options given to
// [ai.New] make a whole player of it.
func ExampleSolve() {
	config, err := ai.Defaults("classic")
	if err != nil {
		log.Fatal(err)
	}
	problem := ai.Problem{Packs: game.Deal(1), Depth: 12, Width: 200, Target: 8}
	solution, err := ai.Solve(context.Background(), config, ai.Options{Evaluator: longestReady{}}, problem)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Chain >= 8)
	// Output: true
}
