package viewer

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/ai"
	"rensa/internal/arena"
	"rensa/internal/coach"
	"rensa/internal/tune"
)

func TestTuningReportHasEveryPlotAndKeepsNamesAsText(t *testing.T) {
	start, err := ai.Defaults("classic")
	require.NoError(t, err)
	step := tune.Generation{Candidates: [][]float64{{1}, {1.1}}, Scores: []float64{0, 1}, Centre: []float64{1.1}}
	for _, generations := range [][]tune.Generation{nil, {step}, {step, step}} {
		page, err := Tuning(coach.Outcome{
			Session: coach.Session{
				Start: start, Objective: coach.Games, Against: []arena.Bot{{Label: "<script>"}},
				Params: []tune.Param{{Name: "scale.discount", Start: 1.04, Low: 1, High: 2}},
			},
			Result: tune.Result{Best: []float64{1.1}, Generations: generations},
			Winner: start, Final: arena.Tally{Wins: 6, Losses: 4},
		})
		require.NoError(t, err)
		require.Equal(t, 3, strings.Count(string(page), `<img src="data:image/svg`))
		require.Contains(t, string(page), "not significant")
		require.Contains(t, string(page), "From 1.04 to 1.1.")
		require.Contains(t, string(page), "&lt;script&gt;")
		require.NotContains(t, string(page), "<script>")
	}
}
