package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
	"rensa/internal/player/playertest"
	"rensa/internal/record"
	"rensa/runner"
)

var least = Options{Nodes: 1, Threads: 1}

// from is a transcript of some moves from a position.
func from(state game.State, packs []board.Pack, moves ...[2]board.Move) record.Game {
	played := record.Game{Number: 1, Transcript: runner.Transcript{Packs: packs, States: []game.State{state}}}
	for _, pair := range moves {
		state.Step(packs[state.Turn], pair)
		played.States = append(played.States, state)
	}
	return played
}

func firstTurn(t *testing.T, played record.Game) Turn {
	t.Helper()
	report, err := OneTurn(t.Context(), played, played.States[0].Turn, least)
	require.NoError(t, err)
	return report.Turns[0]
}

// race has both sides on one line, that many turns before 12 links or more.
func race(t *testing.T, wait int) (state game.State, packs []board.Pack, line []board.Move) {
	packs = game.Deal(1)
	side, turn := playertest.Building(t, packs, 12, wait)
	return game.State{Turn: turn, Sides: [2]game.Side{side, side}}, packs, playertest.Line(t, packs, 12)[turn:]
}

// wreck is the move that fires the longest chain of less than 8 links.
func wreck(t *testing.T, side game.Side, pack board.Pack) (worst board.Move) {
	longest := 0
	for move := range board.Move(board.Drops) {
		after := side
		if chain := after.Play(pack, move).Chain; chain > longest && chain < 8 {
			worst, longest = move, chain
		}
	}
	require.GreaterOrEqual(t, longest, shortestStrike)
	return worst
}

func TestAWastedChainIsAMistakeAndItsLineFires(t *testing.T) {
	state, packs, line := race(t, 1)
	turn := firstTurn(t, from(state, packs, [2]board.Move{wreck(t, state.Sides[0], packs[state.Turn]), line[0]}))
	assert.Equal(t, 0.5, turn.WinChance)
	verdict := turn.Sides[0]
	require.NotNil(t, verdict.Mistake)
	assert.Equal(t, EarlyStrike, verdict.Mistake.Kind)
	assert.Regexp(t, `^fired \d links; it could have had 1\d links in \d+ turns?$`, verdict.Mistake.Why)
	assert.Greater(t, verdict.Loss, turn.Sides[1].Loss+MistakeLoss)
	strike := playertest.Fires(state.Sides[0], packs[state.Turn:], verdict.Line)
	assert.Equal(t, verdict.Best, verdict.Line[0])
	assert.Contains(t, verdict.Plan, fmt.Sprintf("%d links", strike.Chain))
}

func TestATurnUsesNoHindsight(t *testing.T) {
	state, packs, line := race(t, 0)
	own := board.Drop(0, 0)
	struck, spared := from(state, packs, [2]board.Move{own, line[0]}), from(state, packs, [2]board.Move{own, own})
	turn := firstTurn(t, struck)
	assert.Equal(t, turn.Sides[0], firstTurn(t, spared).Sides[0], "the other side's move")

	unplayed := firstTurn(t, record.NewPosition(state, packs).AsGame())
	assert.Equal(t, turn.WinChance, unplayed.WinChance)
	assert.Nil(t, unplayed.Sides[0].Played)
	assert.Zero(t, unplayed.Sides[0].Loss)

	var told []int
	whole, err := Game(t.Context(), struck, Options{Nodes: 1, Threads: 5}, func(done, total int) { told = append(told, done, total) })
	require.NoError(t, err)
	assert.Equal(t, turn, whole.Turns[0], "later turns, and threads")
	assert.Equal(t, []int{1, 2, 2, 2}, told)

	swapped := firstTurn(t, from(state.Swapped(), packs, [2]board.Move{line[0], own}))
	assert.Equal(t, turn.Sides[0].Loss, swapped.Sides[1].Loss, "the seat")
}

func TestTheSkillIsFoundWhereItKills(t *testing.T) {
	packs := game.Deal(1)
	state := game.State{Turn: 20, Sides: [2]game.Side{
		{Field: playertest.Field(t, strings.Repeat("1212121212 1521521525 1212121212 ", 2)), Gauge: 80},
		{Field: playertest.Field(t, strings.Repeat("########## ", 6))},
	}}
	verdict := firstTurn(t, from(state, packs, [2]board.Move{board.Drop(0, 0), board.Drop(0, 0)})).Sides[0]
	assert.Equal(t, []board.Move{board.Skill}, verdict.Line)
	assert.Contains(t, verdict.Plan, "a kill")
}

