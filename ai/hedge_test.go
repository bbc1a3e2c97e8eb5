package ai

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
)

func TestTwinsSendAsMuchFromDifferentPiles(t *testing.T) {
	found := 0
	for seed := range uint64(4) {
		packs := game.Deal(seed)
		q := newChampion(t, packs, nil).query(game.Side{}, 0, 14)
		q.width, q.fork = 400, ambushShowsBy
		strikes := newSearcher(Options{Threads: 1}).run(t.Context(), q).strikes
		require.Equal(t, strikes, newSearcher(Options{Threads: 3}).run(t.Context(), q).strikes)
		for _, s := range strikes {
			piles := map[board.Field]bool{}
			for _, twin := range s.twins {
				require.Equal(t, s.Garbage, twin.from(game.Side{}, packs).Garbage)
				require.Equal(t, s.wait(), twin.wait())
				for _, line := range []strike{s, twin} {
					pile, _ := q.playOut(line.moves[:q.fork])
					piles[pile.Field] = true
				}
			}
			if found += len(s.twins); len(s.twins) > 0 {
				require.Len(t, piles, len(s.twins)+1)
			}
		}
	}
	require.Positive(t, found)
}

func TestAHedgedOpeningIsNoSlowerAndGrowsLonger(t *testing.T) {
	gained := 0
	for seed := range uint64(8) {
		packs := game.Deal(seed)
		open := func(hedge bool) (goal strike, growth int) {
			player := newChampion(t, packs, func(c *ChampionConfig) { c.Hedge = hedge })
			d := studied(player, game.State{})
			return d.goals[0], growthOf(player.laterStrikes(d.position, d.goals[0], ambushShowsBy), 0)
		}
		plain, plainGrowth := open(false)
		hedged, growth := open(true)
		require.True(t, hedged.wait() <= plain.wait() && hedged.Garbage == plain.Garbage || hedged.Garbage > plain.Garbage)
		gained += growth - plainGrowth
	}
	require.Positive(t, gained)
}

func TestAHedgeOutranksABetterResidueUntilTheFork(t *testing.T) {
	hedged := bookOf(map[int]int{10: 12})[10]
	tidier := hedged
	hedged.hedged, tidier.residue = ambushShowsBy, 1
	require.False(t, tidier.beats(&hedged))
	hedged = hedged.after(ambushShowsBy)
	require.True(t, tidier.beats(&hedged))
}
