package chance_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
	"rensa/internal/player/chance"
	"rensa/internal/player/playertest"
	"rensa/internal/player/search"
)

func survey(t *testing.T, state game.State, packs []board.Pack, options search.Options, width int) *chance.Survey {
	scout := chance.NewScout(options)
	scout.Begin(packs, width)
	return scout.Survey(t.Context(), state)
}

func chanceOf(t *testing.T, state game.State, packs []board.Pack) float64 {
	return chance.Default().Chance(survey(t, state, packs, search.Options{Threads: 1}, chance.LearnedWidth))
}

// armed has 12 links ready against a side that has only a few rows of garbage.
func armed(t *testing.T, packs []board.Pack) game.State {
	side, turn := playertest.Building(t, packs, 12, 0)
	return game.State{Turn: turn, Sides: [2]game.Side{side, {Field: playertest.Field(t, strings.Repeat("########## ", 3))}}}
}

func TestTheSidesAreTreatedAlike(t *testing.T) {
	packs := game.Deal(1)
	state := armed(t, packs)
	ahead := chanceOf(t, state, packs)
	assert.Greater(t, ahead, 0.8)
	assert.Less(t, ahead, 1.0)
	assert.Equal(t, 1.0, ahead+chanceOf(t, state.Swapped(), packs))
	state.Sides[1] = state.Sides[0]
	assert.Equal(t, 0.5, chanceOf(t, state, packs))
}

func TestGarbageOwedLowersTheChance(t *testing.T) {
	packs, last := game.Deal(2), 0.5
	for _, stock := range []int{30, 70, 150} {
		now := chanceOf(t, game.State{Turn: 14, Sides: [2]game.Side{{Stock: stock}}}, packs)
		assert.Less(t, now, last, "stock %d", stock)
		last = now
	}
	assert.Less(t, last, 0.05)
}

func TestASurveyIsTheSameOnEveryKernelAndAfterOthers(t *testing.T) {
	const width = 70 // several chunks, for the threads
	packs := game.Deal(1)
	state := armed(t, packs)
	state.Sides[1].Gauge = 72
	want := survey(t, state, packs, search.Options{Threads: 1}, width).Features()
	for _, kernel := range board.Kernels() {
		assert.Equal(t, want, survey(t, state, packs, search.Options{Threads: 3, Kernel: kernel}, width).Features(), kernel)
	}
	scout := chance.NewScout(search.Options{Threads: 1})
	scout.Begin(packs, width)
	scout.Survey(t.Context(), game.State{Turn: state.Turn, Sides: [2]game.Side{{Stock: 20}, state.Sides[1]}})
	state.Sides[0].Clock = time.Second
	assert.Equal(t, want, scout.Survey(t.Context(), state).Features())
}

func TestASurveyPlaysAStrikeOut(t *testing.T) {
	packs := game.Deal(1)
	now := survey(t, armed(t, packs), packs, search.Options{Threads: 1}, chance.LearnedWidth).Views[0].Now
	require.GreaterOrEqual(t, now.Chain, 12)
	assert.Equal(t, board.ChainGarbage(now.Chain), now.Sent)
	assert.Less(t, now.Answer.Garbage, now.Sent)
}

func TestOnlyAProvenEndIsCertain(t *testing.T) {
	packs := game.Deal(1)
	walled := func(rows, stock int) game.State {
		return game.State{Turn: 30, Sides: [2]game.Side{1: {Field: playertest.Field(t, strings.Repeat("########## ", rows)), Stock: stock}}}
	}
	assert.Equal(t, 1.0, chanceOf(t, walled(17, 0), packs), "over")
	assert.Equal(t, 1.0, chanceOf(t, walled(16, 10), packs))
	assert.Equal(t, 0.0, chanceOf(t, walled(14, 30).Swapped(), packs))
	assert.Less(t, chanceOf(t, walled(8, 0), packs), 1.0)
	assert.Less(t, chanceOf(t, walled(14, 30), packs[:30]), 1.0, "a proof needs the real packs")

	both := walled(16, 10)
	both.Sides[0] = both.Sides[1]
	both.Sides[0].Stock = 50
	assert.Equal(t, 0.5, chanceOf(t, both, packs), "a certain draw")
	both.Sides[0].Score = 100
	assert.Equal(t, 1.0, chanceOf(t, both, packs), "the score decides if both top out")
	assert.Equal(t, 0.0, chanceOf(t, game.State{Turn: game.MaxTurns - 1, Sides: [2]game.Side{1: {Score: 50}}}, packs), "or at the last turn")
}
