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
	// counterDepth is short, since a deep search would give up the chain that is
	// there for a later one.
	counterDepth = 7
)

// upset reports whether a side's lines are out of date, and whether that is
// because it has just been struck.
func (c *champion) upset(p *position, side int) (fresh, struck bool) {
	now, before := &p.Sides[side], &c.last.Sides[side]
	struck = wasStruck(before, now)
	return p.Turn != c.nextTurn || struck || hasStruck(before, now), struck
}

// onward is a search of one side that follows a line, and looks a little past it.
func (c *champion) onward(p *position, side int, line strike) query {
	config := &c.config.Champion
	q := c.query(p.Sides[side], p.Turn, config.Depth)
	if q.pinned = line.moves; line.exists() {
		q.depth = min(q.depth, max(len(line.moves)+beyondGoal, config.sight()+1))
	}
	if side == 0 {
		q.threatFrom, q.polish = c.threatFrom(p), config.Polish
	}
	return q
}

// threatFrom is the turn from which its own fields should be ready for garbage.
func (c *champion) threatFrom(p *position) int {
	if c.foe.waits() && p.goals[1].wait() > 1 {
		return 0 // wariness costs links, which decide a standoff
	}
	const slightChance = 0.05
	return p.Turn + p.forecast.by(slightChance) + 1
}

// learn adds what a search finds to a side's book.
func (c *champion) learn(p *position, side int, q query, share float64) {
	p.found[side] = c.search(p, q, share)
	c.books[side].add(p.found[side].strikes...)
}

// studyFoe finds out what the opponent can fire, and when it is likely to.
func (c *champion) studyFoe(p *position) {
	fresh, struck := c.upset(p, 1)
	q, share := c.onward(p, 1, forecastOf(c.books[1], &c.foe).line()), readShare
	q.tidy = false
	if fresh {
		q.depth, share = min(usualDepth, c.config.Champion.Depth), freshReadShare
	}
	if struck {
		share /= 2
		c.learn(p, 1, q.within(counterDepth), share)
	}
	if c.readsSkill() {
		c.learn(p, 1, c.farming(q), share/2)
	}
	c.learn(p, 1, q, share)
	p.forecast = forecastOf(c.books[1], &c.foe)
	p.goals[1] = p.forecast.line()
}

// studyOwn searches its own field. A beam serves the turns that it aims at, so
// each purpose gets a search of its own.
func (c *champion) studyOwn(p *position) {
	goal := c.goal(p)
	switch fresh, struck := c.upset(p, 0); {
	case c.sheltered: // it has no chain for a quick counter
		c.planAfresh(p, goal, freshPlanShare)
	case struck:
		counter := c.onward(p, 0, goal)
		counter.depth = min(counterDepth, c.config.Champion.Depth)
		c.learn(p, 0, counter, freshPlanShare/4)
		c.planAfresh(p, goal, freshPlanShare/2)
	case fresh:
		c.planAfresh(p, goal, freshPlanShare)
	case c.foe.ambushes() && !c.foe.heeded:
		c.foe.heeded = true
		c.planAfresh(p, goal, ambushShare)
	case !goal.exists():
		c.planAfresh(p, goal, ordinaryShare)
	case inStandoff(&p.Sides[0]):
		c.planStandoff(p)
	default:
		c.planOnward(p, goal)
	}
	p.goals[0] = c.goal(p)
}

// planAfresh lets a narrow search choose the turn that a wide one aims at.
func (c *champion) planAfresh(p *position, line strike, share float64) {
	q := c.onward(p, 0, line)
	if q.depth = c.config.Champion.Depth; c.sheltered && !line.exists() {
		q.pinned = c.restOfPlan(&p.State)
	}
	c.learn(p, 0, q.unpolished(), share/3)
	if goal := c.goal(p); goal.exists() {
		q = c.aimed(p, goal, goal.wait())
		const probably = 0.75
		if p.forecast.before(goal.wait()-1) > probably { // the garbage will undo most of it
			share /= 3
		}
	}
	c.learn(p, 0, q, share)
}

// aimed is a search for strikes within a turn of that wait.
func (c *champion) aimed(p *position, line strike, wait int) query {
	q := c.onward(p, 0, line)
	q.depth = min(wait+2, c.config.Champion.Depth)
	return q
}

func (c *champion) planStandoff(p *position) {
	const standoffDepth = 12 // a chain that grows a few packs at a time runs out of room
	far := c.onward(p, 0, c.books[0].fastestGrowing())
	far.depth = max(far.depth, standoffDepth)
	share := ordinaryShare
	if c.foe.waits() { // the longer chain will end the game, so there is little to save the clock for
		share = standoffShare
	}
	c.learn(p, 0, far, share)
	c.learn(p, 0, c.onward(p, 0, c.goal(p)).within(c.config.Champion.sight()), ordinaryShare/2)
}

// planOnward improves on the plan, looks for a way to fire before the opponent
// if the plan would not, and once it is near for ways to grow it.
func (c *champion) planOnward(p *position, line strike) {
	share := onwardShare
	if planned := c.restOfPlan(&p.State); c.config.Champion.KeepLines && c.plan.Chain > 0 && len(planned) > len(line.moves) {
		line = strike{moves: planned}
	}
	if due := p.forecast.due(); c.races() && due <= line.wait() && due > 1 {
		c.learn(p, 0, c.aimed(p, line, due-1), share)
	} else if line.wait() > 1 {
		c.learn(p, 0, c.aimed(p, line, line.wait()), share)
	}
	if line.wait() > c.config.Champion.Reach {
		share /= 2
	}
	c.learn(p, 0, c.onward(p, 0, line), share)
}

// inStandoff reports whether a side has built for as long as a strike takes, and still holds it.
func inStandoff(side *game.Side) bool {
	const fullChain = 38
	digits, garbage := side.Field.Count()
	return digits >= fullChain && garbage+side.Stock < 2*game.GarbageRow
}

func (c *champion) readsSkill() bool { return c.config.Champion.Farming && c.foe.farms() }

// farming is a query for the blasts of a side that fills its gauge as fast as it can.
func (c *champion) farming(q query) query {
	const refill = game.SkillGauge/game.GaugeGain + 2
	q.evaluator, q.fireChain, q.gaugeWeight = blastEvaluator{}, anyChain, eval.Fixed(c.config.Bomber.Gauge)
	q.depth, q.pinned, q.tidy = q.incoming.wait+refill, nil, false
	return q
}
