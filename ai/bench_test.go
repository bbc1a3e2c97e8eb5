package ai

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
)

func BenchmarkOpening(b *testing.B) {
	for _, style := range []string{styleClassic, styleChampion} {
		for _, kernel := range board.Kernels() {
			b.Run(fmt.Sprint(style, "/", kernel), func(b *testing.B) {
				for b.Loop() {
					_, err := Solve(b.Context(), defaults(b, style), Options{Threads: 1, Kernel: kernel},
						Problem{Packs: game.Deal(1), Depth: 15, Width: 4200})
					require.NoError(b, err)
				}
			})
		}
	}
}

// BenchmarkReuse plays the same 40 turns, with one attack, on three sequences.
func BenchmarkReuse(b *testing.B) {
	for _, reuse := range []bool{true, false} {
		b.Run(fmt.Sprint(reuse), func(b *testing.B) {
			config := defaults(b, styleClassic)
			config.Search.Reuse = reuse
			for b.Loop() {
				for seed := range uint64(3) {
					packs := game.Deal(seed)
					playSolo(started(b, config, Options{Threads: 1}, packs), packs, 40, map[int]int{18: 45})
				}
			}
		})
	}
}
