package duel

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rensa/internal/player/chance"
	"rensa/internal/player/odds"
	"rensa/internal/store"
)

func TestAStoppedRunResumesToTheSameWeights(t *testing.T) {
	job := func(threads int) Job {
		return Job{Games: 5, Seed: 5, Threads: threads, Out: store.Output{Path: filepath.Join(t.TempDir(), "chance.json")}}
	}
	whole, broken := job(2), job(1)
	_, err := Train(t.Context(), whole)
	require.NoError(t, err)

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	broken.OnGames = func(int) { stop() }
	_, err = Train(ctx, broken)
	require.ErrorContains(t, err, "the same command resumes")
	other := broken
	other.Seed++
	_, err = Train(t.Context(), other)
	require.ErrorContains(t, err, "seed 5")
	result, err := Train(t.Context(), broken)
	require.NoError(t, err)
	assert.Equal(t, 4, result.Resumed)
	assert.NoFileExists(t, broken.Out.Path+".checkpoint")

	want, err := os.ReadFile(whole.Out.Path)
	require.NoError(t, err)
	got, err := os.ReadFile(broken.Out.Path)
	require.NoError(t, err)
	assert.Equal(t, want, got)
	_, err = Train(t.Context(), whole)
	assert.ErrorIs(t, err, store.ErrExists)
}

// In these games of one position, the log odds are the difference in the first feature over 20.
func TestFitFindsKnownOdds(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	lessons := make([]Lesson, 6000)
	for i := range lessons {
		sides := [2]chance.Features{{int16(rng.IntN(60))}, {int16(rng.IntN(60))}}
		lessons[i].Positions = [][2]chance.Features{sides}
		if rng.Float64() < odds.Logistic(float64(sides[0][0]-sides[1][0])/20) {
			lessons[i].Points = 1
		}
	}
	seen, unseen := split(lessons)
	model, err := Fit(t.Context(), seen, 1)
	require.NoError(t, err)
	assert.InDelta(t, odds.Logistic(1), model.Estimate([2]chance.Features{{40}, {20}}), 0.05)
	for _, tenth := range Calibrate(model, unseen).Tenths {
		assert.InDelta(t, tenth.Chance, tenth.Won, 0.1)
	}
}

func TestASlipIsNotHeldAgainstThePositionsBeforeIt(t *testing.T) {
	lesson := Lesson{Positions: make([][2]chance.Features, 3), First: 3, Slips: []int{4}, Points: 1}
	examples := lesson.appendExamples(nil, new(chance.Model), false)
	assert.Equal(t, []example{{&lesson.Positions[2], 1}, {&lesson.Positions[0], 0.5}}, examples)
	assert.Equal(t, 2, Calibrate(new(chance.Model), []Lesson{lesson}).Tenths[5].Positions, "one position, for each side")
}
