package search_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
	"rensa/internal/player/playertest"
	"rensa/internal/player/search"
)

func TestAShortlistBuildsLongerChainsForTheSameNodes(t *testing.T) {
	links := map[float64]int{}
	for _, shortlist := range []float64{0, 3} {
		for seed := range uint64(24) {
			at := playertest.Position(game.Deal(seed), game.State{}, 30_000)
			q := at.Query(game.Side{}, 0, 12)
			q.Shortlist = shortlist
			links[shortlist] += at.Search(q, search.OrdinaryShare).Strikes[11].Chain
		}
	}
	require.Greater(t, links[3], links[0]+4)
}

func TestASearchThatIsALittleLateStillReachesItsDepth(t *testing.T) {
	q := opening(1, 8, 1000)
	q.Deadline = time.Now().Add(-time.Second)
	require.Len(t, run(t, q).Strikes, 2)
	q.Grace = time.Hour
	require.Len(t, run(t, q).Strikes, 8)
}

func TestAnEmptyFieldIsStartedInTheMiddle(t *testing.T) {
	for seed := range uint64(3) {
		require.Equal(t, 4, run(t, opening(seed, 6, 20)).Quiet[0].Position())
	}
}

func TestOfEqualStrikesTheOneWithTheBestResidueIsKept(t *testing.T) {
	q := opening(7, 13, 100)
	at, score := playertest.Position(q.Packs, game.State{}, 1), make([]int64, 1)
	residue := func(s search.Strike) int64 {
		after, _ := q.PlayOut(s.Moves)
		played := len(s.Moves)
		q.Evaluator.Evaluate(at.Batch(after.Field), eval.Context{Turn: played, Packs: q.Packs[played:], Left: search.MaxDepth}, score)
		return score[0]
	}
	tidy := run(t, q).Strikes
	require.Equal(t, tidy, search.New(search.Options{Threads: 3}).Run(t.Context(), q).Strikes)
	q.Tidy = false
	var gained int64
	for wait, plain := range run(t, q).Strikes {
		require.Equal(t, plain.Garbage, tidy[wait].Garbage)
		require.GreaterOrEqual(t, residue(tidy[wait]), residue(plain))
		gained += residue(tidy[wait]) - residue(plain)
	}
	require.Positive(t, gained)
}

func TestAPinnedLineSurvivesTheNarrowestBeam(t *testing.T) {
	q := opening(2, 20, 1)
	q.Pinned = playertest.Line(t, q.Packs, 12)
	require.GreaterOrEqual(t, run(t, q).Strikes[len(q.Pinned)-1].Chain, 12)
}

func TestABookKeepsOnlyWhatItsLinesStillFire(t *testing.T) {
	packs := game.Deal(2)
	line := playertest.Line(t, packs, 12)
	strike := playertest.Fires(game.Side{}, packs, line)
	var book search.Book
	book.Add(strike)

	side := playertest.After(game.Side{}, packs, line[:1])
	require.Equal(t, strike.After(1), book.Advanced(side, packs[1:]).At(strike.Wait()-1))
	side.Stock = board.Width * board.Height
	require.Empty(t, book.Advanced(side, packs[1:]))
}

func TestAPlanAppliesOnlyToTheFieldThatItExpected(t *testing.T) {
	packs, moves := game.Deal(1), []board.Move{3, 17, 20}
	planner := playertest.Planner(packs, 1)
	var state game.State
	move, _ := planner.Follow(planner.Begin(state, search.Query{}), game.Plan{Moves: moves})
	state.Step(packs[0], [2]board.Move{move, move})
	require.Equal(t, moves[1:], planner.Begin(state, search.Query{}).Planned)

	state.Sides[0].Field.StackGarbage()
	at := planner.Begin(state, search.Query{})
	require.True(t, at.Continues)
	require.Empty(t, at.Planned)
	state.Turn++
	require.False(t, planner.Begin(state, search.Query{}).Continues)
}
