package tune

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

var peak = []float64{3, -0.02, 14}

// coinSearch wins or loses each trial, with the best odds at the peak.
func coinSearch() Search {
	params := []Param{{"a", 8, 0, 10, false}, {"b", 0.06, -0.1, 0.1, false}, {"c", 4, 0, 20, true}}
	return Search{
		Params: params, Population: 12, Samples: 16, Trials: 960, Workers: 3,
		Objective: func(_ context.Context, trial Trial) (float64, error) {
			distance := 0.0
			for i, param := range params {
				off := (trial.Values[i] - peak[i]) / (param.High - param.Low)
				distance += off * off
			}
			luck := rand.New(rand.NewPCG(trial.Seed, math.Float64bits(distance))).Float64()
			if luck < 0.9*math.Exp(-4*distance) {
				return 1, nil
			}
			return 0, nil
		},
	}
}

func TestRecoversAKnownOptimumUnderNoise(t *testing.T) {
	for seed := range uint64(5) {
		search := coinSearch()
		search.Seed, search.Trials = seed, 8000
		result, err := search.Run(t.Context())
		require.NoError(t, err)
		for i, param := range search.Params {
			require.InDelta(t, peak[i], result.Best[i], 0.1*(param.High-param.Low), "seed %d, %s", seed, param.Name)
		}
		require.Equal(t, math.Round(result.Best[2]), result.Best[2])
	}
}

func TestStopsOnceConverged(t *testing.T) {
	result, err := Search{
		Params: []Param{{"x", 0, 0, 1, false}}, Trials: math.MaxInt32,
		Objective: func(_ context.Context, trial Trial) (float64, error) { return -math.Abs(trial.Values[0] - 0.7), nil },
	}.Run(t.Context())
	require.NoError(t, err)
	require.InDelta(t, 0.7, result.Best[0], 1e-3)
}

func TestSamplesAreSharedWithinAGenerationOnly(t *testing.T) {
	var mutex sync.Mutex
	uses := map[uint64]int{}
	search := coinSearch()
	search.Objective = func(_ context.Context, trial Trial) (float64, error) {
		mutex.Lock()
		defer mutex.Unlock()
		uses[trial.Seed]++
		return trial.Values[0], nil
	}
	result, err := search.Run(t.Context())
	require.NoError(t, err)
	require.Len(t, uses, len(result.Generations)*search.Samples)
	for _, count := range uses {
		require.Equal(t, search.Population, count)
	}
	seen := len(uses)
	_, err = search.Test(t.Context(), "final", result.Best, 100)
	require.NoError(t, err)
	require.Len(t, uses, seen+100)
}

func TestResumingLosesOnlyTheTrialsInFlight(t *testing.T) {
	search := coinSearch()
	want, err := search.Run(t.Context())
	require.NoError(t, err)

	search.Journal = filepath.Join(t.TempDir(), "tuning.jsonl")
	var calls atomic.Int64
	objective, killed := search.Objective, errors.New("killed")
	search.Objective = func(ctx context.Context, trial Trial) (float64, error) {
		if calls.Add(1)%150 == 0 {
			return 0, killed
		}
		return objective(ctx, trial)
	}
	kills := 0
	got, err := search.Run(t.Context())
	for ; errors.Is(err, killed); got, err = search.Run(t.Context()) {
		kills++
		text, err := os.ReadFile(search.Journal)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(search.Journal, append(text, `{"batch":"gen`...), 0o600))
	}
	require.NoError(t, err)
	require.Equal(t, want.Generations, got.Generations)
	require.Equal(t, want.Best, got.Best)
	require.GreaterOrEqual(t, kills, 6)
	require.LessOrEqual(t, int(calls.Load()), search.Trials+kills*search.Workers)
}

func TestTimeCountsAcrossRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		search := coinSearch()
		search.Journal = filepath.Join(t.TempDir(), "tuning.jsonl")
		search.Trials, search.Workers = 0, search.Population*search.Samples
		search.Objective = func(_ context.Context, trial Trial) (float64, error) {
			time.Sleep(time.Minute)
			return trial.Values[0], nil
		}
		for _, step := range []struct{ seconds, generations int }{{150, 2}, {150, 2}, {320, 4}} {
			search.Time = time.Duration(step.seconds) * time.Second
			result, err := search.Run(t.Context())
			require.NoError(t, err)
			require.Len(t, result.Generations, step.generations)
		}
	})
}

func TestAnotherSearchsJournalIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tuning.jsonl")
	run := func(change func(*Search)) error {
		search := coinSearch()
		search.Journal, search.Trials = path, 1
		change(&search)
		_, err := search.Run(t.Context())
		return err
	}
	require.NoError(t, run(func(*Search) {}))
	require.ErrorContains(t, run(func(s *Search) { s.Seed++ }), "different search")
	require.ErrorContains(t, run(func(s *Search) { s.Problem = "other" }), "different search")
	require.ErrorContains(t, run(func(s *Search) { s.Params[0].Start++ }), "different search")
	require.NoError(t, os.WriteFile(path, []byte(`{"version":2}`), 0o600))
	require.ErrorContains(t, run(func(*Search) {}), "tuning.jsonl:1: version is 2")
}

func FuzzJournal(f *testing.F) {
	f.Add([]byte(`{"batch":"generation 1","trial":3,"score":1e308,"elapsed_ns":5}`))
	f.Add([]byte(`{"batch":"generation 1","points":[[0],[0.5],[1],[1]]}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		const head = `{"version":1,"params":[{"name":"x","high":1}],"population":4,"samples":1}` + "\n"
		search := Search{
			Params: []Param{{Name: "x", High: 1}}, Trials: 8, Journal: filepath.Join(t.TempDir(), "j"),
			Objective: func(_ context.Context, trial Trial) (float64, error) { return trial.Values[0], nil },
		}
		require.NoError(t, os.WriteFile(search.Journal, append([]byte(head), line...), 0o600))
		if result, err := search.Run(t.Context()); err == nil {
			require.InDelta(t, 0.5, result.Best[0], 0.5)
		}
	})
}
