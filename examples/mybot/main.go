// Command mybot is a whole CODE VS Reborn bot: Rensa's beam and protocol
// around an evaluator of its own. Copy it to start yours.
package main

import (
	"log"
	"os"

	"rensa/ai"
	"rensa/board"
	"rensa/eval"
	"rensa/runner"
)

// lowAndReady likes a long chain that is ready to fire, and dislikes tall columns.
type lowAndReady struct{}

func (lowAndReady) Evaluate(batch *board.Batch, _ eval.Context, scores []int64) {
	const safeHeight = 10
	heights := batch.Heights()
	for i, probe := range batch.ProbeErases() {
		scores[i] = int64(probe.Chain) * eval.Unit
		for _, height := range heights[i] {
			scores[i] -= int64(max(0, int(height)-safeHeight)) * eval.Fixed(0.2)
		}
	}
}

func main() {
	config, err := ai.Defaults("classic")
	if err != nil {
		log.Fatal(err)
	}
	player, err := ai.New(config, ai.Options{Threads: 1, Evaluator: lowAndReady{}})
	if err != nil {
		log.Fatal(err)
	}
	if err := runner.Serve(player, os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
