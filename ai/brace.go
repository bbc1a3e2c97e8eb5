package ai

import (
	"slices"

	"rensa/game"
)

// brace looks for a counter to the likeliest threat: a line that is built for
// the garbage, with a trigger that the rows lift a drop to. It is not worth
// the time if another line looks good enough.
func (d *duel) brace(bestOutlook float64) (strike, bool) {
	if !d.mayBrace() || bestOutlook >= d.tooGoodToBrace() {
		return strike{}, false
	}
	threat := d.threats[0].strike
	_, sent := d.fired(d.Sides[1], threat)
	line := d.goals[0].moves
	if planned := d.restOfPlan(&d.State); len(planned) > 0 {
		line = planned
	}
	counters := d.withShare(exchangeShare/2).answer(d.Sides[0], 0, line, threat.incoming(sent)).found.strikes
	d.keepLeads(counters, 1)
	const longestDelay = 6 // a later counter counts on the garbage coming exactly as foreseen
	counters = counters[:min(len(counters), threat.wait()+1+longestDelay)]
	var best strike
	worth := func(s strike) float64 { return float64(s.Garbage) - float64(d.config.Champion.Tempo*float64(s.wait())) }
	for _, counter := range counters {
		if counter.wait() > threat.wait() && counter.Garbage >= leastSpoiler && (!best.exists() || worth(counter) > worth(best)) {
			best = counter
		}
	}
	d.counter = best
	return best, best.exists()
}

// tooGoodToBrace is the outlook that needs no counter. A racer's strike does
// come, so a counter to it can beat even a line that leads.
func (d *duel) tooGoodToBrace() float64 {
	const clearLead = 0.5
	if d.races() {
		return d.par() + clearLead
	}
	return d.par()
}

// mayBrace reports whether a threat is likely, since bracing for garbage that
// does not come wastes the chain. A racer's pile shows its strike turns ahead,
// and each of those packs can go into the counter.
func (d *duel) mayBrace() bool {
	const likely = 0.3
	if !d.config.Champion.Brace || len(d.threats) == 0 {
		return false
	}
	return d.isBraced(d.position) || d.foe.held <= 1 && d.threats[0].chance > likely && (d.threats[0].wait() <= 1 || d.races())
}

// isBraced reports whether it is following a counter that is worth its blocks,
// and the garbage is still to come. That line must be weighed again, or the
// packs that went into it are lost.
func (c *champion) isBraced(p *position) bool {
	return c.counter.Garbage > c.config.Champion.StrikeCost && slices.Equal(c.plan.Moves, c.counter.moves) &&
		len(c.restOfPlan(&p.State)) > 0 && p.Sides[0].Stock < game.GarbageRow
}
