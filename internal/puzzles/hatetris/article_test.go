package hatetris

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/internal/tune"
)

func TestArticleTerms(t *testing.T) {
	for rows, want := range map[string]terms{
		``:                                 {liveDepth: 16},
		`######....`:                       {liveDepth: 16, clearingPieces: 1},
		`####....## #####..###`:            {liveDepth: 16, clearingPieces: 6},
		`##........ #.........`:            {holes: 1, liveDepth: 16},
		`########.. #.##.##### ##.#######`: {holes: 3, enclosedHoles: 3, enclosedRows: 2, liveDepth: 14, clearingPieces: 4},
		// A cave that is reached from below is open.
		`###.###### #.#.###### #...######`: {holes: 3, liveDepth: 16, clearingPieces: 6},
		// A sealed cave that an S would fill stays alive.
		`#########. ##..###### #..#######`: {holes: 4, liveDepth: 16, clearingPieces: 5},
	} {
		w := picture(rows)
		require.Equal(t, want, measure(&w), rows)
	}
}

func TestCavesOfEachSAndZAreFillable(t *testing.T) {
	for p := range pieceCount {
		for turn := range turns {
			var cave, want well
			cave.place(makeLock(p, turn, 3, 2))
			if p == pieceS || p == pieceZ {
				want = cave
			}
			require.Equal(t, want, cave.underSOrZ(safeRows), "%v turned %d", p, turn)
		}
	}
}

func TestArticleWeightsRoundTrip(t *testing.T) {
	want := Article{1, 2, 3, 4, 5, -6.5}
	text, err := want.TOML()
	require.NoError(t, err)
	got, err := ParseArticle(text)
	require.NoError(t, err)
	require.Equal(t, want, got)

	for text, want := range map[string]string{
		"version = 2\nnew = 1": "version 2",
		"\nhole = 1":           `line 2: unknown key ["hole"]`,
		"holes = 'x'":          "line 1",
		"lines = nan":          "lines is NaN",
		"holes = 1e30":         "holes is 1e+30",
	} {
		_, err := ParseArticle([]byte(text))
		require.ErrorContains(t, err, want)
	}
}

func TestTuningMovesTheWeightsAndRepeats(t *testing.T) {
	tuned, err := TuneArticle(t.Context(), tune.Search{Trials: 20, Workers: 1}, 3)
	require.NoError(t, err)
	require.NotEqual(t, PublishedArticle, tuned.Weights)
	require.Positive(t, tuned.PublishedLines)
	again, err := TuneArticle(t.Context(), tune.Search{Trials: 20, Workers: 3}, 3)
	require.NoError(t, err)
	require.Equal(t, tuned, again)
}
