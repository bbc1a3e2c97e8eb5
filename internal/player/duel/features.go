package duel

import (
	"rensa/game"
	"rensa/internal/kernel"
	"rensa/internal/network"
	"rensa/internal/player/chance"
	"rensa/internal/player/odds"
	"rensa/internal/player/search"
)

// ending is a side once the exchange is over: after its strike, if it has one soon. An
// exchange thus looks alike before and after its first strike, and from either side.
type ending struct {
	moment
	strike  game.Effect
	free    int           // turns that it has before the other's answer
	delay   int           // turns that its own answer takes
	pending odds.Features // the strikes of a side that has not fired by then
}

// judge shows a meeting to the network. Any change to what it shows needs a new [odds.Version].
func (d *Duel) judge(m *Meeting) {
	d.play(m)
	view := make(odds.Features, 0, odds.OutcomeInputs).With(
		m.Wait, odds.Flag(m.Wait == 0), int(100*m.threat.Chance),
		min(d.foe.Held, search.UsualDepth), min(d.foe.Raised, search.UsualDepth), d.foe.Clearing,
	)
	for i, end := range d.endings(m) {
		s, meant := &m.stances[i], [2]search.Strike{m.line.Strike, m.threat.Strike}[i].After(m.Wait+1)
		ahead := d.at.Ahead[end.played:]
		digits, pairs := chance.Supply(&end.side.Field, ahead[:min(end.free, len(ahead))])
		_, pairsLater := chance.Supply(&end.side.Field, ahead[:min(end.free+search.CounterDepth, len(ahead))])
		view = append(append(view, d.describe(end.moment)...), end.pending...).With(
			odds.Flag(i == player), odds.Flag(s.found != nil), odds.Softened(d.at.Sides[i].Stock), int(100*m.line.Raw)*odds.Flag(i == player),
			odds.Flag(end.strike.Garbage > 0), search.WorthInLinks(end.strike), end.free, end.delay, digits, pairs, pairsLater,
			linksOf(meant), len(meant.Moves), s.guard,
		)
	}
	m.Views, m.logOdds = append(m.Views, view), d.params.Outcome.Versus(view)
}

func (d *Duel) endings(m *Meeting) (ends [2]ending) {
	for i, s := range m.stances {
		ends[i] = ending{moment: moment{side: s.after, played: m.Wait + 1}, pending: make(odds.Features, pendingInputs)}
	}
	for i := range m.stances {
		s, other, end := &m.stances[i], &ends[1-i], &ends[i]
		if s.fired() {
			end.strike = s.effect
			continue
		}
		known := chance.Prospects{Query: d.at.Query(s.after, end.played, 0), Buried: s.found != nil && s.found.Buried}
		known.Strikes.Add(s.course.After(end.played).From(s.after, known.Query.Packs, search.Incoming{}))
		best := known.BestAnswer(other.side, 0)
		after, sent := known.Query.PlayOut(best.Moves)
		// A smaller or later strike is one of many that a side may build for.
		if m.stances[1-i].fired() && best.Garbage >= search.LargeStrike && best.Wait() < search.CounterDepth {
			end.side, end.played, end.strike, end.delay = after, end.played+len(best.Moves), best.Effect, len(best.Moves)
			other.side.Stock, other.side.Gauge, other.free = other.side.Stock+sent, max(other.side.Gauge-game.Drain(best.Chain), 0), end.delay
			continue
		}
		later := known.Strikes
		if s.found != nil {
			later = s.later
		} else if i == foe && !s.hitBy(&m.stances[player]) {
			later = d.foe.Strikes.After(end.played)
		}
		end.pending = pendingOf(later).With(linksOf(best.Strike), len(best.Moves),
			odds.Softened(best.Lead), odds.Softened(sent), odds.Softened(after.Stock), odds.Flag(known.Buried), odds.Flag(best.Trapped))
	}
	return ends
}

const pendingInputs = 12

// pendingOf is the links that a side has within some waits, and the most by which they outrun their wait.
func pendingOf(later search.Book) (features odds.Features) {
	for _, wait := range [...]int{0, 2, 5, search.MaxDepth} {
		features = features.With(linksOf(later.BiggestBy(wait)))
	}
	outrun := 0
	for wait, s := range later {
		outrun = max(outrun, linksOf(s)-wait)
	}
	return features.With(outrun)
}

func linksOf(s search.Strike) int {
	if !s.Exists() {
		return 0
	}
	return search.WorthInLinks(s.Effect)
}

// describe is what needs no search: counts, and the chains that the built-in builder foresees, in sixths of a link.
func (d *Duel) describe(at moment) odds.Features {
	if known, ok := d.described[at]; ok {
		return known
	}
	packs := d.at.Ahead[at.played:]
	field := network.Describe(d.at.Batch(at.side.Field), packs, at.side.Stock)
	features := odds.Features{}.With(chance.Counts(&at.side)...).With(
		at.side.Stock%game.GarbageRow, int(field.At(0, kernel.InChain)), int(field.At(0, kernel.InSpare+kernel.Supplies-1)),
		int(field.At(0, kernel.InTriggerLift)), int(field.At(0, kernel.InRoughness)),
	)
	for _, horizon := range [...]int{2, 4, network.Horizons} {
		features = features.With(int(network.Default().Values(field, horizon)[0] / (network.Link / 6)))
	}
	d.described[at] = features
	return features
}
