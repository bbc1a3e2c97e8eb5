package hatetris

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func keepIn(network **Network) func(*Network) error {
	return func(trained *Network) error {
		*network = trained
		return nil
	}
}

func TestTrainingIsTheSameOnAnyThreads(t *testing.T) {
	var names []string
	for _, training := range []Training{{Seed: 1, Threads: 1}, {Seed: 1, Threads: 3}, {Seed: 2}} {
		training.Samples = 100
		var network *Network
		require.NoError(t, training.Run(t.Context(), keepIn(&network)))
		names = append(names, network.String())
	}
	const pinned = "learned 646bd073"
	require.Equal(t, []string{pinned, pinned}, names[:2])
	require.NotEqual(t, pinned, names[2])
}

func TestAResumedTrainingGivesTheSameNetwork(t *testing.T) {
	training, rounds := Training{Seed: 3, Samples: 150_000}, 0
	training.Progress = func(int) { rounds++ }
	var want, got *Network
	require.NoError(t, training.Run(t.Context(), keepIn(&want)))
	wantRounds := rounds
	require.Greater(t, wantRounds, 2)

	training.Checkpoint, rounds = filepath.Join(t.TempDir(), "run"), 0
	for _, stopAfter := range []int{1, wantRounds - 1} {
		ctx, stop := context.WithCancel(t.Context())
		training.Progress = func(int) {
			if rounds++; rounds == stopAfter {
				stop()
			}
		}
		require.ErrorIs(t, training.Run(ctx, keepIn(&got)), context.Canceled)
		stop()
	}
	other := training
	other.Seed++
	require.ErrorContains(t, other.Run(t.Context(), keepIn(&got)), "seed 3, 150000 samples")

	require.NoError(t, training.Run(t.Context(), keepIn(&got)))
	require.Equal(t, wantRounds, rounds)
	require.True(t, *want == *got)
	require.NoFileExists(t, training.Checkpoint)
}
