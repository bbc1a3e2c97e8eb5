package ai

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
)

func TestAnEmptyFieldIsStartedInTheMiddle(t *testing.T) {
	for seed := range uint64(3) {
		solution := solve(t, styleChampion, Options{}, Problem{Packs: game.Deal(seed), Depth: 6, Width: 20})
		require.Equal(t, 4, solution.Moves[0].Position())
	}
}

func TestOfEqualStrikesTheOneWithTheBestResidueIsKept(t *testing.T) {
	packs, gained := game.Deal(7), 0.0
	player := newChampion(t, packs, nil)
	d := duel{champion: player}
	find := func(tidy bool, threads int) []strike {
		q := player.query(game.Side{}, 0, 13)
		q.width, q.tidy = 100, tidy
		return newSearcher(Options{Threads: threads}).run(t.Context(), q).strikes
	}
	standing := func(s strike) float64 {
		_, after := replay(game.Side{}, packs, s.moves)
		return d.standing(after, len(s.moves))
	}
	plain, tidy := find(false, 1), find(true, 1)
	require.Equal(t, tidy, find(true, 3))
	for wait := range plain {
		require.Equal(t, plain[wait].Garbage, tidy[wait].Garbage)
		require.GreaterOrEqual(t, standing(tidy[wait]), standing(plain[wait]))
		gained += standing(tidy[wait]) - standing(plain[wait])
	}
	require.Positive(t, gained)
}

func TestARaceBringsTheGoalForward(t *testing.T) {
	goalWait := func(race bool, theirWait int) int {
		player := newChampion(t, nil, func(c *ChampionConfig) { c.Race = race })
		player.books[0] = bookOf(map[int]int{3: 12, 5: 15})
		threats := forecastOf(bookOf(map[int]int{theirWait: 16}), &habits{})
		return player.goal(&position{State: game.State{Turn: ambushShowsBy}, forecast: threats}).wait()
	}
	require.Equal(t, 5, goalWait(false, 4))
	require.Equal(t, 5, goalWait(true, 8))
	require.Equal(t, 3, goalWait(true, 4))
}

func TestTheQuickestStrikeIsNotPlannedBeforeAnAmbushCouldShow(t *testing.T) {
	player := newChampion(t, nil, nil)
	player.books[0] = bookOf(map[int]int{3: 12, 5: 13})
	p := position{forecast: forecastOf(bookOf(map[int]int{4: 16}), &habits{})}
	require.Equal(t, 13, player.goal(&p).Chain)
	p.Turn = ambushShowsBy
	require.Equal(t, 12, player.goal(&p).Chain)
}

func TestASmallStrikeIsNotPlannedAgainstACleanField(t *testing.T) {
	player := newChampion(t, nil, func(c *ChampionConfig) { c.Race = false })
	player.books[0] = bookOf(map[int]int{1: 11, 6: 12})
	var p position
	require.Equal(t, 12, player.goal(&p).Chain)
	p.Sides[1].Stock = 30
	require.Equal(t, 11, player.goal(&p).Chain)
}

func TestAgainstAFarmerThePlanIsAStrikeThatFillsItsField(t *testing.T) {
	player := facingAFarmer(t, nil)
	player.books[0] = bookOf(map[int]int{1: 13, 6: 16})
	require.Equal(t, 16, player.goal(&position{}).Chain)
	player.config.Champion.Farming, player.config.Champion.Race = false, false
	require.Equal(t, 13, player.goal(&position{}).Chain)
}

func TestAStandoffIsSearchedFarAhead(t *testing.T) {
	packs := game.Deal(8)
	side, turn := building(t, packs, 14, 0)
	require.True(t, inStandoff(&side))
	player := newChampion(t, packs, nil)
	state := game.State{Turn: turn, Sides: [2]game.Side{side, side}}
	player.nextTurn, player.last = turn, state
	now, _ := replay(side, packs[turn:], solve(t, styleChampion, Options{}, Problem{Side: side, Packs: packs, Turn: turn, Depth: 1}).Moves)
	player.books[0].add(now)
	studied(player, state)
	require.GreaterOrEqual(t, len(player.books[0]), 12)
	require.Greater(t, player.books[0].records()[len(player.books[0].records())-1].Chain, now.Chain+2)
}

func TestABombersBlastIsSeenComing(t *testing.T) {
	packs := game.Deal(9)
	bomber := started(t, defaults(t, styleBomber), Options{Nodes: testNodes}, packs)
	var state game.State
	var seen habits
	for ; state.Turn < 12; state.Turn++ {
		before := state.Sides[1]
		state.Sides[1].Play(packs[state.Turn], bomber.Move(state.Swapped()))
		seen.observe(&before, &state.Sides[1], nil)
	}
	require.True(t, seen.farms())
	threat := studied(facingAFarmer(t, packs), state).goals[1]
	require.Equal(t, board.Skill, threat.moves[threat.wait()])
}

func TestAnOpponentWaitsIfItsStrikeComesNoNearer(t *testing.T) {
	var side game.Side
	after := func(packs ...int) (seen habits) {
		for _, count := range packs {
			seen.observe(&side, &side, bookOf(map[int]int{count - 1: 12}))
		}
		return seen
	}
	firing := after(9, 9, 8, 6, 5, 4, 3, 2)
	require.False(t, firing.waits())
	require.False(t, firing.farms())

	holding := after(5, 4, 4, 4, 3, 3)
	require.True(t, holding.waits())
	farming := holding
	farming.clearing = 1000
	require.False(t, farming.waits())
	holding.observe(&side, &game.Side{Score: board.ChainScore(12)}, nil)
	require.False(t, holding.waits())
}
