package champion_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rensa/ai"
	"rensa/board"
	"rensa/eval"
	"rensa/game"
	"rensa/internal/player/playertest"
)

func newChampion(t *testing.T, packs []board.Pack, change func(*ai.ChampionConfig)) game.Planner {
	t.Helper()
	config := playertest.Defaults(t, "champion")
	if change != nil {
		change(&config.Champion)
	}
	return playertest.Started(t, config, ai.Options{Threads: 1, Nodes: playertest.Nodes}, packs).(game.Planner)
}

func planFor(player game.Planner, state game.State) game.Plan {
	player.Move(state)
	return player.Plan()
}

func TestASmallChainIsFiredOnlyWhenItKills(t *testing.T) {
	packs := game.Deal(1)
	own, turn := playertest.Building(t, packs, 8, 0)
	state := game.State{Turn: turn, Sides: [2]game.Side{own}}
	require.Greater(t, len(planFor(newChampion(t, packs, nil), state).Moves), 1)

	state.Sides[1].Field = playertest.Field(t, strings.Repeat("#......... ", board.Height))
	plan := planFor(newChampion(t, packs, nil), state)
	require.Contains(t, plan.Reason, "kill")
	require.Len(t, plan.Moves, 1)
}

func TestAnAttackIsCountered(t *testing.T) {
	packs := game.Deal(3)
	own, turn := playertest.Building(t, packs, 13, 0)
	own.Stock = 9 // nothing lands yet, so the chain is still there
	state := game.State{Turn: turn, Sides: [2]game.Side{own}}
	player, sent := newChampion(t, packs, nil), 0
	for range 12 {
		sent = max(sent, state.Sides[0].PlayAlone(packs[state.Turn], player.Move(state)).Garbage)
		if state.Turn++; state.Turn == turn+1 {
			state.Sides[0].Stock += 40
		}
	}
	require.GreaterOrEqual(t, sent, 45)
}

// duelOf plays a champion against a style, and returns its plans and the winner.
func duelOf(t *testing.T, seed uint64, style string, change func(*ai.ChampionConfig)) (plans []game.Plan, winner int) {
	t.Helper()
	const nodes = 4000
	packs, config := game.Deal(seed), playertest.Defaults(t, "champion")
	if change != nil {
		change(&config.Champion)
	}
	player := playertest.Started(t, config, ai.Options{Threads: 1, Nodes: nodes}, packs).(game.Planner)
	foe := playertest.Started(t, playertest.Defaults(t, style), ai.Options{Threads: 1, Nodes: nodes}, packs)
	for state := (game.State{}); ; {
		state.Step(packs[state.Turn], [2]board.Move{player.Move(state), foe.Move(state.Swapped())})
		plans = append(plans, player.Plan())
		if result, over := state.Result(); over {
			return plans, result.Winner
		}
	}
}

func TestItBeatsEachStyleAndGivesItsChance(t *testing.T) {
	for _, style := range []string{"classic", "counter", "bomber"} {
		plans, winner := duelOf(t, 1, style, nil)
		require.Zero(t, winner, style)
		require.Regexp(t, `^build: \d+ links in \d+, \d+ garbage \([3-6]\d% to win\)$`, plans[0].Reason)
	}
}

func TestItBracesOnlyIfItMay(t *testing.T) {
	braces := func(may bool) bool {
		return slices.ContainsFunc([]uint64{1, 2}, func(seed uint64) bool {
			plans, _ := duelOf(t, seed, "tuned", func(c *ai.ChampionConfig) { c.Brace = may })
			return slices.ContainsFunc(plans, func(plan game.Plan) bool { return strings.HasPrefix(plan.Reason, "brace:") })
		})
	}
	require.True(t, braces(true))
	require.False(t, braces(false))
}

func TestItPlaysToTheLastPack(t *testing.T) {
	packs := game.Deal(2)
	own, _ := playertest.Building(t, packs, 12, 1)
	player, state := newChampion(t, packs, nil), game.State{Turn: game.MaxTurns - 6, Sides: [2]game.Side{own, own}}
	for state.Turn < game.MaxTurns {
		move := player.Move(state)
		require.True(t, state.Sides[0].Legal(move))
		state.Step(packs[state.Turn], [2]board.Move{move, move})
	}
	require.False(t, state.Sides[0].Field.ToppedOut())
}

// onTheClock is a champion whose width ends every search before the clock can.
func onTheClock(t *testing.T, packs []board.Pack, keepLines bool) game.Player {
	t.Helper()
	config := playertest.Defaults(t, "champion")
	config.Champion.Width, config.Champion.Polish, config.Champion.KeepLines = 500, 0, keepLines
	return playertest.Started(t, config, ai.Options{Threads: 1}, packs)
}

// longestWithNoTime plays on from a state with an empty clock, which searches two packs ahead.
func longestWithNoTime(player game.Player, packs []board.Pack, state game.State) (links int) {
	for state.Sides[0].Clock = 0; state.Turn < 18; state.Turn++ {
		links = max(links, state.Sides[0].Play(packs[state.Turn], player.Move(state)).Chain)
	}
	return links
}

func afterTheFirstMove(player game.Player, packs []board.Pack) game.State {
	state := game.State{Sides: [2]game.Side{{Clock: time.Hour}}}
	state.Sides[0].Play(packs[0], player.Move(state))
	state.Turn++
	return state
}

func TestAWideSearchsLineOutlivesNarrowOnes(t *testing.T) {
	packs := game.Deal(5)
	longest := func(keepLines bool) int {
		player := onTheClock(t, packs, keepLines)
		return longestWithNoTime(player, packs, afterTheFirstMove(player, packs))
	}
	require.Greater(t, longest(true), max(longest(false), 10))
}

func TestPonderingFindsLinesForTheNextTurn(t *testing.T) {
	packs, config := game.Deal(6), playertest.Defaults(t, "champion")
	config.Champion.Width = 500
	longest := func(ponder bool) int {
		evaluator := &switchable{}
		player := playertest.Started(t, config, ai.Options{Threads: 1, Evaluator: evaluator}, packs)
		state := afterTheFirstMove(player, packs)
		if evaluator.on = playertest.Wary(0); ponder {
			player.(game.Ponderer).Ponder(t.Context())
		}
		return longestWithNoTime(player, packs, state)
	}
	require.Greater(t, longest(true), max(longest(false), 10))
}

// switchable scores nothing until it is given an evaluator, so the searches before that find little.
type switchable struct{ on eval.Evaluator }

func (s *switchable) Evaluate(batch *board.Batch, at eval.Context, scores []int64) {
	if clear(scores); s.on != nil {
		s.on.Evaluate(batch, at, scores)
	}
}
