package train

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/eval"
	"rensa/internal/beam"
	"rensa/internal/network"
)

func TestAResumedRunEqualsAnUnbrokenOneOnAnyKernelAndThreads(t *testing.T) {
	settings, path := Settings{Seed: 3, Rounds: 2, Episodes: 1, Optimism: 4}, filepath.Join(t.TempDir(), "run")
	whole, err := Open(path, settings)
	require.NoError(t, err)
	require.NoError(t, whole.Step(t.Context(), beam.Pool(1), board.Kernel{}))
	require.NoError(t, whole.Step(t.Context(), beam.Pool(1), board.Kernel{}))
	require.NotNil(t, whole.Policy)
	require.NoError(t, whole.Save(path))
	require.NoError(t, whole.Step(t.Context(), beam.Pool(1), board.Kernel{}))

	kernels := board.Kernels()
	resumed, err := Open(path, settings)
	require.NoError(t, err)
	require.NoError(t, resumed.Step(t.Context(), beam.Pool(2), kernels[len(kernels)-1]))
	require.Equal(t, whole, resumed)

	settings.Seed++
	_, err = Open(path, settings)
	require.ErrorContains(t, err, "a different run")
	require.NoError(t, os.WriteFile(path, []byte(`{"version": 3}`), 0o600))
	_, err = Open(path, settings)
	require.ErrorContains(t, err, "version 3")
}

func TestACheckpointOfVersion1Resumes(t *testing.T) {
	old := Run{Version: 1, Settings: Settings{Rounds: 2, Episodes: 1, Optimism: 4}}
	require.NoError(t, old.Step(t.Context(), beam.Pool(1), board.Kernel{}))
	path := filepath.Join(t.TempDir(), "run")
	require.NoError(t, old.Save(path))
	resumed, err := Open(path, old.Settings)
	require.NoError(t, err)
	old.Version = checkpointVersion
	require.Equal(t, &old, resumed)
}

func TestThePolicyLearnsToRateKeptChildrenHigher(t *testing.T) {
	teacher := tutor{episode: newEpisode(board.Kernel{}), evaluator: eval.NewLearned(eval.Weights{}, eval.DefaultLearnedParams())}
	var run Run
	run.teach(teacher.collect(2), board.Kernel{})
	policies := network.New(network.Weights{Policies: run.Policy.policies()})
	var keptFirst, keptAtRandom float64
	for _, unseen := range teacher.collect(4) {
		for _, parent := range unseen.parents {
			teacher.parents.Reset()
			teacher.parents.Add(parent.field)
			ratings := make([][board.Drops]int32, 1)
			require.True(t, policies.Rate(teacher.parents, unseen.pack, unseen.situation, ratings))
			keptFirst += float64(parent.merits[slices.Index(ratings[0][:], slices.Max(ratings[0][:]))])
			for _, merit := range parent.merits {
				keptAtRandom += float64(merit) / board.Drops
			}
		}
	}
	require.Greater(t, keptFirst, 2*keptAtRandom)
}

func TestFittingLowersTheError(t *testing.T) {
	run := Run{Settings: Settings{Rounds: 100, Episodes: 2, Optimism: 1}}
	samples := run.play(t.Context(), 1, beam.Pool(1), board.Kernel{})
	require.NoError(t, run.Step(t.Context(), beam.Pool(1), board.Kernel{}))
	run.fit(samples, beam.Pool(1))
	first := run.Loss
	for range 8 {
		run.fit(samples, beam.Pool(1))
	}
	require.Less(t, run.Loss, first/2)
}

func FuzzParseCheckpoint(f *testing.F) {
	fresh, err := json.Marshal(Run{Version: checkpointVersion, Settings: Defaults})
	require.NoError(f, err)
	f.Add(fresh)
	f.Add([]byte(`{"version": 1, "round": 1, "model": {}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if run, err := parseCheckpoint(text); err == nil {
			require.NotNil(t, run.Network())
		}
	})
}
