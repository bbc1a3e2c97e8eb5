package ai

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
)

// mirrored returns a duel of two equal piles, each built for 12 links after that wait.
func mirrored(t *testing.T, seed uint64, wait int) *duel {
	t.Helper()
	packs := game.Deal(seed)
	side, turn := building(t, packs, 12, wait)
	return studied(newChampion(t, packs, nil), game.State{Turn: turn, Sides: [2]game.Side{side, side}})
}

func TestBracingFindsAChainThatFiresUnderTheGarbage(t *testing.T) {
	d := mirrored(t, 4, 1)
	_, found := d.brace(0.5)
	require.False(t, found, "there is no need when the outlook is good")

	d.budget.nodes *= 10
	counter, found := d.brace(-0.5)
	require.True(t, found)
	threat := d.threats[0]
	require.Greater(t, counter.wait(), threat.wait())
	under := query{root: d.Sides[0], packs: d.ahead, incoming: incoming{wait: threat.wait(), garbage: threat.Garbage}}
	after, _ := under.playOut(counter.moves)
	require.GreaterOrEqual(t, after.Score-d.Sides[0].Score, board.ChainScore(10))
}

func TestOnlyARacerIsBracedForEarlyOrFromALead(t *testing.T) {
	const slightLead = 0.2
	early := 0
	for seed := range uint64(6) {
		d := mirrored(t, seed, 3)
		d.budget.nodes *= 10
		counter, found := d.brace(slightLead)
		if !found || d.threats[0].wait() < 2 {
			continue
		}
		early++
		require.Greater(t, counter.wait(), d.threats[0].wait())
		under := query{root: d.Sides[0], packs: d.ahead, incoming: d.threats[0].incoming(d.threats[0].Garbage)}
		fired, _ := under.replay(counter.moves)
		require.GreaterOrEqual(t, fired.Chain, 10, "seed %d", seed)

		d.foe.raised = 2
		require.False(t, d.mayBrace(), "an ambush may never fire")
		require.Less(t, d.tooGoodToBrace(), slightLead)
	}
	require.GreaterOrEqual(t, early, 3)
}

func TestACounterIsWeighedAgainUntilTheGarbageComes(t *testing.T) {
	d := mirrored(t, 4, 1)
	d.budget.nodes *= 10
	counter, found := d.brace(-0.5)
	require.True(t, found)
	require.Greater(t, counter.Garbage, d.config.Champion.StrikeCost)

	d.foe.held = 2
	require.False(t, d.mayBrace(), "the strike is in doubt")
	move, _ := d.follow(&d.State, counter.plan("brace"))
	d.Sides[0].PlayAlone(d.ahead[0], move)
	d.Turn++
	require.True(t, d.mayBrace())

	d.Sides[0].Stock = game.GarbageRow
	require.False(t, d.mayBrace(), "the book takes over once the garbage is owed")
}
