package duel

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFictitiousPlayFindsTheMix(t *testing.T) {
	plays := fictitiousPlay([][]float64{{0, 0}, {0.9, 0.2}, {0.3, 0.5}})
	require.Zero(t, plays[0])
	require.InDelta(t, 7.0/9, float64(plays[2])/float64(plays[1]+plays[2]), 0.05)
}

func TestAnOpponentWithInsightFiresWhenThatPays(t *testing.T) {
	meetings := []Meeting{{Likelihood: 0.2, logOdds: -2}, {Likelihood: 0.4, logOdds: 2}, {Likelihood: 0.4}}
	require.Equal(t, []float64{0.2, 0.4, 0.4}, likelihoods(meetings, 0))
	seen := likelihoods(meetings, 4)
	require.InDelta(t, 1, seen[0]+seen[1]+seen[2], 1e-9)
	require.Greater(t, seen[0], 0.5)
	require.Less(t, seen[1], seen[2]/3)
}
