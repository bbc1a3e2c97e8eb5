package opponent_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/ai"
	"rensa/board"
	"rensa/game"
	"rensa/internal/player/odds"
	"rensa/internal/player/opponent"
	"rensa/internal/player/playertest"
	"rensa/internal/player/search"
)

var params = opponent.Params{Share: 0.006, KeepLines: true, Farming: true, Forecast: &odds.Default().Forecast}

// watcher shows a reader one state after another.
type watcher struct {
	planner *search.Planner
	reader  *opponent.Reader
}

func watch(packs []board.Pack, nodes int) watcher {
	return watcher{playertest.Planner(packs, nodes), opponent.NewReader(params)}
}

func (w watcher) read(turn int, foe game.Side) opponent.Reading {
	at := w.planner.Begin(game.State{Turn: turn, Sides: [2]game.Side{1: foe}}, playertest.Beam())
	defer w.planner.Follow(at, game.Plan{})
	w.reader.Advance(at)
	return w.reader.Read(at)
}

// readStyle is the reading once a style has played that many turns undisturbed.
func readStyle(t *testing.T, style string, seed uint64, turns int) (reading opponent.Reading) {
	t.Helper()
	packs := game.Deal(seed)
	w, foe := watch(packs, 5000), playertest.Started(t, playertest.Defaults(t, style), ai.Options{Nodes: playertest.Nodes}, packs)
	for state := (game.State{}); state.Turn < turns; state.Turn++ {
		state.Sides[0].Play(packs[state.Turn], foe.Move(state))
		reading = w.read(state.Turn+1, state.Sides[0])
	}
	return reading
}

const (
	chain = "2......... 1......... 6......... 9......... 8......... "
	cliff = chain + "#......... #......... #........."
)

func TestATriggerOnACliffIsRaised(t *testing.T) {
	w := watch(nil, 1)
	require.Zero(t, w.read(0, game.Side{Field: playertest.Field(t, chain)}).Raised)
	require.Equal(t, 1, w.read(1, game.Side{Field: playertest.Field(t, cliff)}).Raised)
}

func TestAStrikeThatIsPassedUpIsRememberedUntilOneIsFired(t *testing.T) {
	packs := game.Deal(2)
	foe, turn := playertest.Building(t, packs, 12, 0)
	w := watch(packs, playertest.Nodes)
	ready := w.read(turn, foe).Strikes.At(0)
	reading := w.read(turn+1, foe)
	require.Equal(t, []int{1, ready.Chain}, []int{reading.Held, reading.Declined})
	foe.Score += ready.Score
	reading = w.read(turn+2, foe)
	require.Equal(t, []int{0, 0}, []int{reading.Held, reading.Declined})
}

func TestABombersBlastIsSeenComing(t *testing.T) {
	reading := readStyle(t, "bomber", 9, 12)
	require.Greater(t, reading.Clearing, 40)
	require.Positive(t, reading.Forecast.LikeliestFrom(0).Blasted)
}

func TestTheForecastFavoursTheStrikeThatAPileIsMadeFor(t *testing.T) {
	const wait, piles = 2, 8
	var byWait [search.MaxDepth]float64
	for seed := range uint64(piles) {
		packs := game.Deal(seed)
		line := playertest.Line(t, packs, 13)
		var reading opponent.Reading
		for w, turn := watch(packs, playertest.Nodes), 0; turn < len(line)-wait; turn++ {
			reading = w.read(turn, playertest.After(game.Side{}, packs, line[:turn]))
		}
		require.Len(t, reading.Signs[0], odds.ForecastInputs)
		total := 0.0
		for _, threat := range reading.Forecast {
			byWait[threat.Wait()], total = byWait[threat.Wait()]+threat.Chance/piles, total+threat.Chance
		}
		require.LessOrEqual(t, total, 1+1e-9)
	}
	require.Equal(t, slices.Max(byWait[:]), byWait[wait])
	require.Greater(t, byWait[wait], 0.35)
}
