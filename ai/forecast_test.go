package ai

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
)

// bookOf returns a book with a chain of so many links for each wait.
func bookOf(links map[int]int) (b book) {
	for wait, chain := range links {
		b.add(strike{moves: make([]board.Move, wait+1), Effect: game.Effect{Chain: chain, Score: board.ChainScore(chain), Garbage: board.ChainGarbage(chain)}})
	}
	return b
}

func TestTheEarliestLongChainIsTheLikeliest(t *testing.T) {
	threats := forecastOf(bookOf(map[int]int{0: 3, 1: 8, 3: 12, 6: 15}), &habits{})
	require.Len(t, threats, 3, "3 links send too little to count")
	require.Equal(t, 3, threats.line().wait())
	require.Equal(t, 3, threats.due())
	require.Less(t, threats.before(3), 0.1)
	require.Greater(t, threats.before(MaxDepth), 0.9)
	require.Less(t, threats.before(MaxDepth), 1.0)
	require.Len(t, threats.likeliest(5, 3), 2)
}

func TestAnOpponentWhoDeclinesAChainIsExpectedToWantMore(t *testing.T) {
	var side game.Side
	var seen habits
	strikes := bookOf(map[int]int{1: 12, 3: 14})
	require.Equal(t, 1, forecastOf(strikes, &seen).line().wait())
	seen.observe(&side, &side, bookOf(map[int]int{0: 13}))
	require.Equal(t, 3, forecastOf(strikes, &seen).line().wait())
}

func TestAChainThatStandsOutIsLikelierThanASmallOneBeforeIt(t *testing.T) {
	require.Equal(t, 1, forecastOf(bookOf(map[int]int{1: 11, 3: 12}), &habits{}).line().wait())
	require.Equal(t, 3, forecastOf(bookOf(map[int]int{1: 11, 3: 15}), &habits{}).line().wait())
}

func TestAChainThatTheOpponentHasLetShrinkIsNotItsPlan(t *testing.T) {
	var side game.Side
	var seen habits
	strikes := bookOf(map[int]int{2: 11, 3: 12})
	require.Equal(t, 2, forecastOf(strikes, &seen).line().wait())
	seen.observe(&side, &side, bookOf(map[int]int{4: 14, 5: 12}))
	seen.observe(&side, &side, bookOf(map[int]int{3: 11, 4: 12}))
	require.Equal(t, 3, forecastOf(strikes, &seen).line().wait())

	seen.observe(&side, &game.Side{Stock: 45}, bookOf(map[int]int{3: 14}))
	require.Equal(t, 2, forecastOf(strikes, &seen).line().wait(), "what garbage takes from it was not its choice")
}

func TestTheInitiativeCountsOnlyForAShotThatComesFirstAndHurts(t *testing.T) {
	with, without := defaultChampionConfig(), defaultChampionConfig()
	without.Initiative = 0
	gain := func(a, b shot) float64 { return with.race(a, b) - without.race(a, b) }
	later := shot{wait: 3, garbage: 79}
	require.Positive(t, gain(shot{wait: 2, garbage: 45}, later))
	require.Zero(t, gain(shot{wait: 2, garbage: 19}, later))
	require.Zero(t, gain(shot{wait: 3, garbage: 45}, later))
}

func TestNoStrikeIsForecastFromAnEmptyBook(t *testing.T) {
	threats := forecastOf(nil, &habits{})
	require.False(t, threats.line().exists())
	require.Equal(t, MaxDepth, threats.due())
}

func TestTheEarlierOfTwoEqualShotsWinsTheRace(t *testing.T) {
	config := defaultChampionConfig()
	early, late := shot{wait: 2, garbage: 50}, shot{wait: 3, garbage: 50}
	require.Zero(t, config.race(early, early))
	require.Greater(t, config.race(early, late), config.Tempo, "its rows also bury part of the later chain")
	require.InDelta(t, -config.race(early, late), config.race(late, early), 0)
	require.Negative(t, config.race(shot{wait: 2, garbage: 9}, late))
}

func TestAMuchLaterShotLosesToASecondStrike(t *testing.T) {
	config, small := defaultChampionConfig(), shot{garbage: 15}
	require.Greater(t, config.race(shot{wait: 6, garbage: 45}, small), config.race(shot{wait: 12, garbage: 105}, small))
}
