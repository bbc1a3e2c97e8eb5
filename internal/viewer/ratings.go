package viewer

import "rensa/internal/arena"

// ratingBar places a rating, its interval and the mean, in percent of the range of all the ratings.
type ratingBar struct{ Low, At, High, Zero float64 }

func barsOf(ratings []arena.Rating) (bars []ratingBar) {
	lowest, highest := arena.Elo(-1), arena.Elo(1)
	for _, rating := range ratings {
		lowest, highest = min(lowest, rating.EloLow), max(highest, rating.EloHigh)
	}
	percent := func(elo arena.Elo) float64 { return float64(100 * (elo - lowest) / (highest - lowest)) }
	for _, rating := range ratings {
		bars = append(bars, ratingBar{percent(rating.EloLow), percent(rating.Elo), percent(rating.EloHigh), percent(0)})
	}
	return bars
}
