package train

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/internal/beam"
)

func TestAResumedRunEqualsAnUnbrokenOneOnAnyKernelAndThreads(t *testing.T) {
	settings, path := Settings{Seed: 3, Rounds: 2, Episodes: 2, Optimism: 4}, filepath.Join(t.TempDir(), "run")
	whole, err := Open(path, settings)
	require.NoError(t, err)
	require.NoError(t, whole.Step(t.Context(), beam.Pool(1), board.Kernel{}))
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
	require.NoError(t, os.WriteFile(path, []byte(`{"version": 2}`), 0o600))
	_, err = Open(path, settings)
	require.ErrorContains(t, err, "version 2")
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
