package board

import "math"

const (
	maxBlocks = Width * MaxHeight
	maxChain  = maxBlocks / 2
)

var chainScores, blastScores = scoreTables()

func scoreTables() (chains [maxChain + 1]int, blasts [maxBlocks + 1]int) {
	for link := 1; link <= maxChain; link++ {
		sum := float64(chains[link-1]) + math.Floor(math.Pow(1.3, float64(link)))
		chains[link] = int(min(sum, math.MaxInt))
	}
	for blocks := 1; blocks <= maxBlocks; blocks++ {
		blasts[blocks] = int(math.Ldexp(25*math.Exp2(float64(blocks%12)/12), blocks/12))
	}
	return chains, blasts
}

// ChainScore is the score of a chain of that many links.
func ChainScore(links int) int { return chainScores[max(0, min(links, maxChain))] }

// ChainGarbage is the garbage that a chain of that many links sends.
func ChainGarbage(links int) int { return ChainScore(links) >> 1 }

// BlastScore is the score of a skill that removes that many blocks.
func BlastScore(blocks int) int { return blastScores[max(0, min(blocks, maxBlocks))] }
