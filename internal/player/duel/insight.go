package duel

import "rensa/internal/player/odds"

// likelihoods are those of a line's meetings against an opponent who sees the pile grow.
// The forecast does not know the line, so it misses that such an opponent fires when the
// pile has no answer, and holds when it has one. Working back from the last turn, the log odds of
// each strike rise by insight times the chance of winning that it gains over waiting.
func likelihoods(meetings []Meeting, insight float64) []float64 {
	last := len(meetings) - 1
	all, waiting, total := make([]float64, len(meetings)), 0.0, 0.0 // the last two over the later meetings
	for i := last; i >= 0; i-- {
		chance := odds.Logistic(meetings[i].logOdds)
		if all[i] = meetings[i].Likelihood; i < last && insight > 0 && total > 0 {
			lean := odds.Logistic(insight * (waiting/total - chance))
			fires, holds := float64(all[i]*lean), float64(total*(1-lean))
			scale := (all[i] + total) / (fires + holds)
			for later := i + 1; later <= last; later++ {
				all[later] *= (1 - lean) * scale
			}
			all[i], waiting, total = float64(fires*scale), float64(waiting*(1-lean)*scale), float64(holds*scale)
		}
		waiting, total = waiting+float64(all[i]*chance), total+all[i]
	}
	return all
}
