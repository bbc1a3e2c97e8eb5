package ai

import (
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
)

func BenchmarkOpening(b *testing.B) {
	config, err := Defaults(styleClassic)
	require.NoError(b, err)
	for _, kernel := range board.Kernels() {
		b.Run(kernel.String(), func(b *testing.B) {
			chains := 0
			for seed := range uint64(b.N) {
				solution, err := Solve(b.Context(), config, Options{Threads: 1, Kernel: kernel}, Problem{Packs: game.Deal(seed)})
				require.NoError(b, err)
				chains += solution.Chain
			}
			b.ReportMetric(float64(chains)/float64(b.N), "links/op")
		})
	}
}
