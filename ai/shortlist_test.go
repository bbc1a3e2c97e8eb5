package ai

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
)

func TestTheBestRatingsAreMarked(t *testing.T) {
	ratings, marks := make([][board.Drops]int32, 2), make([]uint64, 2)
	ratings[0][3], ratings[1][35], ratings[1][0], ratings[0][4] = 9000, 40, 20, -9000
	markBest(ratings, 2, marks)
	require.Equal(t, []uint64{1 << 3, 1 << 35}, marks)
}

func TestAShortlistBuildsLongerChainsForTheSameNodes(t *testing.T) {
	links := map[float64]int{}
	for _, shortlist := range []float64{0, 3} {
		config := defaults(t, styleChampion)
		config.Champion.Shortlist = shortlist
		c := championOf(config, Options{Threads: 1})
		for seed := range uint64(24) {
			c.Start(game.Deal(seed))
			q := c.query(game.Side{}, 0, 12)
			budget{nodes: 30_000}.limit(&q, ordinaryShare)
			links[shortlist] += c.searcher.run(t.Context(), q).strikes[11].Chain
		}
	}
	require.Greater(t, links[3], links[0]+4)
}
