package ai

import (
	"fmt"
	"math"
	"slices"

	"rensa/game"
)

const (
	mostOptions = 4 // own lines that are weighed for their appeal
	mostThreats = 3 // the opponent's strikes that each is weighed against
	// A strike under this spoils nothing: not one row lands.
	leastSpoiler = game.GarbageRow
)

// weighExchange decides between firing, growing, spoiling and countering once
// either side is close to a strike. It plays each of its own lines out against
// each thing that the opponent may do, up to the answer to the first strike.
func (c *champion) weighExchange(p *position) (game.Plan, bool) {
	config := &c.config.Champion
	const worthWeighing = 0.2 // the chance of a strike by the opponent within reach
	near := p.goals[0].exists() && p.goals[0].wait() <= config.Reach || p.forecast.before(config.Reach+1) >= worthWeighing
	if !config.Exchange || !near && !inStandoff(&p.Sides[0]) && !c.isBraced(p) {
		return game.Plan{}, false
	}
	threats := c.threats(p)
	planned := len(c.restOfPlan(&p.State)) - 1
	options := c.linesToWeigh(p, planned, len(threats) > 0)
	d := duel{champion: c, position: p, threats: threats}
	if len(options) < 2 && (len(options) == 0 || options[0].wait() > 0) && !d.mayBrace() && !d.mayHold() {
		return game.Plan{}, false
	}
	if len(options) > 0 && options[0].wait() > 0 { // only a later strike meets the guard
		d.guard = d.guarding()
	}
	d.share = exchangeShare / float64(d.searches(options)+1)

	var best game.Plan
	bestValue := math.Inf(-1)
	for _, option := range options {
		value := d.weigh(option, false)
		if value > bestValue && option.wait() == 0 { // firing cannot be undone, so look again, harder
			value = min(value, d.withShare(exchangeShare/2).weigh(option, false))
		}
		if option.wait() == planned { // the searches are noisy, and each change of plan costs links
			value += config.Loyalty
		}
		if value > bestValue {
			best, bestValue = option.plan(d.motive(option)), value
		}
	}
	if counter, ok := d.brace(bestValue); ok {
		if value := d.weigh(counter, true); value > bestValue {
			best, bestValue = counter.plan("brace"), value
		}
	}
	if line, ok := d.hold(bestValue); ok {
		if value := d.weigh(line, true); value > bestValue {
			best, bestValue = game.Plan{Moves: line.moves, Reason: "hold: keeping an answer ready"}, value
		}
	}
	best.Reason += fmt.Sprintf(" (outlook %+.2f)", bestValue)
	return best, len(best.Moves) > 0
}

// sight is how many turns ahead strikes are weighed once one is within reach.
func (c *ChampionConfig) sight() int { return 2*c.Reach + 1 }

// linesToWeigh are the champion's own options, the latest first: its goal, the
// strike that it has planned, the most appealing ones and the biggest. If it
// is threatened, they include the spoilers that it can fire now and just in time.
func (c *champion) linesToWeigh(p *position, planned int, threatened bool) []strike {
	within := c.config.Champion.sight()
	var chosen book
	chosen.add(p.goals[0])
	if own := c.books[0].at(planned); own.Garbage >= leastSpoiler {
		chosen.add(own)
	}
	if inStandoff(&p.Sides[0]) {
		chosen.add(c.books[0].fastestGrowing())
	}
	chosen.add(c.choices(p)...)
	horizons := []int{within}
	if threatened {
		horizons = append(horizons, 0, p.goals[1].wait()-1)
	}
	for _, wait := range horizons {
		if biggest := c.books[0].biggestBy(wait); biggest.Garbage >= leastSpoiler {
			chosen.add(biggest)
		}
	}
	slices.Reverse(chosen)
	return slices.DeleteFunc(chosen, func(s strike) bool { return !s.exists() })
}

// choices are its most appealing strikes within sight. The one that it can fire
// at once is always among them.
func (c *champion) choices(p *position) []strike {
	all := c.appealing(p, c.config.Champion.sight())
	chosen := all[:min(len(all), mostOptions)]
	if now := slices.IndexFunc(all, func(s strike) bool { return s.wait() == 0 }); now >= mostOptions {
		chosen[mostOptions-1] = all[now]
	}
	return chosen
}

// threats are the opponent's likely choices within sight, the likeliest first.
// A chain too small to be likely is one too, if it would put a row on a trigger
// or a tall pile.
func (c *champion) threats(p *position) forecast {
	const soon, unlikely = 1, 0.05
	threats := slices.DeleteFunc(p.forecast.likeliest(mostThreats, c.config.Champion.sight()), func(t threat) bool { return t.chance < unlikely })
	if spoiler := c.books[1].biggestBy(soon); spoiler.exists() {
		lands := spoiler.Garbage-p.Sides[1].Stock+p.Sides[0].Stock%game.GarbageRow >= game.GarbageRow
		if lands && !slices.ContainsFunc(threats, func(t threat) bool { return t.wait() == spoiler.wait() }) {
			threats = append(threats, threat{spoiler, unlikely})
		}
	}
	return threats
}

func (d *duel) searches(options []strike) (count int) {
	for _, option := range options {
		count++
		for _, threat := range d.threats {
			if threat.wait() < option.wait() {
				count++
			}
		}
	}
	return count
}

func (d *duel) motive(option strike) string {
	goal := d.goals[0]
	switch {
	case d.Sides[0].Stock >= game.GarbageRow:
		return "counter"
	case option.wait() == 0 && option.Garbage <= d.config.Champion.StrikeCost, option.wait() < goal.wait():
		return "spoil"
	case option.wait() > goal.wait():
		return "grow"
	}
	return "strike"
}
