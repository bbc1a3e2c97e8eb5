package champion

import (
	"rensa/game"
	"rensa/internal/player/opponent"
	"rensa/internal/player/search"
)

// unbraced is the assumption of a line that counts on no garbage.
var unbraced search.Incoming

// query is a search of its own field that keeps a line in its beam.
func (t *turn) query(braced search.Incoming, depth int, line search.Strike) search.Query {
	q := t.at.Query(t.at.Sides[0], 0, min(depth, t.at.Beam.Depth))
	q.Incoming, q.Pinned = braced, line.Moves
	if len(t.foe.Forecast) > 0 && braced == unbraced {
		q.ThreatFrom = t.at.Turn + t.foe.Forecast[0].Wait() + 1
	}
	return q
}

func (t *turn) learn(q search.Query, share float64) search.Findings {
	found := t.at.Search(q, share)
	t.lines.add(q.Incoming, found.Strikes...)
	return found
}

// propose is learn that also keeps the near misses, for a wide search to polish.
func (t *turn) propose(q search.Query, share float64) search.Findings {
	q.KeepDrafts = true
	found := t.learn(q, share)
	t.drafts[q.Incoming] = found.Drafts
	return found
}

// scout proposes lines. A beam serves the turns that it aims at, so each purpose gets
// a search of its own: to grow, to be quick, to blast, and to brace. The first
// is wide if a strike by either side has put its lines out of date.
func (t *turn) scout() {
	const nearPerFar, onceStruck = 1.0 / 16, 0.6 // a pile that is there leaves a search less to find
	plan, threat := search.Strike{Moves: t.at.Planned}, t.foe.Forecast.LikeliestFrom(0)
	far, near, share := len(plan.Moves)+search.Beyond+1, min(threat.Wait(), plan.Wait()), t.params.Scout
	fresh, struck := t.at.Upset(0)
	if fresh = fresh || !plan.Exists(); fresh {
		survey := t.params.Survey * t.undisturbedUntil(search.CounterDepth)
		if struck {
			survey *= onceStruck
		}
		far, near, share = search.MaxDepth, search.CounterDepth, share+float64(survey)
	}
	t.found = t.propose(t.query(unbraced, far, plan), share)
	if near > search.ExhaustiveDepth {
		t.learn(t.query(unbraced, near, t.lines.book(unbraced).BiggestBy(near-1)), max(t.params.Scout/2, share*nearPerFar))
	}
	if t.params.Farming && (fresh || search.MayFarm(&t.at.Sides[0])) {
		t.learn(t.query(unbraced, 0, search.Strike{}).Farming(t.params.GaugeWeight), t.params.Scout)
	}
	if braced := t.worthBracingFor(threat); braced != unbraced {
		t.propose(t.query(braced, max(len(plan.Moves)+1, braced.Wait+search.CounterDepth), plan), t.params.BraceShare)
	}
}

// worthBracingFor is what a threat would send, if it is likely and lands a row.
func (t *turn) worthBracingFor(threat opponent.Threat) search.Incoming {
	const likely = 0.15
	if !t.params.Brace || threat.Chance < likely {
		return unbraced
	}
	if _, sent := t.at.Fired(1, threat.Strike); sent >= game.GarbageRow {
		return threat.Incoming(sent)
	}
	return unbraced
}

// undisturbedUntil is the chance that no new row is sent in fewer turns than that.
func (t *turn) undisturbedUntil(wait int) float64 {
	chance := 1.0
	for _, threat := range t.foe.Forecast {
		if _, sent := t.at.Fired(1, threat.Strike); sent >= game.GarbageRow && threat.Wait() < wait {
			chance -= threat.Chance
		}
	}
	return chance
}
