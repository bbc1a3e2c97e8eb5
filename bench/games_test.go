package bench

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rensa/ai"
	"rensa/board"
	"rensa/game"
)

// A change that is meant to alter the play updates the values in this file.

func TestTheSignatureIsTheSameOnEveryKernelAndThreadCount(t *testing.T) {
	for i, kernel := range board.Kernels() {
		t.Run(kernel.String(), func(t *testing.T) {
			games, err := Play(t.Context(), ai.Options{Kernel: kernel, Threads: 1 + i})
			require.NoError(t, err)
			assert.Equal(t, "960192cd2603a690", fmt.Sprintf("%016x", games.Signature))
			assert.Positive(t, games.TurnsPerSecond)
		})
	}
}

func TestTheOtherStylesPlayTheirPinnedGames(t *testing.T) {
	for style, want := range map[string]string{
		"classic": "3cff19e35a125676",
		"tuned":   "a8a5d5650118d1a9",
		"counter": "d5401b414148cebb",
		"bomber":  "68a3eb55d4983749",
		"random":  "c70c166e8ddf1d53",
	} {
		turns, err := playGame(t.Context(), [2]string{style, "classic"}, ai.Options{Threads: 1, Nodes: 10_000}, game.Deal(5))
		require.NoError(t, err)
		assert.Equal(t, want, fmt.Sprintf("%016x", sign(0, turns)), style)
	}
}

func TestGamesEndWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Play(ctx, ai.Options{})
	require.ErrorIs(t, err, context.Canceled)
}
