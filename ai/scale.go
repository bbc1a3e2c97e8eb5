package ai

import (
	"rensa/board"
	"rensa/game"
)

// At returns the scale s for a chain fired n turns after the last big one.
func (c ScaleConfig) At(n int) float64 {
	s := c.Base
	for turn := range n + 1 {
		switch {
		case turn >= c.EarlyStart && turn < c.LateStart:
			s *= c.EarlyFactor
		case turn >= c.LateStart && turn <= c.LateEnd:
			s *= c.LateFactor
		}
	}
	return s
}

// score values a strike that comes n turns after the last big chain, and that
// many packs before the search's horizon. It only multiplies, so no CPU can
// fuse its operations and round them differently.
func (c ScaleConfig) score(effect game.Effect, n, packsToSpare int, desperate bool) float64 {
	links := worthInLinks(effect)
	if links < c.BigChain && !desperate {
		return c.SmallChain * float64(links)
	}
	score := float64(links) * c.At(n)
	for range packsToSpare {
		score *= c.Discount
	}
	return score
}

// worthInLinks is the longest chain that sends no more garbage than the attack,
// which lets the skill compete with chains.
func worthInLinks(effect game.Effect) int {
	links := effect.Chain
	for effect.Blasted > 0 && board.ChainGarbage(links+1) <= effect.Garbage {
		links++
	}
	return links
}
