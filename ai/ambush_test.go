package ai

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/game"
)

func TestATriggerOnACliffIsRaised(t *testing.T) {
	player := newChampion(t, nil, nil)
	const chain = "2......... 1......... 6......... 9......... 8......... "
	require.True(t, player.triggerIsRaised(field(t, chain+"#......... #......... #.........")))
	require.False(t, player.triggerIsRaised(field(t, chain)))
}

func TestAnAmbushIsSeenBeforeAStrikeIsDue(t *testing.T) {
	ambushes := func(style string, watch bool) (seen int) {
		for seed := range uint64(6) {
			packs := game.Deal(seed)
			foe := started(t, defaults(t, style), Options{Nodes: testNodes}, packs)
			player, p := newChampion(t, packs, func(c *ChampionConfig) { c.Ambush = watch }), new(position)
			for p.Turn < 9 {
				p.Sides[1].Play(packs[p.Turn], foe.Move(p.Swapped()))
				p.Turn++
				player.watchForAmbush(p)
			}
			if !player.races() {
				seen++
			}
		}
		return seen
	}
	require.GreaterOrEqual(t, ambushes(styleCounter, true), 5)
	require.Zero(t, ambushes(styleCounter, false))
	require.LessOrEqual(t, ambushes(styleTuned, true), 1)
}

func TestARaisedTriggerIsNoAmbushAfterAStrike(t *testing.T) {
	p := new(position)
	p.Sides[1].Field = field(t, "2......... 1......... 6......... 9......... 8......... #......... #......... #.........")
	player := newChampion(t, nil, nil)
	ambushes := func() bool {
		player.watchForAmbush(p)
		player.watchForAmbush(p)
		return player.foe.ambushes()
	}
	require.True(t, ambushes())
	player.foe.observe(&game.Side{}, &game.Side{Score: 90}, nil)
	require.False(t, ambushes())
}

func TestAnOpponentUnderGarbageNoLongerWaits(t *testing.T) {
	seen := habits{held: 5, raised: 3, declined: 15}
	seen.observe(&game.Side{}, &game.Side{Stock: 45}, nil)
	require.False(t, seen.waits())
	require.Equal(t, new(habits).wanted(), seen.wanted())
}
