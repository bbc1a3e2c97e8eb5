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
		book.Add(search.Strike{Moves: make([]board.Move, wait+1), Effect: game.Effect{Garbage: 40}})
	}
	evenOnEachTurn := forecastOf(book, make([]odds.Features, len(book)), &odds.Network{})
	require.Len(t, evenOnEachTurn, 3)
	require.InDelta(t, 0.5, evenOnEachTurn[0].Chance, 1e-9)
	require.InDelta(t, 0.25+0.125, evenOnEachTurn[1].Chance, 1e-9)
	require.InDelta(t, 0.875, evenOnEachTurn.Before(3), 1e-9)
	require.Equal(t, 2, evenOnEachTurn.LikeliestFrom(1).Wait())
	require.False(t, evenOnEachTurn.LikeliestFrom(8).Exists())
}
