package duel_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/game"
	"rensa/internal/player/duel"
	"rensa/internal/player/odds"
	"rensa/internal/player/opponent"
	"rensa/internal/player/playertest"
	"rensa/internal/player/search"
)

// race has two equal piles, a strike that both can fire in two turns, and a longer one after it.
type race struct {
	at           *search.Position
	sooner, late search.Strike
}

func newRace(t *testing.T, seed uint64) race {
	t.Helper()
	packs := game.Deal(seed)
	side, turn := playertest.Building(t, packs, 13, 2)
	at := playertest.Position(packs, game.State{Turn: turn, Sides: [2]game.Side{side, side}}, playertest.Nodes)
	book := search.Book(at.Search(at.Query(side, 0, 8), 0.1).Strikes)
	return race{at, playertest.Fires(side, at.Ahead, playertest.Line(t, packs, 13)[turn:]), book.At(7)}
}

func (r race) duel(foeFires, caution float64) *duel.Duel {
	foe := &opponent.Reading{Forecast: opponent.Forecast{{Strike: r.sooner, Chance: foeFires, Sent: r.sooner.Garbage}}, Quiet: search.Strike{Moves: r.late.Moves[:7]}}
	params := &duel.Params{Outcome: &odds.Default().Outcome, Finalists: 2, VerifySight: 3, Sight: 5, AnswerDepth: 9, AnswerShare: 0.005, VerifyShare: 0.02, Caution: caution}
	return duel.New(r.at, foe, params)
}

func TestALineMeetsEachThreatUpToItsHorizon(t *testing.T) {
	r := newRace(t, 1)
	late := r.duel(0.7, 0).Choose([]duel.Line{{Strike: r.late}})
	require.Len(t, late.Meetings, 2)
	require.Equal(t, []int{2, 7}, []int{late.Meetings[0].Wait, late.Meetings[1].Wait})
	require.InDelta(t, 0.3, late.Meetings[1].Likelihood, 1e-9)
	require.Len(t, late.Meetings[0].Views, 2, "its answer is searched for")
	require.Len(t, late.Meetings[1].Views, 1, "a far strike is judged at a glance")
	require.Len(t, late.Meetings[0].Views[1], odds.OutcomeInputs)

	braced := r.duel(0.7, 0).Choose([]duel.Line{{Strike: r.late, Braced: r.sooner.Incoming(60)}})
	require.Equal(t, 2, braced.Meetings[1].Wait, "it is void once the garbage has not come")
}

func TestEqualStrikesOnOneTurnAreAboutEven(t *testing.T) {
	for seed := range uint64(4) {
		r := newRace(t, seed)
		require.InDelta(t, 0.5, r.duel(1, 0).Choose([]duel.Line{{Strike: r.sooner}}).Chance, 0.15, "seed %d", seed)
	}
}

func TestBeingStruckFirstCosts(t *testing.T) {
	var struck, spared float64
	for seed := range uint64(6) {
		r := newRace(t, seed)
		struck += r.duel(1, 0).Choose([]duel.Line{{Strike: r.late}}).Chance
		spared += r.duel(0, 0).Choose([]duel.Line{{Strike: r.late}}).Chance
	}
	require.Less(t, struck, spared-0.5)
}

func TestABiasChangesTheChoiceButNotTheChance(t *testing.T) {
	r := newRace(t, 2)
	alone := r.duel(0.5, 0.1).Choose([]duel.Line{{Strike: r.late}})
	for _, bias := range []float64{-20, 20} {
		chosen := r.duel(0.5, 0.1).Choose([]duel.Line{{Strike: r.sooner}, {Strike: r.late, Bias: bias}})
		require.Equal(t, bias > 0, chosen.Wait() == 7)
		require.Equal(t, bias > 0, chosen.Chance == alone.Chance)
	}
}

// aboutToFire has a strike at hand on an opponent with the same pile, and next to no search for the answer.
func aboutToFire(t *testing.T, seed uint64) (*duel.Duel, []duel.Line) {
	t.Helper()
	packs := game.Deal(seed)
	side, turn := playertest.Building(t, packs, 13, 0)
	at := playertest.Position(packs, game.State{Turn: turn, Sides: [2]game.Side{side, side}}, playertest.Nodes)
	params := &duel.Params{Outcome: &odds.Default().Outcome, Finalists: 1, AnswerDepth: 8, AnswerShare: 0.0001, VerifyShare: 0.05}
	return duel.New(at, new(opponent.Reading), params), []duel.Line{{Strike: playertest.Fires(side, at.Ahead, playertest.Line(t, packs, 13)[turn:])}}
}

func TestAStrikeIsVerifiedOnceAndThenJudgedAgain(t *testing.T) {
	missed := 0
	for seed := range uint64(8) {
		d, lines := aboutToFire(t, seed)
		hopeful := d.Choose(lines)
		require.True(t, d.Verify(&hopeful))
		sober := d.Choose(lines)
		require.False(t, d.Verify(&sober))
		require.GreaterOrEqual(t, sober.Answer(), hopeful.Answer())
		if sober.Answer() > hopeful.Answer() {
			missed++
			require.NotEqual(t, hopeful.Chance, sober.Chance)
		}
	}
	require.Positive(t, missed, "the wide search finds larger answers")
}

func TestAFarStrikeIsNotVerified(t *testing.T) {
	r := newRace(t, 1)
	d := r.duel(0.5, 0)
	require.False(t, d.Verify(new(d.Choose([]duel.Line{{Strike: r.late}}))))
}
