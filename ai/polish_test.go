package ai

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/game"
)

func TestPolishingBuildsLongerChainsForTheSameNodes(t *testing.T) {
	const packs = 15
	links := map[float64]int{}
	for _, share := range []float64{0, 0.4} {
		c := championOf(defaults(t, styleChampion), Options{Threads: 1})
		for seed := range uint64(12) {
			c.Start(game.Deal(seed))
			q := c.query(game.Side{}, 0, packs)
			q.polish = share
			budget{nodes: 150_000}.limit(&q, ordinaryShare)
			for _, s := range c.searcher.run(t.Context(), q).strikes[packs-polishedTurns:] {
				links[share] += s.Chain
			}
		}
	}
	require.Greater(t, links[0.4], links[0]+5)
}

func TestPolishedStrikesHoldUnderGarbage(t *testing.T) {
	c, gained := championOf(defaults(t, styleChampion), Options{Threads: 1}), 0
	for seed := range uint64(10) {
		c.Start(game.Deal(seed))
		q := c.query(game.Side{Stock: 21}, 0, 12)
		q.width, q.incoming = 200, incoming{wait: 6, garbage: 30}
		rough := c.searcher.run(t.Context(), q).strikes
		q.polish = 0.7
		for wait, s := range c.searcher.run(t.Context(), q).strikes {
			replayed, _ := q.replay(s.moves)
			require.Equal(t, s.Effect, replayed.Effect)
			require.GreaterOrEqual(t, s.Chain, rough[wait].Chain)
			gained += s.Chain - rough[wait].Chain
		}
	}
	require.Positive(t, gained)
}

func TestPolishingStopsWithItsContext(t *testing.T) {
	c := championOf(defaults(t, styleChampion), Options{Threads: 1})
	c.Start(game.Deal(1))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	q, beamNodes := c.query(game.Side{}, 0, 12), 0
	q.width, q.polish = 200, 0.9
	q.onLevel = func(found *findings) bool {
		if beamNodes = found.nodes; len(found.strikes) == q.depth {
			cancel()
		}
		return true
	}
	found := c.searcher.run(ctx, q)
	require.Equal(t, beamNodes, found.nodes)
	require.GreaterOrEqual(t, found.strikes[q.depth-1].Chain, fewestPolishedLinks)
}
