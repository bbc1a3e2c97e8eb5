package opponent

import (
	"slices"

	"rensa/internal/player/odds"
	"rensa/internal/player/search"
)

// signsOf describes each turn of the opponent's book to the forecast's network.
// Moves that serve one turn cost the others links, so the strike that a player is
// heading for stands out from the book, and stays as long as it ever was.
// Any change here needs a new [odds.Version].
func (r *Reader) signsOf(at *search.Position, triggers [2]trigger) []odds.Features {
	own, foe, h, book := &at.Sides[0], &at.Sides[1], &r.habits, r.strikes
	ownDigits, ownGarbage := own.Field.Count()
	digits, garbage := foe.Field.Count()
	shared := odds.Features{}.With(
		digits, garbage, odds.Softened(foe.Stock), odds.Flag(foe.Stock >= search.LeastSpoiler), foe.Field.Top(), foe.Gauge,
		ownDigits, ownGarbage, odds.Softened(own.Stock), own.Field.Top(),
		min(h.Held, search.UsualDepth), h.Declined, h.Clearing, min(h.Raised, search.UsualDepth), odds.Softened(h.lastFired),
		triggers[0][0], triggers[0].lifted(), triggers[1][0], triggers[1].lifted(), at.LastPlan.Chain,
	)
	links := func(wait int) int { return search.WorthInLinks(book.At(wait).Effect) }
	signs := make([]odds.Features, len(book))
	for wait, s := range book {
		earlier, later := 0, 0 // a chain grows by about a link a turn, which later allows for
		for other := range book {
			if other < wait {
				earlier = max(earlier, links(other))
			} else if other > wait {
				later = max(later, links(other)-(other-wait))
			}
		}
		record, ahead := h.recordAt(wait), len(at.Planned)-1-wait
		signs[wait] = slices.Clone(shared).With(
			wait, odds.Flag(wait == 0), min(h.sinceFired+wait, 2*search.UsualDepth), links(wait), odds.Flag(s.Blasted > 0),
			odds.Flag(s.Garbage >= search.LeastSpoiler), odds.Softened(s.Garbage), odds.Softened(s.Garbage-foe.Stock),
			links(wait)-earlier, links(wait)-later, links(wait)-links(wait+1), links(wait)-links(wait+2), links(wait)-h.Declined,
			max(record.links-links(wait), 0), record.age, ahead, odds.Flag(ahead == 0), odds.Flag(ahead == 1),
		)
	}
	return signs
}
