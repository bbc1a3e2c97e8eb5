package game

import (
	"math/rand/v2"

	"rensa/board"
)

// The official runner's counts, which differ from its rule book's 180 and 380.
const (
	copiesOfDigit   = 177
	threeBlockPacks = 407
)

// Deal returns a game's packs, dealt as the official runner deals them: 177 of
// each digit, and 407 packs with one empty cell that is never the top right.
func Deal(seed uint64) []board.Pack {
	rng := rand.New(rand.NewPCG(seed, 0x72656e7361))
	var digits [9 * copiesOfDigit]board.Cell
	for i := range digits {
		digits[i] = board.Cell(1 + i%9)
	}
	rng.Shuffle(len(digits), func(i, j int) { digits[i], digits[j] = digits[j], digits[i] })

	packs, next := make([]board.Pack, MaxTurns), 0
	for i := range packs {
		hole := -1
		if i < threeBlockPacks {
			hole = [...]int{0, 2, 3}[rng.IntN(3)]
		}
		for cell := range packs[i] {
			if cell != hole {
				packs[i][cell] = digits[next]
				next++
			}
		}
	}
	rng.Shuffle(len(packs), func(i, j int) { packs[i], packs[j] = packs[j], packs[i] })
	return packs
}
