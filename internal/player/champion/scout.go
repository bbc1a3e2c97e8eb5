package champion

import "rensa/internal/player/search"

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
		survey := t.params.Survey * (1 - t.foe.Forecast.RowBefore(search.CounterDepth))
		if struck {
			survey *= onceStruck
			answers := t.at.SearchAnswers(t.query(unbraced, search.CounterDepth, search.Strike{}), t.params.Duel.VerifyShare)
			t.lines.add(unbraced, answers.Strikes...)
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
	const likely = 0.15
	if braced := threat.Incoming(); t.params.Brace && threat.Chance >= likely && braced != unbraced {
		t.propose(t.query(braced, max(len(plan.Moves)+1, braced.Wait+search.CounterDepth), plan), t.params.BraceShare)
	}
}
