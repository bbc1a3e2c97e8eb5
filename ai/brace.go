package ai

import "rensa/game"

// brace looks for a counter to the likeliest threat: a line that is built for
// the garbage, with a trigger that the rows lift a drop to. It is worth the
// time only if nothing else looks good.
func (d *duel) brace(bestOutlook float64) (strike, bool) {
	if !d.config.Champion.Brace || len(d.threats) == 0 || bestOutlook >= d.stalemate() {
		return strike{}, false
	}
	threat := d.threats[0]
	if threat.wait() > 1 || d.foe.held > 1 { // bracing for garbage that does not come wastes the chain
		return strike{}, false
	}
	_, sent := d.fired(d.Sides[1], threat)
	counters := d.withShare(exchangeShare/2).answer(d.Sides[0], 0, d.goals[0].moves, incoming{threat.wait(), sent, game.Drain(threat.Chain)}).found.strikes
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
	return best, best.exists()
}
