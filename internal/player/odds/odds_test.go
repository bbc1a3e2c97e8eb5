package odds

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestANetworkRectifiesAndSums(t *testing.T) {
	n := Network{Bias: Scale, Units: []Unit{{Weights: []int32{Scale, -Scale}, Head: Scale / 2}, {Weights: []int32{-Scale, 0}, Bias: Scale, Head: Scale}}}
	require.Equal(t, 1+3.0/2, n.LogOdds(Features{}.With(5, 2)))
	require.Equal(t, 1+129.0, n.LogOdds(Features{}.With(-1000, 0)), "a feature is held to its range")
}

func TestLogisticIsTheUsualOne(t *testing.T) {
	for _, logOdds := range []float64{-1e9, -30, -2, 0, 0.3, 8, 1e9} {
		require.InDelta(t, 1/(1+math.Exp(-logOdds)), Logistic(logOdds), 1e-4)
	}
}

func TestTheBuiltInJudgementSurvivesARoundTrip(t *testing.T) {
	text, err := json.Marshal(Default())
	require.NoError(t, err)
	require.JSONEq(t, string(builtIn), string(text))
}

func TestTheSidesOfAMeetingHaveOppositeOdds(t *testing.T) {
	var view Features
	for i := range OutcomeInputs {
		view = view.With(i * i % 23)
	}
	require.Equal(t, view, Mirrored(Mirrored(view)))
	require.NotZero(t, Default().Outcome.Versus(view))
	require.Equal(t, -Default().Outcome.Versus(view), Default().Outcome.Versus(Mirrored(view)))
}

func TestOtherFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 3, "layer": []}`:                                 "did not write it",
		`{"version": 1, "forecast": {}}`:                              "version 1",
		`{"version": 2, "forecast": {"units": [{"weights": [1]}]}}`:   "not of 100 and 38 inputs",
		`{"version": 2, "forecast": {"units": [{"weights": [0.5]}]}}`: "cannot unmarshal",
	} {
		require.ErrorContains(t, json.Unmarshal([]byte(text), new(Judgement)), want)
	}
}

func FuzzJudgement(f *testing.F) {
	f.Add([]byte(`{"version": 2, "outcome": {"bias": 5}, "forecast": {"units": []}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var j Judgement
		if json.Unmarshal(text, &j) == nil {
			require.False(t, math.IsNaN(Logistic(j.Outcome.Versus(make(Features, OutcomeInputs)))))
			require.False(t, math.IsNaN(Logistic(j.Forecast.LogOdds(make(Features, ForecastInputs)))))
		}
	})
}
