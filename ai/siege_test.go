package ai

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
)

const unaimed = -1

func TestASiegeHeadsForTheTurnOnWhichTheAnswerFallsShort(t *testing.T) {
	own := bookOf(map[int]int{0: 14, 2: 15, 5: 17})
	best := func(answers ...float64) int {
		wait, _ := windows{answers: answers, digits: 36}.best(own, unaimed)
		return wait
	}
	require.Equal(t, 0, best(12, 14, 16, 17, 18, 19))
	require.Equal(t, 2, best(15, 14, 13, 17, 18, 19))
	require.Equal(t, 5, best(15, 15, 16, 15, 15, 15))
}

func TestAShortChainOpensNoWindow(t *testing.T) {
	wait, _ := windows{answers: []float64{3, 3, 3}}.best(bookOf(map[int]int{1: shortestSiegeChain - 1}), unaimed)
	require.Equal(t, -1, wait)
}

func TestAnEvenStrikeIsTakenOnceTheOpponentMustSoonFire(t *testing.T) {
	own, answers := bookOf(map[int]int{0: 18, 6: 22}), []float64{18, 19, 20, 20, 21, 21, 21}
	early, _ := windows{answers: answers, digits: 30}.best(own, unaimed)
	late, _ := windows{answers: answers, digits: 60}.best(own, unaimed)
	require.Equal(t, []int{6, 0}, []int{early, late})
}

// ambushed returns a champion that has played that many turns against counter, and the state then.
func ambushed(t *testing.T, seed uint64, turns int, change func(*ChampionConfig)) (*champion, game.State) {
	t.Helper()
	packs := game.Deal(seed)
	player, foe := newChampion(t, packs, change), started(t, defaults(t, styleCounter), Options{Nodes: testNodes}, packs)
	var state game.State
	for state.Turn < turns {
		state.Step(packs[state.Turn], [2]board.Move{player.Move(state), foe.Move(state.Swapped())})
	}
	return player, state
}

func TestASiegeIsLaidOnlyToAnOpponentWhoWaits(t *testing.T) {
	player, state := ambushed(t, 1, 9, nil)
	plan := planFor(player, state)
	require.Contains(t, plan.Reason, "links back")
	require.GreaterOrEqual(t, plan.Chain, shortestSiegeChain)

	p := &position{State: state}
	require.True(t, player.besieges(p))
	p.Sides[0].Stock = game.GarbageRow
	require.False(t, player.besieges(p))
	p.Sides[0].Stock, player.foe = 0, habits{}
	require.False(t, player.besieges(p))

	player, state = ambushed(t, 1, 9, func(c *ChampionConfig) { c.Siege = false })
	require.False(t, strings.HasPrefix(planFor(player, state).Reason, "siege"))
}

func TestARaisedTriggerIsReadAsALongerAnswerThanASealedOne(t *testing.T) {
	player, state := ambushed(t, 1, 12, nil)
	answer := func() float64 {
		p := &position{State: state, budget: player.options.budget(&state)}
		return player.readAnswer(p, bookOf(map[int]int{0: 15})[0])
	}
	raised, pile := answer(), &state.Sides[1].Field
	for x, lid := 0, pile.Top()+1; x < board.Width; x++ {
		for pile.ColumnHeight(x) < lid {
			pile.Stack(x, board.Garbage)
		}
	}
	require.Greater(t, raised, answer()+3)
}

func TestAnAnswerThatNeedsSixRowsToLandIsRead(t *testing.T) {
	packs := []board.Pack{{0, 7, 1, 4}, {0, 9, 6, 8}, {6, 3, 3, 1}, {0, 2, 7, 4}, {3, 3, 0, 3}, {0, 4, 1, 5}, {7, 9, 0, 9}, {9, 3, 0, 1}}
	var state game.State
	// It has 15 links with the seventh pack, and about 10 before that.
	state.Sides[1].Field = field(t, `
		.......2..
		......25..
		......63..
		......11..
		....8.27..
		....6775..
		..6.2989..
		..525433..
		..333316..
		..9253127.`)
	player := newChampion(t, packs, nil)
	p := &position{State: state, budget: player.options.budget(&state)}
	require.Greater(t, player.readAnswer(p, bookOf(map[int]int{0: 15})[0]), 13.0)
}

func TestAHopelessSiegeIsLeftToTheExchange(t *testing.T) {
	player := newChampion(t, nil, nil)
	player.books[0] = bookOf(map[int]int{0: 15})
	lays := func(answer float64) bool {
		_, ok := player.layASiege(&position{windows: windows{answers: []float64{answer}, digits: 66}})
		return ok
	}
	require.True(t, lays(14))
	require.False(t, lays(21))
}
