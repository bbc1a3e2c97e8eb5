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
	"rensa/game"
	"rensa/internal/beam"
	"rensa/internal/network"
)

func TestAResumedRunEqualsAnUnbrokenOneOnAnyKernelAndThreads(t *testing.T) {
	settings, path := Settings{Seed: 3, Rounds: 2, Episodes: 1}, filepath.Join(t.TempDir(), "run")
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
	require.NoError(t, os.WriteFile(path, []byte(`{"version": 4}`), 0o600))
	_, err = Open(path, settings)
	require.ErrorContains(t, err, "version 4")
}

func TestOlderCheckpointsResume(t *testing.T) {
	run := Run{Settings: Settings{Rounds: 2, Episodes: 1}}
	require.NoError(t, run.Step(t.Context(), beam.Pool(1), board.Kernel{}))
	const inputs = 56
	narrow := func(rows parameters) []units { return slices.Concat(rows[:inputs], rows[layerBiasRow:]) }
	m := run.Model
	stored := map[string]any{
		"round": 1, "settings": map[string]any{"rounds": 2, "episodes": 1, "optimism": 4},
		"model": map[string]any{
			"Weights": narrow(m.Weights), "Momentum": narrow(m.Momentum), "Variance": narrow(m.Variance),
			"Steps": m.Steps, "Mean": m.Mean[:inputs], "Spread": m.Spread[:inputs],
		},
	}
	for _, version := range []int{1, 2} {
		if stored["version"] = version; version == 2 {
			stored["policy"] = run.Policy
		}
		path := filepath.Join(t.TempDir(), "run")
		require.NoError(t, writeJSON(path, stored))
		resumed, err := Open(path, run.Settings)
		require.NoError(t, err)
		require.Equal(t, narrow(m.Weights), narrow(resumed.Model.Weights))
		require.Equal(t, narrow(m.Variance), narrow(resumed.Model.Variance))
		require.Equal(t, narrow(m.Momentum), narrow(resumed.Model.Momentum))
		require.Equal(t, m.Mean[:inputs], resumed.Model.Mean[:inputs])
		require.Equal(t, m.Spread[:inputs], resumed.Model.Spread[:inputs])
		require.Equal(t, []int{checkpointVersion, run.Round, m.Steps}, []int{resumed.Version, resumed.Round, resumed.Model.Steps})
		require.Zero(t, resumed.Model.Weights[inputs])
		require.Equal(t, version == 2, resumed.Policy != nil)
		if version == 2 {
			require.Equal(t, run.Policy, resumed.Policy)
		}
		require.NoError(t, resumed.Step(t.Context(), beam.Pool(1), board.Kernel{}))
		require.NotZero(t, resumed.Model.Weights[inputs])
	}
}

func TestARolloutSeesAChainThatIsTwoPacksAway(t *testing.T) {
	packs := game.Deal(5)
	for _, field := range []board.Field{{}, played(packs[20:26])} {
		longest := [2]int{}
		for first := range board.Move(board.Drops) {
			child := field
			chain := child.Drop(packs[0], first)
			longest[0] = max(longest[0], chain)
			for second := range board.Move(board.Drops) {
				grandchild := child
				longest[1] = max(longest[1], chain, grandchild.Drop(packs[1], second))
			}
		}
		// Without a policy, it tries every drop.
		r := rollout{expander: newExpander(board.Kernel{}, network.New(network.Weights{}))}
		targets := r.aim([]board.Field{field}, packs, 0)[0].targets
		require.EqualValues(t, longest[0], targets[0])
		require.GreaterOrEqual(t, targets[network.Horizons-1], float32(longest[1]))
	}
}

func played(packs []board.Pack) (field board.Field) {
	for i, pack := range packs {
		field.Drop(pack, board.Drop(3+i%2, i%4))
	}
	return field
}

func TestThePolicyLearnsToRateKeptChildrenHigher(t *testing.T) {
	teacher := tutor{episode: episode{expander: newExpander(board.Kernel{}, nil)}, evaluator: eval.NewLearned(eval.Weights{}, eval.DefaultLearnedParams())}
	taught := new(policyModel).taught(teacher.collect(2), board.Kernel{})
	policies := network.New(network.Weights{Policies: taught.policies()})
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
	run := Run{Settings: Settings{Rounds: 100, Episodes: 10}}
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
