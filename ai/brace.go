package ai

// brace looks for a counter to the likeliest threat: a line that is built for
// the garbage, with a trigger that the rows lift a drop to. It is worth the
// time only if nothing else looks good.
func (d *duel) brace(bestOutlook float64) (strike, bool) {
	if !d.mayBrace() || bestOutlook >= d.par() {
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
	return best, best.exists()
}

// mayBrace reports whether a threat is due. Bracing for garbage that does not come wastes the chain.
func (d *duel) mayBrace() bool {
	const likely = 0.3
	return d.config.Champion.Brace && len(d.threats) > 0 && d.threats[0].wait() <= 1 && d.threats[0].chance > likely && d.foe.held <= 1
}