func TestToppingOutIsNamed(t *testing.T) {
	packs := game.Deal(1)
	state := game.State{Turn: 5, Sides: [2]game.Side{
		{Field: playertest.Field(t, strings.Repeat("##........ ", 16))},
		{Field: playertest.Field(t, strings.Repeat("########## ", 8))},
	}}
	report, err := Game(t.Context(), from(state, packs, [2]board.Move{board.Drop(0, 0), board.Drop(0, 0)}), least, nil)
	require.NoError(t, err)
	require.NotNil(t, report.Decided)
	assert.Equal(t, [2]int{5, 0}, [2]int{report.Decided.Turn, report.Decided.Side})
	assert.Equal(t, ToppedOut, report.Decided.Kind)
}

func TestLinesEndWithTheKnownPacks(t *testing.T) {
	state, packs, _ := race(t, 4)
	for known := range 3 {
		for _, verdict := range firstTurn(t, from(state, packs[:state.Turn+1+known])).Sides {
			assert.LessOrEqual(t, len(verdict.Line), 1+known)
		}
	}
	_, err := OneTurn(t.Context(), from(state, packs[:state.Turn]), state.Turn, least)
	assert.ErrorContains(t, err, "is not known")
}

func TestDeepenRisesToItsBudgetAndStopsWhenAsked(t *testing.T) {
	state, packs, _ := race(t, 2)
	var budgets []int
	require.NoError(t, Deepen(t.Context(), state, packs, Options{Nodes: 2 * LeastNodes}, func(found Assessment) {
		budgets = append(budgets, found.Nodes)
		assert.True(t, slices.IsSortedFunc(found.Moves[0], byMerit))
		assert.Greater(t, len(found.Moves[1]), 1)
	}))
	assert.Equal(t, []int{LeastNodes, 2 * LeastNodes}, budgets)

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	reports := 0
	assert.ErrorIs(t, Deepen(ctx, state, packs, Options{Time: time.Hour}, func(Assessment) { reports++; stop() }), context.Canceled)
	assert.Equal(t, 1, reports)

	require.NoError(t, Deepen(t.Context(), state, packs, Options{Time: time.Nanosecond}, func(Assessment) { reports++ }))
	assert.Equal(t, 2, reports, "however short the time, there is a result")
}

func TestBalance(t *testing.T) {
	pennies := balance([][]float64{{0.2, -0.2}, {-0.2, 0.2}})
	assert.InDelta(t, 0.5, pennies[0][0], 0.02)
	dominant := balance([][]float64{{0.1, 0.3}, {-0.2, 0.1}})
	assert.Greater(t, min(dominant[0][0], dominant[1][0]), 0.95)
}

// story is a game that B won, from A's chances and the losses of its mistakes by turn.
func story(reason game.Reason, chances []float64, mistakes map[int]float64) (played record.Game, turns []Turn) {
	played.Record, played.States = &record.Record{Winner: new(1), Reason: reason}, make([]game.State, len(chances))
	for i, chance := range chances {
		verdict := Verdict{Played: new(board.Move), Chance: chance, Loss: mistakes[i], Phase: Opening}
		if verdict.Loss > 0 {
			verdict.Mistake = &Mistake{Kind: SpoiledChain}
		}
		turns = append(turns, Turn{Turn: i, WinChance: chance, Sides: [2]Verdict{verdict}})
	}
	return played, turns
}

func TestTheDecidingTurn(t *testing.T) {
	var reports []Report
	for i, test := range []struct {
		reason   game.Reason
		chances  []float64
		mistakes map[int]float64
		turn     int
		kind     Kind
	}{
		{game.TopOut, []float64{0.6, 0.1, 0.55, 0.3, 0.15, 0}, map[int]float64{0: 0.5, 2: 0.25, 3: 0.15}, 2, SpoiledChain},
		{game.Timeout, []float64{0.5, 0.05}, map[int]float64{0: 0.45}, 0, SpoiledChain},
		{game.TopOut, []float64{0.5, 0.45, 0.2, 0.1, 0}, nil, 1, Outplayed},
		{game.Timeout, []float64{0.5, 0.3, 0.3}, map[int]float64{0: 0.2}, 2, Forfeited},
		{record.Resignation, []float64{0.5, 0.45}, nil, 1, Forfeited},
	} {
		played, turns := story(test.reason, test.chances, test.mistakes)
		decided := decide(played, nil, turns)
		assert.Equal(t, []any{test.turn, 0, test.kind}, []any{decided.Turn, decided.Side, decided.Kind})
		reports = append(reports, Report{Game: i + 1, Turns: turns, Decided: decided})

		played.Record.Winner = nil
		assert.Nil(t, decide(played, nil, turns), "a draw")
	}
	bots := Summarise(reports)
	assert.Equal(t, [3]int{5, 5, 0}, [3]int{bots[0].Lost, bots[0].Mistakes, bots[1].Lost})
	assert.Equal(t, Way{Opening, SpoiledChain, 5, []Example{{2, 0, 0.45}, {1, 2, 0.25}}}, bots[0].Ways[0])
}
