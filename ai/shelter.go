package ai

import (
	"fmt"

	"rensa/game"
)

// shelter builds for the garbage that is on its way, if the champion's strike has
// left it too few blocks to fire again before it. A line that ignored the garbage
// would be buried, and its head start lost.
func (c *champion) shelter(p *position) (game.Plan, bool) {
	if !c.needsShelter(p) {
		return game.Plan{}, false
	}
	threat := p.goals[1]
	_, sent := p.fired(p.Sides[1], threat)
	if sent < leastSpoiler {
		return game.Plan{}, false
	}
	// The next chain is too far off to aim at, and the garbage may not come quite as foreseen.
	const packsAfter, slack, share = 8, 4, 0.7 * ordinaryShare
	q := c.query(p.Sides[0], p.Turn, threat.wait()+packsAfter)
	q.incoming, q.slack, q.tidy = threat.incoming(sent), slack, false
	q.pinned = c.restOfPlan(&p.State)
	found := c.search(p, q, share)
	if spoiler := book(found.strikes).biggestBy(threat.wait()); found.buried || spoiler.Garbage >= leastSpoiler {
		c.books[0].add(spoiler)
		return game.Plan{}, false
	}
	return game.Plan{Moves: found.quiet, Reason: fmt.Sprintf("shelter: expecting %d garbage in %d", sent, threat.wait())}, true
}

func (c *champion) needsShelter(p *position) bool {
	const (
		longestWait   = 5
		soonAfter     = 3 // turns
		likely        = 0.5
		digitsPerPack = 3
		enoughDigits  = 32 // for an answer, which is better than a shelter
	)
	threat := p.goals[1]
	if !c.config.Champion.Shelter || !threat.exists() || threat.wait() > longestWait || c.foe.waits() || c.readsSkill() {
		return false
	}
	if c.isBraced(p) {
		return false // it has the blocks for an answer, though its book shows none
	}
	if !hasStruck(&game.Side{}, &p.Sides[0]) {
		return false // even a small opening pile is most of an answer, which a shelter would clear away
	}
	digits, _ := p.Sides[0].Field.Count()
	return p.forecast.before(threat.wait()+soonAfter) >= likely && digits+digitsPerPack*threat.wait() <= enoughDigits &&
		c.books[0].biggestBy(threat.wait()+soonAfter).Garbage <= 2*leastSpoiler
}
