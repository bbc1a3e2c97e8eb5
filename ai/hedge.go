package ai

import (
	"math"
	"slices"
)

// ambushShowsBy is the packs that it usually takes to see that an opponent waits.
const ambushShowsBy = 7

// packsToHedge is how many more packs it must place before it knows whether
// the opening is a race, or 0 if too few are left to matter.
func (c *champion) packsToHedge(p *position) int {
	const fewest = 3
	if packs := ambushShowsBy - p.Turn; c.config.Champion.Hedge && c.races() && packs >= fewest {
		return packs
	}
	return 0
}

// hedge swaps a new goal for the twin whose pile could also grow longest. A pile
// that was picked for one turn alone is a link short on later ones, and a twin
// costs nothing in the race.
func (c *champion) hedge(p *position) {
	goal, fork := c.goal(p), c.packsToHedge(p)
	if len(goal.twins) == 0 {
		return
	}
	var best strike
	var bestLater book
	bestGrowth := math.MinInt
	for _, twin := range append([]strike{goal}, goal.twins...) {
		later := c.laterStrikes(p, twin, fork)
		if growth := growthOf(later, p.Turn); growth > bestGrowth {
			best, bestLater, bestGrowth = twin, later, growth
		}
	}
	best.twins, best.hedged = nil, fork
	c.books[0].add(best)
	c.books[0].add(bestLater...)
}

// The first and last turns on which a siege usually ends.
const earliestWindow, latestWindow = 12, 15

// laterStrikes are those of the windows, for a side that follows a line up to the fork.
func (c *champion) laterStrikes(p *position, line strike, fork int) (later book) {
	const share = 0.004
	shared := line.moves[:fork]
	_, pile := replay(p.Sides[0], p.ahead, shared)
	for _, s := range c.search(p, c.query(pile, ambushShowsBy, latestWindow+1-ambushShowsBy), share).strikes {
		if ambushShowsBy+s.wait() >= earliestWindow {
			s.moves = slices.Concat(shared, s.moves)
			later.add(s)
		}
	}
	return later
}

// growthOf counts the best window as much as all of them together, since a
// siege needs only one, but the opponent's answers decide which.
func growthOf(later book, now int) (growth int) {
	const windows, worst = latestWindow - earliestWindow + 1, -3
	best := worst
	for turn := earliestWindow; turn <= latestWindow; turn++ {
		lead := max(later.at(turn-now).Chain-(turn+1), worst)
		growth, best = growth+lead, max(best, lead)
	}
	return growth + windows*best
}
