package ai

// strikeRisks is the chance, for each turn in sight, that an opponent who seemed
// to wait fires on it after all. Only a trigger that was raised early shows that
// it waits for garbage: any other opponent is just growing its chain.
func (c *champion) strikeRisks(p *position, sight int) []float64 {
	const ifRacing, ifGrowing = 0.5, 0.2
	risks := make([]float64, sight+1)
	longest := max(c.foe.wanted(), shortestSiegeChain) - 1
	for wait := range risks {
		if links := c.books[1].at(wait).Chain; links > longest && !c.foe.early {
			risks[wait], longest = ifGrowing, links
		}
	}
	if racing := c.racingStrike(p); racing.exists() && racing.wait() <= sight {
		risks[racing.wait()] = ifRacing
	}
	return risks
}

// racingStrike is the opponent's strike that makes an ambush doubtful, if it has
// one. A pile that is built for garbage seldom has a link for every pack, and
// mostly fires more once it is lifted.
func (c *champion) racingStrike(p *position) strike {
	if c.gainWhenLifted(p.Sides[1].Field) > 1 {
		return strike{}
	}
	for _, s := range c.books[1] {
		if s.Chain >= usualDepth && p.Turn+len(s.moves) <= usualDepth {
			return s
		}
	}
	return strike{}
}
