package game

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/internal/ref"
)

func TestRandomGamesEqualReference(t *testing.T) {
	rng, skills := rand.New(rand.NewPCG(1, 1)), 0
	for seed := range uint64(100) {
		var state State
		var plain [2]ref.Player
		state.Sides[0].Stock = rng.IntN(60)
		plain[0].Stock = state.Sides[0].Stock
		for _, pack := range Deal(seed) {
			var moves [2]board.Move
			var plainMoves [2]ref.Move
			for i := range moves {
				moves[i] = board.Move(rng.IntN(board.Drops))
				if state.Sides[i].Legal(board.Skill) && rng.IntN(4) == 0 {
					moves[i] = board.Skill
					skills++
				}
				plainMoves[i] = ref.Move{Skill: moves[i] == board.Skill, Position: moves[i].Position(), Rotation: moves[i].Rotation()}
			}
			state.Step(pack, moves)
			ref.Turn(&plain, [4]int{int(pack[0]), int(pack[1]), int(pack[2]), int(pack[3])}, plainMoves)
			for i, want := range plain {
				side := Side{Stock: want.Stock, Gauge: want.Gauge, Score: want.Score}
				for x, column := range want.Field {
					for _, cell := range column {
						side.Field.Stack(x, board.Cell(cell))
					}
				}
				require.Equal(t, side, state.Sides[i])
			}
			_, over := state.Result()
			require.Equal(t, plain[0].Field.ToppedOut() || plain[1].Field.ToppedOut(), over)
			if over {
				break
			}
		}
	}
	require.Positive(t, skills)
}

func TestDealFollowsTheRealRunner(t *testing.T) {
	packs := Deal(7)
	require.Len(t, packs, MaxTurns)
	require.Equal(t, packs, Deal(7))
	require.NotEqual(t, packs, Deal(8))
	var cells [10]int
	var holes [4]int
	for _, pack := range packs {
		for i, cell := range pack {
			cells[cell]++
			if cell == board.Empty {
				holes[i]++
			}
		}
	}
	require.Equal(t, [10]int{407, 177, 177, 177, 177, 177, 177, 177, 177, 177}, cells)
	require.Zero(t, holes[1])
	require.Greater(t, min(holes[0], holes[2], holes[3]), 100)
}

func TestEndings(t *testing.T) {
	var full Side
	for range board.Height + 1 {
		full.Field.StackGarbage()
	}
	leading := full
	leading.Score = 1
	for state, want := range map[State]Result{
		{Sides: [2]Side{full, {}}}:                       {1, TopOut},
		{Sides: [2]Side{{}, leading}}:                    {0, TopOut},
		{Sides: [2]Side{full, leading}}:                  {1, TopOut},
		{Sides: [2]Side{full, full}}:                     {Draw, TopOut},
		{Turn: MaxTurns}:                                 {Draw, TurnLimit},
		{Turn: MaxTurns, Sides: [2]Side{{Score: 2}, {}}}: {0, TurnLimit},
	} {
		got, over := state.Result()
		require.True(t, over)
		require.Equal(t, want, got)
	}
}

func TestForfeits(t *testing.T) {
	state := State{Sides: [2]Side{{}, {Score: 5}}}
	for faults, want := range map[[2]Reason]Result{
		{"", Crash}:                {0, Crash},
		{IllegalMove, ""}:          {1, IllegalMove},
		{Timeout, Timeout}:         {1, Timeout},
		{IllegalMove, IllegalMove}: {Draw, IllegalMove},
		{Timeout, Crash}:           {Draw, Timeout},
	} {
		got, over := state.Forfeit(faults)
		require.True(t, over)
		require.Equal(t, want, got)
	}
	_, over := state.Forfeit([2]Reason{})
	require.False(t, over)
}
