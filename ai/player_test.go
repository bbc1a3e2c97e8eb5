package ai

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
)

func started(tb testing.TB, config Config, options Options, packs []board.Pack) game.Player {
	tb.Helper()
	player, err := New(config, options)
	require.NoError(tb, err)
	player.Start(packs)
	return player
}

func field(tb testing.TB, picture string) board.Field {
	tb.Helper()
	parsed, err := board.ParseField(picture)
	require.NoError(tb, err)
	return parsed
}

// playSolo plays against an opponent who only sends the given garbage, by turn.
func playSolo(player game.Player, packs []board.Pack, turns int, garbage map[int]int) (moves []board.Move, effects []game.Effect) {
	var state game.State
	state.Sides[0].Clock = game.DefaultClock
	for own := &state.Sides[0]; state.Turn < turns && !own.Field.ToppedOut(); state.Turn++ {
		own.Stock += garbage[state.Turn]
		move := player.Move(state)
		moves, effects = append(moves, move), append(effects, own.PlayAlone(packs[state.Turn], move))
	}
	return moves, effects
}

func TestReuseChangesNoMove(t *testing.T) {
	for _, style := range []string{styleClassic, styleCounter} {
		config, packs, garbage := defaults(t, style), game.Deal(5), map[int]int{9: 7, 17: 33}
		with, _ := playSolo(started(t, config, Options{Nodes: 20_000, Threads: 2}, packs), packs, 30, garbage)
		config.Search.Reuse = false
		without, _ := playSolo(started(t, config, Options{Nodes: 20_000, Threads: 1}, packs), packs, 30, garbage)
		require.Len(t, with, 30)
		require.Equal(t, without, with)
	}
}

func TestClassicNeverLosesItsBestLine(t *testing.T) {
	packs := game.Deal(6)
	player := started(t, defaults(t, styleClassic), Options{Nodes: 100_000}, packs).(*classicPlayer)
	var state game.State
	state.Sides[0].Play(packs[0], player.Move(state))
	planned := player.Plan()
	require.GreaterOrEqual(t, planned.Chain, 11)
	player.options.Nodes = 1 // too narrow to find anything of its own
	longest := 0
	for state.Turn = 1; state.Turn < 20; state.Turn++ {
		longest = max(longest, state.Sides[0].Play(packs[state.Turn], player.Move(state)).Chain)
	}
	require.GreaterOrEqual(t, longest, planned.Chain)
}

func TestTheScaleIsTheArticles(t *testing.T) {
	scale := defaults(t, styleClassic).Scale
	require.InDelta(t, 10, scale.At(10), 1e-9)
	require.InDelta(t, 10*0.97*0.97, scale.At(12), 1e-9)
	require.InDelta(t, scale.At(15)*0.95*0.95*0.95*0.95*0.95, scale.At(30), 1e-9)
	require.InDelta(t, 12*1.04*1.04*10, scale.score(game.Effect{Chain: 12}, 9, 2, false), 1e-9)
	require.InDelta(t, 3, scale.score(game.Effect{Chain: 10}, 9, 2, false), 1e-9)
	require.InDelta(t, 100, scale.score(game.Effect{Chain: 10}, 9, 0, true), 1e-9)
}

func TestNoPlayerTopsOutWhenAMoveAvoidsIt(t *testing.T) {
	rng, packs, tight := rand.New(rand.NewPCG(7, 7)), game.Deal(7), 0
	for _, style := range Styles() {
		if style == styleRandom {
			continue
		}
		player := started(t, defaults(t, style), Options{Nodes: 2000, Threads: 1}, packs)
		for range 150 {
			state := game.State{Turn: rng.IntN(game.MaxTurns)}
			own := &state.Sides[0]
			own.Stock, own.Gauge = rng.IntN(25), rng.IntN(3)*40
			for range 12 {
				own.Field.StackGarbage()
			}
			for range 55 {
				if x := rng.IntN(board.Width); own.Field.ColumnHeight(x) < board.Height {
					own.Field.Stack(x, board.Cell(1+rng.IntN(9)))
					own.Field.Resolve()
				}
			}
			survives := func(move board.Move) bool {
				side := *own
				side.Play(packs[state.Turn], move)
				return own.Legal(move) && !side.Field.ToppedOut()
			}
			ways := 0
			for move := range board.Skill + 1 {
				if survives(move) {
					ways++
				}
			}
			move := player.Move(state)
			require.True(t, own.Legal(move))
			require.Equal(t, ways > 0, survives(move), "%s, stock %d\n%v", style, own.Stock, own.Field)
			if ways > 0 && ways < 6 {
				tight++
			}
		}
	}
	require.Positive(t, tight)
}

func TestTheSkillIsUsedWhenItIsTheBestMove(t *testing.T) {
	state := game.State{Turn: 498}
	state.Sides[0] = game.Side{Gauge: 80, Field: field(t, `
		1111111111
		1511511515
		1111111111
		1111111111
		1511511515
		1111111111`)}
	packs := make([]board.Pack, 499)
	packs[498] = board.Pack{2, 2, 2, 2}
	for _, style := range []string{styleClassic, styleBomber, styleChampion} {
		require.Equal(t, board.Skill, started(t, defaults(t, style), Options{Nodes: 2000}, packs).Move(state), style)
	}
}

func TestBomberFarmsTheGaugeAndBlasts(t *testing.T) {
	packs := game.Deal(8)
	_, effects := playSolo(started(t, defaults(t, styleBomber), Options{Nodes: 10_000}, packs), packs, 45, nil)
	biggest := 0
	for _, effect := range effects {
		if effect.Blasted > 0 {
			biggest = max(biggest, effect.Garbage)
		}
	}
	require.GreaterOrEqual(t, biggest, 80)
}

func TestCounterWaitsForTheAttackAndAnswersIt(t *testing.T) {
	answers := 0
	for seed := range uint64(3) {
		packs := game.Deal(seed)
		_, effects := playSolo(started(t, defaults(t, styleCounter), Options{Nodes: 60_000}, packs), packs, 26, map[int]int{15: 45})
		for turn, effect := range effects {
			if effect.Chain >= 11 {
				require.GreaterOrEqual(t, turn, 15)
				answers++
			}
		}
	}
	require.GreaterOrEqual(t, answers, 2)
}

func TestNoClockRunsOutEvenIfEveryShareIsSpent(t *testing.T) {
	const greediestTurn = 0.25
	for _, clock := range []time.Duration{time.Second, 10 * time.Second, game.DefaultClock, time.Hour} {
		var state game.State
		for state.Sides[0].Clock = clock; state.Turn < game.MaxTurns; state.Turn++ {
			b := Options{}.budget(&state)
			var q query
			b.limit(&q, greediestTurn)
			require.Less(t, time.Until(q.deadline), onlineTurnLimit)
			state.Sides[0].Clock -= time.Duration(greediestTurn*float64(b.spare)) + turnOverhead
			require.Positive(t, state.Sides[0].Clock)
		}
	}
}

func TestPlayersAnswerWithNoPacksAndNoTime(t *testing.T) {
	for _, style := range Styles() {
		require.Less(t, started(t, defaults(t, style), Options{}, nil).Move(game.State{Turn: 3}), board.Skill)
	}
}
