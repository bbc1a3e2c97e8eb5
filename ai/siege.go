package ai

import (
	"fmt"

	"rensa/game"
)

// The shares of the spare clock that a turn of a siege takes. More gains
// little: the pile that is already there limits the chain.
const (
	siegeShare     = 0.022
	siegeAimShare  = 0.035
	siegeReadShare = 0.0025 // for each window
)

// siege is what the champion remembers while it picks the moment to strike an
// opponent who waits for it. The longer of the strike and the answer mostly
// wins, and both grow by fits and starts, so some turns are far better than others.
type siege struct {
	answers   map[int]float64 // the links last read, by the turn of the strike
	target    int             // the turn that it is heading for
	promising bool            // whether that is good enough to look no further
}

// besieges reports whether the opponent waits, and neither side has been hit.
func (c *champion) besieges(p *position) bool {
	calm := func(side game.Side) bool { return side.Stock < game.GarbageRow && burden(side) < 2*game.GarbageRow }
	return c.config.Champion.Siege && c.foe.waits() && calm(p.Sides[0]) && calm(p.Sides[1]) &&
		c.books[0].firstOver(goodStrike).exists()
}

// studySiege takes the place of studyOwn. A search for every window comes
// first, and then one that aims at the best.
func (c *champion) studySiege(p *position) {
	const nearSight, farSight, pastFirst, firstTurnFactor = 7, 9, 3, 3
	sight := max(nearSight, c.books[0].firstOver(goodStrike).wait()+pastFirst)
	if !c.siege.promising {
		sight = max(sight, farSight)
	}
	line, share := c.books[0].at(c.siege.target-p.Turn), float64(siegeShare)
	if !line.exists() {
		line = c.books[0].fastestGrowing()
	}
	if !c.foe.heeded {
		c.foe.heeded, share = true, firstTurnFactor*siegeShare
	}
	c.searchUnthreatened(p, line, sight, share)

	p.windows = c.readWindows(p, sight)
	if wait, _ := p.windows.best(c.books[0], c.siege.target-p.Turn); wait > 0 {
		const leastShare = 0.002
		c.searchUnthreatened(p, c.books[0].at(wait), wait, leastShare+float64(siegeAimShare*roomToGrow(wait-1)))
		c.siege.target = p.Turn + wait
	}
	p.goals[0] = c.goal(p)
}

// searchUnthreatened follows a line up to that wait, with no wariness: it costs links, which decide a siege.
func (c *champion) searchUnthreatened(p *position, line strike, wait int, share float64) {
	q := c.onward(p, 0, line)
	q.depth, q.threatFrom = wait+1, 0
	c.learn(p, 0, q, share)
}

// layASiege heads for the best window. If every one looks lost, it leaves the
// turn to the exchange, which may yet find a spoiler or a counter.
func (c *champion) layASiege(p *position) (game.Plan, bool) {
	const hopeless, promising = 0.2, 0.82
	if len(p.windows.answers) == 0 {
		return game.Plan{}, false
	}
	wait, chance := p.windows.best(c.books[0], c.siege.target-p.Turn)
	c.siege.target, c.siege.promising = p.Turn+wait, chance >= promising
	switch longest := c.books[0].fastestGrowing(); {
	case chance < hopeless:
		return game.Plan{}, false
	case wait < 0:
		return longest.plan("siege"), longest.wait() > 0
	}
	plan := c.books[0].at(wait).plan("siege")
	plan.Reason += fmt.Sprintf(" (expecting %.1f links back)", p.windows.answers[wait])
	return plan, true
}
