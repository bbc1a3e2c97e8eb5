// Package playertest sets up the players and positions that the tests of the
// player packages share.
package playertest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/ai"
	"rensa/board"
	"rensa/eval"
	"rensa/game"
	"rensa/internal/player/search"
)

// Nodes is a budget at which the champion sees what a position holds.
const Nodes = 40_000

// Defaults is a style's config.
func Defaults(tb testing.TB, style string) ai.Config {
	tb.Helper()
	config, err := ai.Defaults(style)
	require.NoError(tb, err)
	return config
}

// Started is a player at the start of a game.
func Started(tb testing.TB, config ai.Config, options ai.Options, packs []board.Pack) game.Player {
	tb.Helper()
	player, err := ai.New(config, options)
	require.NoError(tb, err)
	player.Start(packs)
	return player
}

// PlaySolo plays against an opponent who only sends the given garbage, by turn.
func PlaySolo(player game.Player, packs []board.Pack, turns int, garbage map[int]int) (moves []board.Move, effects []game.Effect) {
	var state game.State
	state.Sides[0].Clock = game.DefaultClock
	for own := &state.Sides[0]; state.Turn < turns && !own.Field.ToppedOut(); state.Turn++ {
		own.Stock += garbage[state.Turn]
		move := player.Move(state)
		moves, effects = append(moves, move), append(effects, own.PlayAlone(packs[state.Turn], move))
	}
	return moves, effects
}

// Field parses a picture.
func Field(tb testing.TB, picture string) board.Field {
	tb.Helper()
	field, err := board.ParseField(picture)
	require.NoError(tb, err)
	return field
}

// Line is classic's moves from an empty field to a chain of at least that many links.
func Line(tb testing.TB, packs []board.Pack, links int) []board.Move {
	tb.Helper()
	problem := ai.Problem{Packs: packs, Depth: 20, Width: 300, Target: links}
	solution, err := ai.Solve(tb.Context(), Defaults(tb, "classic"), ai.Options{Threads: 1}, problem)
	require.NoError(tb, err)
	require.GreaterOrEqual(tb, solution.Chain, links)
	return solution.Moves
}

// Building returns a side that has followed that [Line] up to wait turns before it fires, and that turn.
func Building(tb testing.TB, packs []board.Pack, links, wait int) (side game.Side, turn int) {
	tb.Helper()
	line := Line(tb, packs, links)
	turn = len(line) - 1 - wait
	return After(game.Side{}, packs, line[:turn]), turn
}

// After is a side once it has played those moves undisturbed.
func After(side game.Side, packs []board.Pack, moves []board.Move) game.Side {
	side, _ = (&search.Query{Root: side, Packs: packs}).PlayOut(moves)
	return side
}

// Fires is the strike that those moves make, if they end with one and survive.
func Fires(side game.Side, packs []board.Pack, moves []board.Move) search.Strike {
	return search.Strike{Moves: moves}.From(side, packs, search.Incoming{})
}

// Wary is the built-in network with that wariness.
func Wary(wariness float64) eval.Evaluator {
	params := eval.DefaultLearnedParams()
	params.Wariness = wariness
	return eval.NewLearned(eval.Weights{}, params)
}

// Beam is a search like the champion's.
func Beam() search.Query {
	return search.Query{
		Depth: 15, Width: 400_000, Evaluator: Wary(eval.DefaultLearnedParams().Wariness), FireChain: 3,
		Noise: eval.Fixed(0.05), GroupShare: 0.12, Shortlist: 3, Skill: true, Centred: true, Tidy: true,
	}
}

// Planner is one at the start of a game, with a budget of nodes.
func Planner(packs []board.Pack, nodes int) *search.Planner {
	planner := search.NewPlanner(search.Options{Threads: 1, Nodes: nodes})
	planner.Start(packs)
	return planner
}

// Position is the first that such a [Planner] sees.
func Position(packs []board.Pack, state game.State, nodes int) *search.Position {
	return Planner(packs, nodes).Begin(state, Beam())
}
