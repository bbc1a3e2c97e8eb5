package opponent

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
	"rensa/internal/player/odds"
	"rensa/internal/player/search"
)

func TestATurnWithNoKnownStrikeCountsWithTheNext(t *testing.T) {
	var book search.Book
	for _, wait := range []int{0, 2, 7} {
		book.Add(strikeOf(wait, 40))
	}
	evenOnEachTurn := forecastOf(book, make([]odds.Features, len(book)), &odds.Network{})
	require.Len(t, evenOnEachTurn, 3)
	require.InDelta(t, 0.5, evenOnEachTurn[0].Chance, 1e-9)
	require.InDelta(t, 0.25+0.125, evenOnEachTurn[1].Chance, 1e-9)
	require.Equal(t, evenOnEachTurn[1], evenOnEachTurn.At(2))
	require.False(t, evenOnEachTurn.At(1).Exists())
	require.Equal(t, 2, evenOnEachTurn.LikeliestFrom(1).Wait())
	require.False(t, evenOnEachTurn.LikeliestFrom(8).Exists())
}

func TestALargeStrikeAtHandIsAThreatHoweverUnlikely(t *testing.T) {
	var book search.Book
	for wait, garbage := range []int{60, 12, 60} {
		book.Add(strikeOf(wait, garbage))
	}
	threats := forecastOf(book, make([]odds.Features, len(book)), &odds.Network{Bias: -6 * odds.Scale})
	require.Len(t, threats, 1)
	require.Zero(t, threats[0].Wait())
}

func TestAStrikeThatOnlyCancelsSendsNoRow(t *testing.T) {
	cancels, lands := Threat{strikeOf(0, 60), 0.5, 9}, Threat{strikeOf(1, 79), 0.25, 38}
	require.Zero(t, cancels.Incoming())
	require.Equal(t, search.Incoming{Wait: 1, Garbage: 38}, lands.Incoming())
	require.Zero(t, Forecast{cancels, lands}.RowBefore(1))
	require.Equal(t, 0.25, Forecast{cancels, lands}.RowBefore(2))
}

func strikeOf(wait, garbage int) search.Strike {
	return search.Strike{Moves: make([]board.Move, wait+1), Effect: game.Effect{Garbage: garbage}}
}
