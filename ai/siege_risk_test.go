package ai

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/game"
)

func TestASiegeDoesNotWaitPastAStrikeThatMayCome(t *testing.T) {
	own := bookOf(map[int]int{2: 13, 5: 17})
	w := windows{answers: []float64{14, 14, 13, 15, 15, 15}, digits: 27}
	safe, _ := w.best(own, unaimed)
	w.risks = []float64{2: 0.5}
	risky, _ := w.best(own, unaimed)
	require.Equal(t, []int{5, 2}, []int{safe, risky})
}

func TestOnlyAnEarlyAndSlowAmbushIsTrustedToHoldItsFire(t *testing.T) {
	risks := func(turn int, early bool) []float64 {
		player := newChampion(t, nil, nil)
		player.foe, player.books[1] = habits{raised: 3, early: early}, bookOf(map[int]int{1: 10, 2: 14, 3: 14, 4: 15})
		return player.strikeRisks(&position{State: game.State{Turn: turn}}, 4)
	}
	require.Equal(t, []float64{0, 0, 0, 0, 0}, risks(12, true))
	require.Equal(t, []float64{0, 0, 0.5, 0, 0}, risks(9, true), "14 links from 12 packs is a racer's pace")
	require.Equal(t, []float64{0, 0, 0.2, 0, 0.2}, risks(12, false))
}

func TestAnAmbushThatShowsLateIsNotEarly(t *testing.T) {
	early := func(from int) bool {
		player, p := newChampion(t, nil, nil), new(position)
		p.Sides[1].Field = field(t, "2......... 1......... 6......... 9......... 8......... #......... #......... #.........")
		for p.Turn = from; p.Turn < 14; p.Turn++ {
			player.watchForAmbush(p)
		}
		require.True(t, player.foe.ambushes())
		return player.foe.early
	}
	require.True(t, early(7))
	require.False(t, early(11))
}
