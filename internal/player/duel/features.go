package duel

import (
	"rensa/game"
	"rensa/internal/kernel"
	"rensa/internal/network"
	"rensa/internal/player/chance"
	"rensa/internal/player/odds"
	"rensa/internal/player/search"
)

// judge shows a meeting to the network, with the answers that were searched for.
// Any change to what it shows needs a new [odds.Version].
func (d *Duel) judge(m *Meeting, found [2]*answers, forewarned *answers) {
	braced, foe := m.line.IsBraced(), d.foe
	view := make(odds.Features, 0, odds.OutcomeInputs).With(
		m.Wait, odds.Flag(m.Wait == 0), odds.Flag(braced), odds.Flag(braced && m.threat.Wait() == m.line.Braced.Wait),
		int(100*m.line.Raw), int(100*m.threat.Chance), min(foe.Held, search.UsualDepth), min(foe.Raised, search.UsualDepth), foe.Clearing,
		odds.Softened(d.at.Sides[0].Stock), odds.Softened(d.at.Sides[1].Stock),
	)
	var best chance.Answer // in the end, the opponent's
	for i := range m.stances {
		s := &m.stances[i]
		known := answers{Query: d.at.Query(s.after, m.Wait+1, 0)}
		kept := s.rest.From(s.after, known.Query.Packs, search.Incoming{})
		if known.Strikes.Add(kept); found[i] != nil {
			known.Strikes.Add(found[i].Strikes...)
			known.Buried = found[i].Buried
		}
		best = known.BestAnswer(m.stances[1-i].after, 0)
		view = append(view, d.describe(moment{side: s.after, played: m.Wait + 1})...).With(
			odds.Flag(s.effect.Garbage >= search.LeastSpoiler), odds.Flag(found[i] != nil),
			linksOf(s.rest), len(s.rest.Moves), linksOf(kept), odds.Flag(s.rest.Exists() && kept.Garbage >= s.rest.Garbage),
		)
		view = withAnswers(view, &known, best)
	}
	missed := 0 // by taking its move on this turn for granted
	if forewarned != nil {
		missed = odds.Softened(max(forewarned.BestAnswer(m.stances[0].after, 1).Lead-best.Lead, 0))
	}
	view = view.With(missed, odds.Softened(m.stances[0].effect.Garbage-m.stances[1].effect.Garbage))
	m.Views, m.logOdds = append(m.Views, view), d.params.Outcome.LogOdds(view)
}

func linksOf(s search.Strike) int {
	if !s.Exists() {
		return 0
	}
	return search.WorthInLinks(s.Effect)
}

func withAnswers(view odds.Features, known *answers, best chance.Answer) odds.Features {
	for _, wait := range [...]int{0, 2, 5, search.MaxDepth} {
		view = view.With(odds.Softened(known.Strikes.BiggestBy(wait).Garbage))
	}
	after, sent := known.Query.PlayOut(best.Moves)
	return view.With(odds.Softened(best.Lead), len(best.Moves), odds.Softened(sent), odds.Softened(after.Stock),
		odds.Flag(known.Buried), odds.Flag(best.Trapped))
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
