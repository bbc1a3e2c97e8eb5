package ai

// believed draws the outlook of a later strike toward a stalemate: a good one
// may not last, and a bad one that is far off can still be grown.
func (d *duel) believed(outlook float64, wait int) float64 {
	regret := 0.7
	if d.foe.waits() {
		regret = 0.5
	}
	if outlook >= d.stalemate() {
		return d.faded(outlook, d.trust(), wait)
	}
	if wait > d.config.Champion.Reach {
		return d.faded(outlook, regret, 1)
	}
	return outlook
}

// trust is lower in a standoff, where a longer chain is always in sight, and
// heading for each in turn would never fire.
func (d *duel) trust() float64 {
	const inAStandoff = 0.9
	if d.overdue() {
		return d.config.Champion.Trust * inAStandoff
	}
	return d.config.Champion.Trust
}

// overdue reports whether the opponent has put off a strike, or let the usual time for one pass.
func (d *duel) overdue() bool { return d.foe.held > 0 || inStandoff(&d.Sides[1]) }

// feared is believed for a threat, which there is time to adapt to. One from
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

// stalemate is the outlook if it does not fire. An opponent who fires as soon as
// it can is then answered, but one who is overdue picks a moment when its chain
// is the longer.
func (d *duel) stalemate() float64 {
	const nearlyLost, beforeItIsDue = -0.8, 0.25
	urgency := d.config.Champion.Urgency
	if !d.overdue() {
		urgency = min(urgency, beforeItIsDue)
	}
	return max(d.par()-urgency, nearlyLost)
}

// par is the outlook of the fields as they stand. A lead does not count, since
// the chain that the opponent is building may undo it.
func (d *duel) par() float64 {
	return min(outlookOf(burden(d.Sides[1])-burden(d.Sides[0])), 0)
}
