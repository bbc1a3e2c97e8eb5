package ai

import (
	"rensa/eval"
	"rensa/game"
)

const (
	// beyondGoal is how many packs a search looks past the strike that it is heading for.
	beyondGoal = 3
	// usualDepth is the packs within which a good builder has its next strike.
	usualDepth = 13
	// goodStrike is the garbage above which most players stop building and fire.
	goodStrike = 40
)

// upset reports whether a side's lines are out of date, and whether that is
// because it has just been struck.
func (c *champion) upset(p *position, side int) (fresh, struck bool) {
	now, before := &p.Sides[side], &c.last.Sides[side]
	struck = now.Stock >= game.GarbageRow && now.Stock > before.Stock
	return p.Turn != c.nextTurn || struck || hasStruck(before, now), struck
}

// onward is a search of one side that follows a line, and looks a little past it.
func (c *champion) onward(p *position, side int, line strike, fresh bool) query {
	config := &c.config.Champion
	q := c.query(p.Sides[side], p.Turn, config.Depth)
	q.pinned, q.threatFrom = line.moves, armedBy(&p.Sides[1-side], p.Turn)
	if side == 0 && c.foe.waits() && p.goals[1].wait() > 1 {
		q.threatFrom = 0 // wariness costs links, which decide a standoff
	}
	if !fresh && line.exists() {
		q.depth = min(q.depth, max(len(line.moves)+beyondGoal, config.sight()+1))
	}
	return q
}

// learn adds what a search finds to a side's book.
func (c *champion) learn(p *position, side int, q query, share float64) {
	p.found[side] = c.search(p, q, share)
	c.books[side].add(p.found[side].strikes...)
}

// counterDepth is short, since a deep search would give up the chain that is
// there for a later one.
const counterDepth = 7

// studyFoe finds out what the opponent can fire, and when.
func (c *champion) studyFoe(p *position) {
	fresh, struck := c.upset(p, 1)
	q, share := c.onward(p, 1, c.likeliestThreat(p), fresh), readShare
	q.tidy = false
	if fresh {
		q.depth, share = min(q.depth, usualDepth), freshReadShare
	}
	if struck {
		share /= 2
		c.learn(p, 1, q.within(counterDepth), share)
	}
	if c.readsSkill() {
		c.learn(p, 1, c.farming(q), share/2)
	}
	c.learn(p, 1, q, share)
	p.goals[1] = c.likeliestThreat(p)
}

// likeliestThreat is the opponent's earliest good strike, or else its most appealing.
func (c *champion) likeliestThreat(p *position) strike {
	if threat := c.books[1].firstOver(goodStrike + p.Sides[1].Stock); threat.exists() {
		return threat
	}
	return c.goal(p, 1)
}

// deadline is the wait after which the opponent is likely to have fired.
func (c *champion) deadline(p *position) int {
	threat := p.goals[1]
	if !c.config.Champion.Race || !threat.exists() || c.foe.waits() || c.readsSkill() && threat.Blasted == 0 {
		return MaxDepth
	}
	if due := c.foe.due(&p.Sides[1]); due > c.config.Champion.Reach && !c.readsSkill() {
		return min(threat.wait(), due)
	}
	return threat.wait()
}

// studyOwn searches its own field. A beam serves the turns that it aims at, so
// a counter, a race and a standoff each get a search of their own.
func (c *champion) studyOwn(p *position) {
	const standoffDepth, shortestRace = 12, 5
	config := &c.config.Champion
	fresh, struck := c.upset(p, 0)
	line := c.goal(p, 0)
	if planned := c.restOfPlan(&p.State); config.KeepLines && c.plan.Chain > 0 && len(planned) > len(line.moves) {
		line = strike{moves: planned}
	}
	q, share := c.onward(p, 0, line, fresh), ordinaryShare
	if fresh {
		share = freshPlanShare
	}
	deadline := c.deadline(p)
	switch race := max(deadline+2, shortestRace); {
	case struck:
		share /= 3
		c.learn(p, 0, q.within(counterDepth), share)
	case !fresh && inStandoff(&p.Sides[0]): // a chain that grows a few packs at a time runs out of room
		far := c.onward(p, 0, c.books[0].fastestGrowing(), false)
		far.depth = max(far.depth, standoffDepth)
		c.learn(p, 0, far, share)
		q, share = c.onward(p, 0, c.goal(p, 0), false).within(config.sight()), share/2
	case race < q.depth && (fresh || line.wait() > deadline):
		first := q.within(race)
		first.threatFrom = max(q.threatFrom, p.Turn+deadline+1) // it means to fire before any garbage comes
		c.learn(p, 0, first, share*2/3)
		share = max(share/3, ordinaryShare/2)
	}
	c.learn(p, 0, q, share)
	p.goals[0] = c.goal(p, 0)
}

func (c *champion) goal(p *position, side int) strike {
	if strikes := c.appealing(p, side, MaxDepth); len(strikes) > 0 {
		return strikes[0]
	}
	return strike{}
}

// inStandoff reports whether a side has built for as long as a strike takes, and still holds it.
func inStandoff(side *game.Side) bool {
	const fullChain = 38
	digits, garbage := side.Field.Count()
	return digits >= fullChain && garbage+side.Stock < 2*game.GarbageRow
}

// armedBy is the turn, at least 1, by which a side has the digits for a strike.
func armedBy(side *game.Side, turn int) int {
	const enoughDigits, digitsInPack = 24, 3
	digits, _ := side.Field.Count()
	return max(turn+(enoughDigits-digits)/digitsInPack, 1)
}

func (c *champion) readsSkill() bool { return c.config.Champion.Farming && c.foe.farms() }

// farming is a query for the blasts of a side that fills its gauge as fast as it can.
func (c *champion) farming(q query) query {
	const refill = game.SkillGauge/game.GaugeGain + 2
	q.evaluator, q.fireChain, q.gaugeWeight = blastEvaluator{}, anyChain, eval.Fixed(c.config.Bomber.Gauge)
	q.depth, q.pinned, q.tidy = q.incoming.wait+refill, nil, false
	return q
}
