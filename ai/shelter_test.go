package ai

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
)

// spent is a side whose strike has left nothing.
var spent = game.Side{Score: board.ChainScore(12)}

func TestAShelteredChainOutgrowsOneThatTheGarbageBuries(t *testing.T) {
	var links [2]int
	sheltered := 0
	for seed := range uint64(8) {
		packs := game.Deal(seed)
		line := solve(t, styleClassic, Options{}, Problem{Packs: packs, Depth: 20, Width: 300, Target: 12}).Moves
		const warning = 4
		turn := len(line) - warning
		_, foe := replay(game.Side{}, packs, line[:turn])
		for i, shelter := range []bool{false, true} {
			player := newChampion(t, packs, func(c *ChampionConfig) { c.Shelter = shelter })
			player.options.Nodes /= 4
			state := game.State{Turn: turn, Sides: [2]game.Side{spent, foe}}
			for _, move := range line[turn:] {
				state.Step(packs[state.Turn], [2]board.Move{player.Move(state), move})
				if strings.HasPrefix(player.Plan().Reason, "shelter") {
					require.True(t, shelter)
					sheltered++
				}
			}
			player.Move(state)
			links[i] += player.books[0].biggestBy(10).Chain
		}
	}
	require.Greater(t, sheltered, 16)
	require.Greater(t, links[1], links[0])
}

func TestOnlyASideThatHasSpentItsBlocksShelters(t *testing.T) {
	packs := game.Deal(2)
	side, turn := building(t, packs, 12, 1)
	rebuilt := side
	rebuilt.Score = spent.Score
	for own, shelters := range map[game.Side]bool{spent: true, rebuilt: false, {}: false} {
		plan := planFor(newChampion(t, packs, nil), game.State{Turn: turn, Sides: [2]game.Side{own, side}})
		require.Equal(t, shelters, strings.HasPrefix(plan.Reason, "shelter"), plan.Reason)
	}
}
