package ai

// readWindows estimates the opponent's answer to a strike on each turn in
// sight. A short search of a far turn is mostly noise, so it is drawn toward the
// usual answer of a pile of that size. The factors were set on games with counter.
func (c *champion) readWindows(p *position, sight int) windows {
	const (
		linksPerDigit = 0.35
		unreadGain    = 1   // a window that is found late is not trusted
		deepestMiss   = 3.5 // a search that finds far less has probably overlooked a way in
		memory        = 0.4
		mostRows      = 6 // that land before an answer
	)
	if c.siege.answers == nil {
		c.siege.answers = map[int]float64{}
	}
	digits, _ := p.Sides[1].Field.Count()
	w := windows{answers: make([]float64, sight+1), risks: c.strikeRisks(p, sight), digits: digits}
	ready := c.linksWhenLifted(p.Sides[1].Field, 0, mostRows)
	for wait := range w.answers {
		usual, own := float64(linksPerDigit*float64(digits))+float64(wait), c.books[0].at(wait)
		if !opensAWindow(own) {
			w.answers[wait] = usual + unreadGain
			continue
		}
		read := max(c.readAnswer(p, own), usual-deepestMiss)
		if wait > 0 {
			const linksPerTurn, buriedLinks = 0.7, 0.5
			read = max(read, float64(ready)+float64(linksPerTurn*float64(wait))-buriedLinks)
			if earlier, ok := c.siege.answers[p.Turn+wait]; ok {
				read += float64(memory * (earlier - read))
			}
		}
		c.siege.answers[p.Turn+wait] = read
		w.answers[wait] = usual + float64(trustInARead(wait)*(read-usual))
	}
	return w
}

// readAnswer is the links that a search expects in answer to a strike. It knows
// when the garbage comes, so it beats the opponent nearby, and falls short far off.
func (c *champion) readAnswer(p *position, own strike) float64 {
	const answerPacks = 7 // a high trigger shows no answer until six rows or more have landed
	const lastLookFactor, nearExcess, missedPerTurn, nearTurns = 4, 0.6, 0.13, 2
	wait, share := own.wait(), float64(siegeReadShare)
	if wait == 0 { // firing cannot be undone
		share *= lastLookFactor
	}
	q := c.query(p.Sides[1], p.Turn, wait+1+answerPacks)
	q.tidy, q.incoming = false, own.incoming(own.Garbage)
	links := 0
	for _, answer := range c.search(p, q, share).strikes {
		if answer.wait() > wait {
			links = max(links, worthInLinks(answer.Effect))
		}
	}
	return float64(links) - nearExcess + float64(missedPerTurn*float64(max(wait-nearTurns, 0)))
}

func trustInARead(wait int) float64 {
	const now, soon, lostPerTurn, least = 0.85, 0.75, 0.04, 0.5
	if wait == 0 {
		return now
	}
	return max(soon-float64(lostPerTurn*float64(wait)), least)
}
