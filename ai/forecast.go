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

// forecastOf weighs a book's strikes as players choose among theirs: the
// earliest that is long enough, and more links count for nothing. The factors
// are rounded from a conditional logit fit to recorded games.
func forecastOf(b book, seen *habits) (threats forecast) {
	const (
		perLinkShort = 0.26
		perNearTurn  = 0.5
		perFarTurn   = 0.66
		nearTurns    = 3
		ifOutdone    = 0.54 // by an earlier strike
		outOfSight   = 0.004
		ifItWaits    = 0.4
	)
	total, longest := outOfSight, 0
	for wait, s := range b {
		links := worthInLinks(s.Effect)
		if s.Garbage < leastSpoiler {
			continue
		}
		weight := power(perLinkShort, seen.wanted()-links) * power(perNearTurn, min(wait, nearTurns)) * power(perFarTurn, wait-nearTurns)
		if links <= longest {
			weight *= ifOutdone
		}
		threats, total, longest = append(threats, threat{s, weight}), total+float64(weight), max(longest, links)
	}
	if seen.waits() {
		total /= ifItWaits
	}
	for i := range threats {
		threats[i].chance /= total
	}
	return threats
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
