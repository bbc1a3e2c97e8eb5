package ai

import (
	"cmp"
	"slices"
)

// threat is a strike that the opponent may make, and the chance that it does.
type threat struct {
	strike
	chance float64
}

// forecast is the opponent's threats, the earliest first. What their chances
// leave is that of a strike out of sight.
type forecast []threat

// forecastOf weighs a book's strikes as players choose among theirs: an early
// one that is long enough, and that the pile seems to be made for. The factors
// are rounded from a conditional logit fit to recorded games.
func forecastOf(b book, seen *habits) (threats forecast) {
	const outOfSight, ifItWaits = 0.033, 0.4
	total, pace := outOfSight, paceOf(b)
	for wait, s := range b {
		if s.Garbage >= leastSpoiler {
			weight := appetiteFor(s, b.biggestBy(wait-1), seen) * fitOf(s, pace, seen)
			threats, total = append(threats, threat{s, weight}), total+float64(weight)
		}
	}
	if seen.waits() {
		total /= ifItWaits
	}
	for i := range threats {
		threats[i].chance /= total
	}
	return threats
}

// appetiteFor is how much a player wants a strike, for its length, its wait
// and the biggest earlier one.
func appetiteFor(s, earlier strike, seen *habits) float64 {
	const (
		perLinkShort                    = 0.2
		perLink, fewestLinks, mostLinks = 1.37, 8, 15
		perNearTurn, perFarTurn         = 0.55, 0.67
		nearTurns                       = 3
		perLinkPassedUp, worthAStop     = 0.64, 10 // of an earlier chain
		mostPassedUp                    = 3
	)
	links, passedUp := worthInLinks(s.Effect), worthInLinks(earlier.Effect)
	return power(perLinkShort, seen.wanted()-links) * power(perLink, min(links, mostLinks)-fewestLinks) *
		power(perNearTurn, min(s.wait(), nearTurns)) * power(perFarTurn, s.wait()-nearTurns) *
		power(perLinkPassedUp, min(passedUp-worthAStop, mostPassedUp))
}

// fitOf is how well the pile suits a strike. Moves that serve one turn cost the
// others links, so the strike that a player is heading for stands out from the
// book, and stays as long as it ever was.
func fitOf(s strike, pace int, seen *habits) float64 {
	const (
		perLinkBehind, mostBehind = 0.71, 4
		perLinkLost, mostLost     = 0.73, 3
	)
	links := worthInLinks(s.Effect)
	behind := pace - (links - s.wait())
	return power(perLinkBehind, min(behind, mostBehind)) * power(perLinkLost, min(seen.peaks.at(s.wait())-links, mostLost))
}

// paceOf is the most by which a threat's links exceed its wait. That compares
// turns fairly, since a chain grows by about a link a turn.
func paceOf(b book) int {
	pace := -len(b)
	for wait, s := range b {
		if s.Garbage >= leastSpoiler {
			pace = max(pace, worthInLinks(s.Effect)-wait)
		}
	}
	return pace
}

// power only multiplies, so it rounds alike on every CPU. It is 1 for n < 1.
func power(base float64, n int) float64 {
	result := 1.0
	for range n {
		result *= base
	}
	return result
}

// before is the chance that the opponent fires in fewer turns than that.
func (f forecast) before(wait int) (chance float64) {
	for _, t := range f {
		if t.wait() < wait {
			chance += t.chance
		}
	}
	return chance
}

// by is the wait by which the opponent has fired with that chance, or MaxDepth.
func (f forecast) by(chance float64) int {
	for _, t := range f {
		if chance -= t.chance; chance <= 0 {
			return t.wait()
		}
	}
	return MaxDepth
}

// due is the wait that a strike must beat to be likely to come first.
func (f forecast) due() int {
	const nearlyEven = 0.4
	return f.by(nearlyEven)
}

// likeliest returns at most that many threats within that many turns, the likeliest first.
func (f forecast) likeliest(most, within int) forecast {
	near := slices.DeleteFunc(slices.Clone(f), func(t threat) bool { return t.wait() > within })
	slices.SortStableFunc(near, func(a, b threat) int { return cmp.Compare(b.chance, a.chance) })
	return near[:min(len(near), most)]
}

// line is the strike that the opponent is likeliest to be heading for, if there is one.
func (f forecast) line() strike {
	if first := f.likeliest(1, MaxDepth); len(first) > 0 {
		return first[0].strike
	}
	return strike{}
}
