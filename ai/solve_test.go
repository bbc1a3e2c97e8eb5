package ai_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rensa/ai"
	"rensa/board"
	"rensa/eval"
	"rensa/game"
	"rensa/internal/player/playertest"
)

func solve(t *testing.T, style string, options ai.Options, problem ai.Problem) ai.Solution {
	t.Helper()
	solution, err := ai.Solve(t.Context(), playertest.Defaults(t, style), options, problem)
	require.NoError(t, err)
	fired := playertest.Fires(problem.Side, problem.Packs[problem.Turn:], solution.Moves)
	require.Equal(t, solution.Chain, fired.Chain, "the moves do not fire the chain")
	return solution
}

func TestEveryKernelAndThreadCountFindsTheSameMoves(t *testing.T) {
	for _, style := range []string{"classic", "counter", "champion"} {
		problem := ai.Problem{Packs: game.Deal(2), Depth: 12, Width: 100, Side: game.Side{Stock: 25}}
		want := solve(t, style, ai.Options{Threads: 1}, problem)
		require.GreaterOrEqual(t, want.Chain, 5)
		for i, kernel := range board.Kernels() {
			require.Equal(t, want, solve(t, style, ai.Options{Threads: 2 + i, Kernel: kernel}, problem))
		}
	}
}

// longestWithin tries every line.
func longestWithin(field board.Field, packs []board.Pack) (longest int) {
	for move := range board.Move(board.Drops) {
		child := field
		chain := child.Drop(packs[0], move)
		if len(packs) > 1 && chain < 3 {
			chain = max(chain, longestWithin(child, packs[1:]))
		}
		longest = max(longest, chain)
	}
	return longest
}

func TestAWideBeamEqualsExhaustiveSearch(t *testing.T) {
	for seed := range uint64(4) {
		packs := game.Deal(seed)
		for depth := 1; depth <= 3; depth++ {
			got := solve(t, "classic", ai.Options{}, ai.Problem{Packs: packs, Depth: depth, Width: 2000})
			require.Equal(t, longestWithin(board.Field{}, packs[:depth]), got.Chain)
		}
	}
}

func TestATargetIsMetAsEarlyAsTheSearchCan(t *testing.T) {
	problem := ai.Problem{Packs: game.Deal(4), Depth: 13, Width: 100, Target: 6}
	early := solve(t, "classic", ai.Options{}, problem)
	require.GreaterOrEqual(t, early.Chain, 6)
	problem.Target, problem.Depth = 0, len(early.Moves)-1
	require.Less(t, solve(t, "classic", ai.Options{}, problem).Chain, 6)
	problem.Target, problem.Depth = 99, 13
	require.Greater(t, solve(t, "classic", ai.Options{}, problem).Chain, early.Chain)
}

func TestAScoutLetsTheWideSearchEndWithTheTarget(t *testing.T) {
	var shares []float64
	problem := ai.Problem{Packs: game.Deal(4), Depth: 13, Time: time.Hour, Target: 3}
	problem.Progress = func(done float64, _ int) { shares = append(shares, done) }
	solution := solve(t, "champion", ai.Options{}, problem)
	require.GreaterOrEqual(t, solution.Chain, 3)
	require.Less(t, len(solution.Moves), problem.Depth)
	require.InDelta(t, 1, shares[len(shares)-1], 0)
}

func TestTheLearnedValueBuildsLongerChainsThanClassic(t *testing.T) {
	links := map[string]int{}
	for seed := range uint64(12) {
		for _, style := range []string{"classic", "champion"} {
			links[style] += solve(t, style, ai.Options{}, ai.Problem{Packs: game.Deal(seed), Depth: 12, Width: 100}).Chain
		}
	}
	require.Greater(t, links["champion"], links["classic"])
	require.GreaterOrEqual(t, links["classic"], 12*8)
}

func TestASearchOutOfTimeStillAnswers(t *testing.T) {
	problem := ai.Problem{Packs: game.Deal(1), Time: time.Nanosecond}
	require.Less(t, solve(t, "classic", ai.Options{}, problem).Nodes, 5000)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	solution, err := ai.Solve(ctx, playertest.Defaults(t, "champion"), ai.Options{}, ai.Problem{Packs: game.Deal(1)})
	require.NoError(t, err)
	require.Equal(t, board.Drops, solution.Nodes)
}

func TestBadProblemsAreRefused(t *testing.T) {
	packs := game.Deal(1)
	for want, problem := range map[string]ai.Problem{
		"turn 0 has no pack": {},
		"depth is 61":        {Packs: packs, Depth: ai.MaxDepth + 1},
		"width is -1":        {Packs: packs, Width: -1},
	} {
		_, err := ai.Solve(t.Context(), playertest.Defaults(t, "classic"), ai.Options{}, problem)
		require.ErrorContains(t, err, want)
	}
}

func TestExplainedTermsAddUpToTheScore(t *testing.T) {
	for style, evaluator := range map[string]eval.Evaluator{
		"classic":  eval.NewClassic(eval.DefaultParams()),
		"counter":  eval.NewCounter(eval.DefaultParams(), eval.DefaultCounterParams(), game.Deal(1)),
		"champion": eval.NewLearned(eval.Weights{}, eval.LearnedParams{Horizon: eval.DefaultLearnedParams().Horizon}),
	} {
		config, problem := playertest.Defaults(t, style), ai.Problem{Packs: game.Deal(1), Depth: 8, Width: 50}
		moves := solve(t, style, ai.Options{}, problem).Moves
		steps, err := ai.Explain(config, ai.Options{}, problem, moves)
		require.NoError(t, err)
		require.Equal(t, "chain", steps[len(moves)-1][0].Name)

		played, batch, score := len(moves)-1, new(board.Batch), make([]int64, 1)
		side := playertest.After(game.Side{}, problem.Packs, moves[:played])
		batch.Add(side.Field)
		evaluator.Evaluate(batch, eval.Context{Turn: played, Packs: problem.Packs[played:], Left: problem.Depth - played}, score)
		sum := 0.0
		for _, term := range steps[len(moves)-2] {
			sum += term.Score
		}
		require.InDelta(t, float64(score[0])/eval.Unit, sum, 1e-6)
	}
}
