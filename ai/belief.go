package ai

// believed draws the outlook of a later strike toward a stalemate: a good one
// may not last, and a bad one that is far off can still be grown.
func (d *duel) believed(outlook float64, wait int) float64 {
	regret := 0.7
	if d.foe.waits() {
		regret = 0.5
	}
	if outlook >= d.stalemate() {
		return d.faded(outlook, d.config.Champion.Trust, wait)
	}
	if wait > d.config.Champion.Reach {
		return d.faded(outlook, regret, 1)
	}
	return outlook
}

// feared does the same for a threat, which there is time to adapt to. One from
// an opponent who has been holding back is also less likely to come.
func (d *duel) feared(outlook float64, wait int) float64 {
	const trustIfItWaits = 0.5
	if d.foe.waits() {
		return d.faded(outlook, trustIfItWaits, wait)
	}
	return d.faded(outlook, d.config.Champion.Trust, wait)
}

func (d *duel) faded(outlook, trust float64, turns int) float64 {
	level := d.stalemate()
	return level + float64((outlook-level)*power(trust, turns))
}

// stalemate is the outlook if it does not fire. The opponent then picks the
// moment, and does so when its chain is the longer.
func (d *duel) stalemate() float64 {
	const nearlyLost = -0.8
	return max(d.par()-d.config.Champion.Urgency, nearlyLost)
}

// par is the outlook of the fields as they stand. A lead does not count, since
// the chain that the opponent is building may undo it.
func (d *duel) par() float64 {
	return min(outlookOf(burden(d.Sides[1])-burden(d.Sides[0])), 0)
}
