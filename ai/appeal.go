package ai

import (
	"cmp"
	"slices"

	"rensa/board"
)

// appeal weighs a strike against the wait for it, without regard to answers.
// Garbage beyond enough adds nothing, and each turn past the deadline risks the line.
func (c *ChampionConfig) appeal(s strike, enough, deadline int) float64 {
	worth := float64(min(s.Garbage, enough) - c.StrikeCost)
	for turn := range s.wait() {
		if worth *= c.Patience; turn >= deadline {
			worth *= c.Lateness
		}
	}
	return worth
}

// appealing returns a side's strikes that are worth their blocks and fire
// within that many turns, the most appealing first.
func (c *champion) appealing(p *position, side, within int) []strike {
	config, attacker, defender := &c.config.Champion, &p.Sides[side], &p.Sides[1-side]
	_, landed := defender.Field.Count()
	enough := max(board.Width*board.Height-landed-defender.Stock, 2*config.StrikeCost) + attacker.Stock
	deadline := MaxDepth
	if side == 0 {
		deadline = c.deadline(p)
	}
	strikes := slices.DeleteFunc(c.books[side].records(), func(s strike) bool {
		return s.wait() > within || s.Garbage <= config.StrikeCost
	})
	slices.SortStableFunc(strikes, func(a, b strike) int {
		return cmp.Compare(config.appeal(b, enough, deadline), config.appeal(a, enough, deadline))
	})
	return strikes
}
