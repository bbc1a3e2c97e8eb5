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
