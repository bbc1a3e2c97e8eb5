package ai

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

func defaults(tb testing.TB, style string) Config {
	tb.Helper()
	config, err := Defaults(style)
	require.NoError(tb, err)
	return config
}

func solve(t *testing.T, style string, options Options, problem Problem) Solution {
	t.Helper()
	solution, err := Solve(t.Context(), defaults(t, style), options, problem)
	require.NoError(t, err)
	fired, _ := replay(problem.Side, problem.Packs[problem.Turn:], solution.Moves)
	require.Equal(t, solution.Chain, fired.Chain, "the moves do not fire the chain")
	return solution
}

func TestEveryKernelAndThreadCountFindsTheSameMoves(t *testing.T) {
	for _, style := range []string{styleClassic, styleCounter, styleChampion} {
		problem := Problem{Packs: game.Deal(2), Depth: 12, Width: 100, Side: game.Side{Stock: 25}}
		want := solve(t, style, Options{Threads: 1}, problem)
		require.GreaterOrEqual(t, want.Chain, 5)
		for i, kernel := range board.Kernels() {
			require.Equal(t, want, solve(t, style, Options{Threads: 2 + i, Kernel: kernel}, problem))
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
			got := solve(t, styleClassic, Options{}, Problem{Packs: packs, Depth: depth, Width: 2000})
			require.Equal(t, longestWithin(board.Field{}, packs[:depth]), got.Chain)
		}
	}
}

func TestATargetIsMetAsEarlyAsTheSearchCan(t *testing.T) {
	problem := Problem{Packs: game.Deal(4), Depth: 13, Width: 100, Target: 6}
	early := solve(t, styleClassic, Options{}, problem)
	require.GreaterOrEqual(t, early.Chain, 6)
	problem.Target, problem.Depth = 0, len(early.Moves)-1
	require.Less(t, solve(t, styleClassic, Options{}, problem).Chain, 6)
	problem.Target, problem.Depth = 99, 13
	require.Greater(t, solve(t, styleClassic, Options{}, problem).Chain, early.Chain)
}

func TestAScoutLetsTheWideSearchEndWithTheTarget(t *testing.T) {
	var shares []float64
	problem := Problem{Packs: game.Deal(4), Depth: 13, Time: time.Hour, Target: 3}
	problem.Progress = func(done float64, _ int) { shares = append(shares, done) }
	solution := solve(t, styleChampion, Options{}, problem)
	require.GreaterOrEqual(t, solution.Chain, 3)
	require.Less(t, len(solution.Moves), problem.Depth)
	require.InDelta(t, 1, shares[len(shares)-1], 0)
}

func TestTheLearnedValueBuildsLongerChainsThanClassic(t *testing.T) {
	links := map[string]int{}
	for seed := range uint64(12) {
		for _, style := range []string{styleClassic, styleChampion} {
			links[style] += solve(t, style, Options{}, Problem{Packs: game.Deal(seed), Depth: 12, Width: 100}).Chain
		}
	}
	require.Greater(t, links[styleChampion], links[styleClassic])
	require.GreaterOrEqual(t, links[styleClassic], 12*8)
}

func TestASearchOutOfTimeStillAnswers(t *testing.T) {
	problem := Problem{Packs: game.Deal(1), Time: time.Nanosecond}
	require.Less(t, solve(t, styleClassic, Options{}, problem).Nodes, 5000)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	solution, err := Solve(ctx, defaults(t, styleChampion), Options{}, Problem{Packs: game.Deal(1)})
	require.NoError(t, err)
	require.Equal(t, board.Drops, solution.Nodes)
}

func TestBadProblemsAreRefused(t *testing.T) {
	packs := game.Deal(1)
	for want, problem := range map[string]Problem{
		"turn 0 has no pack": {},
		"depth is 61":        {Packs: packs, Depth: MaxDepth + 1},
		"width is -1":        {Packs: packs, Width: -1},
	} {
		_, err := Solve(t.Context(), defaults(t, styleClassic), Options{}, problem)
		require.ErrorContains(t, err, want)
	}
}

func TestExpandingAllocatesNothing(t *testing.T) {
	for _, style := range []string{styleClassic, styleChampion} {
		config, problem := defaults(t, style), Problem{Packs: game.Deal(1), Depth: 10, Width: 200}
		s, q := newSearcher(Options{Threads: 1}), problem.query(config)
		q.evaluator = evaluatorFor(config, Options{}, problem.Packs)
		q.onLevel = func(found *findings) bool { return len(found.strikes) < 8 }
		s.run(t.Context(), q)
		s.level++
		s.expandLevel(t.Context(), q.width)
		require.Zero(t, testing.AllocsPerRun(2, func() {
			s.workers[0].beginLevel(q.width)
			s.workers[0].expand(0, chunkParents)
		}))
	}
}

func TestExplainedTermsAddUpToTheScore(t *testing.T) {
	for _, style := range []string{styleClassic, styleCounter, styleChampion} {
		config, problem := defaults(t, style), Problem{Packs: game.Deal(1), Depth: 8, Width: 50}
		moves := solve(t, style, Options{}, problem).Moves
		steps, err := Explain(config, Options{}, problem, moves)
		require.NoError(t, err)
		require.Equal(t, "chain", steps[len(moves)-1][0].Name)

		q, batch, score := problem.query(config), new(board.Batch), make([]int64, 1)
		side, _ := q.playOut(moves[:len(moves)-1])
		batch.Add(side.Field)
		evaluatorFor(config, Options{}, problem.Packs).Evaluate(batch, q.contextAfter(len(moves)-1), score)
		sum := 0.0
		for _, term := range steps[len(moves)-2] {
			sum += term.Score
		}
		require.InDelta(t, float64(score[0])/eval.Unit, sum, 1e-6)
	}
}
