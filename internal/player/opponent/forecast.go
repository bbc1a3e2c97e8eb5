package opponent

import (
	"rensa/internal/player/odds"
	"rensa/internal/player/search"
)

// Threat is a strike that the opponent may make, and the chance that it is its next.
type Threat struct {
	search.Strike
	Chance float64
}

// Forecast is the opponent's threats, the earliest first. What their chances
// leave is that of a strike out of sight.
type Forecast []Threat

// forecastOf turns the chance of a strike on each turn, if there was none before,
// into threats. A turn that is unlikely, or has no known strike, counts with the next.
func forecastOf(strikes search.Book, signs []odds.Features, network *odds.Network) (threats Forecast) {
	const unlikely = 0.03
	notYet, accounted := 1.0, 1.0
	for wait, s := range strikes {
		notYet = float64(notYet * (1 - odds.Logistic(network.LogOdds(signs[wait]))))
		if s.Garbage >= search.LeastSpoiler && accounted-notYet >= unlikely {
			threats, accounted = append(threats, Threat{s, accounted - notYet}), notYet
		}
	}
	return threats
}

// Before is the chance that the opponent fires in fewer turns than that.
func (f Forecast) Before(wait int) (chance float64) {
	for _, t := range f {
		if t.Wait() < wait {
			chance += t.Chance
		}
	}
	return chance
}

// LikeliestFrom is the likeliest threat with at least that wait, if there is one.
func (f Forecast) LikeliestFrom(wait int) (likeliest Threat) {
	for _, t := range f {
		if t.Wait() >= wait && t.Chance > likeliest.Chance {
			likeliest = t
		}
	}
	return likeliest
}
