package duel

import "slices"

// solve returns the finalist that is played most in a game in which the opponent
// follows the forecast, but for the share Caution of the time, when it picks its
// turn against the player's choice. That bounds what it can gain by knowing the forecast.
func (d *Duel) solve(finalists []Verdict) int {
	payoff := make([][]float64, len(finalists))
	for i, v := range finalists {
		for column := range len(d.foe.Forecast) + 1 {
			met := v.worthOf(&v.Meetings[min(column, len(v.Meetings)-1)])
			payoff[i] = append(payoff[i], v.worth+float64(d.params.Caution*(met-v.worth)))
		}
	}
	plays := fictitiousPlay(payoff)
	return slices.Index(plays, slices.Max(plays))
}

// fictitiousPlay counts how often each row is the best reply to the columns so
// far, which reply to the rows in turn. The rows gain the payoff.
func fictitiousPlay(payoff [][]float64) (plays []int) {
	const rounds = 64
	plays = make([]int, len(payoff))
	gains, losses := make([]float64, len(payoff)), make([]float64, len(payoff[0]))
	for row := 0; slices.Max(plays) < rounds; plays[row]++ {
		for column, value := range payoff[row] {
			losses[column] += value
		}
		reply := slices.Index(losses, slices.Min(losses))
		for i := range gains {
			gains[i] += payoff[i][reply]
		}
		row = slices.Index(gains, slices.Max(gains))
	}
	return plays
}
