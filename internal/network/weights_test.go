package network

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
	"rensa/internal/kernel"
)

func TestTheFileSurvivesARoundTrip(t *testing.T) {
	text, err := json.Marshal(Default())
	require.NoError(t, err)
	require.Equal(t, bytes.TrimSpace(embedded), text)
}

func TestOtherFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 4, "layer": "new"}`:   "version 4",
		`{"version": 3, "layer": [[1]]}`:   "not of 80 inputs",
		`{"version": 1, "layer": [[1]]}`:   "not of 56 inputs",
		`{"version": 1, "heads": [[1e9]]}`: "cannot unmarshal",
	} {
		require.ErrorContains(t, json.Unmarshal([]byte(text), new(Network)), want)
	}
}

func TestOlderWeightsOpenWhole(t *testing.T) {
	const inputs = 56
	for _, version := range []int{1, 2} {
		want := Default().weights
		stored := map[string]any{
			"version": version, "layer": want.Layer[:inputs], "layer_bias": want.LayerBias, "heads": want.Heads, "head_bias": want.HeadBias,
		}
		if stored["policies"] = want.Policies; version == 1 {
			want.Policies = nil
			delete(stored, "policies")
		}
		text, err := json.Marshal(stored)
		require.NoError(t, err)
		var n Network
		require.NoError(t, json.Unmarshal(text, &n))
		clear(want.Layer[inputs:])
		require.Equal(t, want, n.weights)
		require.Equal(t, version == 2, n.Rate(new(board.Batch), board.Pack{}, Situation{}, nil))
	}
}

func TestDamagedPoliciesAreRefused(t *testing.T) {
	for want, damage := range map[string]func(*Weights){
		"2 policies":  func(w *Weights) { w.Policies = w.Policies[:2] },
		"within ±480": func(w *Weights) { w.Policies[4].Cues[1][0] = -481 },
	} {
		weights := Default().weights
		weights.Policies = slices.Clone(weights.Policies)
		damage(&weights)
		text, err := json.Marshal(weights)
		require.NoError(t, err)
		require.ErrorContains(t, json.Unmarshal(text, new(Network)), want)
	}
}

// A value must not depend on the kernel, nor on the other fields of its batch.
func TestValuesEqualThePlainSumsOfEachFieldAlone(t *testing.T) {
	packs, weights := game.Deal(1), &Default().weights
	var fields []board.Field
	var field board.Field
	for turn := range 90 {
		if field.Drop(packs[turn], board.Move(turn*7%board.Drops)); field.ToppedOut() {
			field = board.Field{}
			field.StackGarbage()
		}
		fields = append(fields, field)
	}
	for _, k := range board.Kernels() {
		together, alone := board.NewBatch(k), new(board.Batch)
		for _, field := range fields {
			together.Add(field)
		}
		inputs := Inputs(together, packs, 25)
		for i, got := range Default().Values(together, inputs, 3) {
			alone.Reset()
			alone.Add(fields[i])
			require.Equal(t, Inputs(alone, packs, 25)[0], inputs[i])
			want := int(weights.HeadBias[2]) + int(inputs[i][kernel.InChain])*Link
			for unit, head := range weights.Heads[2] {
				sum := int(weights.LayerBias[unit])
				for input, value := range inputs[i] {
					sum += int(value) * int(weights.Layer[input][unit])
				}
				want += min(max(sum>>kernel.HiddenShift, 0), 1<<15-1) * int(head)
			}
			require.EqualValues(t, want, got)
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(embedded)
	f.Fuzz(func(t *testing.T, text []byte) {
		if n := new(Network); n.UnmarshalJSON(text) == nil {
			require.Equal(t, Version, n.weights.Version)
		}
	})
}
