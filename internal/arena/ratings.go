package arena

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Rating is a bot's strength against the mean of its tournament, with a 95% interval.
type Rating struct {
	Elo     Elo `json:"elo"`
	EloLow  Elo `json:"elo_low"`
	EloHigh Elo `json:"elo_high"`
}

// encounter is the points that two bots took from each other.
type encounter struct {
	seats  [2]int
	points [2]float64
}

// ratingModel is Bradley and Terry's: a lead of d wins with the chance 1/(1+e^-d).
type ratingModel []encounter

const eloPerLogit = 400 / math.Ln10

// rate fits all the ratings at once, by maximum likelihood. An interval holds
// the values that the other ratings can be refitted around without losing
// more than z²/2 of log-likelihood, so it is lopsided after a sweep.
func rate(bots int, results []encounter) []Rating {
	model := withDraws(bots, results)
	best := model.fit(make([]float64, bots), -1)
	ratings := make([]Rating, bots)
	for i := range ratings {
		ratings[i] = Rating{inElo(best[i]), inElo(model.bound(best, i, -1)), inElo(model.bound(best, i, +1))}
	}
	return ratings
}

// RateTallies is the fit for named bots, by the tally of each pair's first. Games must link them all.
func RateTallies(names []string, tallies map[[2]string]Tally) []Rating {
	var results []encounter
	for a := range names {
		for b := range names {
			if t, met := tallies[[2]string{names[a], names[b]}]; met && a != b {
				results = append(results, encounter{[2]int{a, b}, [2]float64{t.Points(), t.Swapped().Points()}})
			}
		}
	}
	return rate(len(names), results)
}

// inElo rounds away the fit's noise, so that equal bots are equal.
func inElo(logit float64) Elo { return Elo(math.Round(logit*eloPerLogit*1000) / 1000) }

// withDraws gives each bot about one imagined draw, shared among its
// opponents. That keeps the rating of a bot that wins everything finite.
func withDraws(bots int, results []encounter) ratingModel {
	opponents := make([]float64, bots)
	for _, e := range results {
		opponents[e.seats[0]]++
		opponents[e.seats[1]]++
	}
	model := slices.Clone(results)
	for i, e := range model {
		half := 0.5 / min(opponents[e.seats[0]], opponents[e.seats[1]])
		model[i].points = [2]float64{e.points[0] + half, e.points[1] + half}
	}
	return model
}

func (m ratingModel) logLikelihood(ratings []float64) (sum float64) {
	for _, e := range m {
		lead := ratings[e.seats[0]] - ratings[e.seats[1]]
		sum -= e.points[0]*math.Log1p(math.Exp(-lead)) + e.points[1]*math.Log1p(math.Exp(lead))
	}
	return sum
}

// bound finds the end of a bot's interval on one side, by bisection.
func (m ratingModel) bound(best []float64, bot int, direction float64) float64 {
	floor := m.logLikelihood(best) - z95*z95/2
	plausible := func(distance float64) bool {
		moved, shift := slices.Clone(best), direction*distance
		others := -shift / float64(len(best)-1)
		floats.AddConst(others, moved)
		moved[bot] = best[bot] + shift
		return m.logLikelihood(m.fit(moved, bot)) > floor
	}
	const precision = 1e-5
	inside, outside := 0.0, 0.25
	for plausible(outside) {
		inside, outside = outside, 2*outside
	}
	for outside-inside > precision {
		if middle := (inside + outside) / 2; plausible(middle) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return best[bot] + direction*outside
}

// fit climbs to the likeliest ratings by Newton's method. It keeps their sum,
// and the rating of the held bot unless that is -1.
func (m ratingModel) fit(ratings []float64, held int) []float64 {
	const maxSteps, smallestStep = 100, 1e-8
	for range maxSteps {
		step, now := m.newtonStep(ratings, held), m.logLikelihood(ratings)
		for ; ; floats.Scale(0.5, step) {
			if floats.Norm(step, math.Inf(1)) < smallestStep {
				return ratings
			}
			if next := floats.AddTo(make([]float64, len(step)), ratings, step); m.logLikelihood(next) > now {
				ratings = next
				break
			}
		}
	}
	return ratings
}

// newtonStep solves for the step together with a Lagrange multiplier for each thing that it keeps.
func (m ratingModel) newtonStep(ratings []float64, held int) []float64 {
	bots := len(ratings)
	system, slope := mat.NewSymDense(bots+2, nil), make([]float64, bots+2)
	add := func(i, j int, value float64) { system.SetSym(i, j, system.At(i, j)+value) }
	for _, e := range m {
		a, b, games := e.seats[0], e.seats[1], e.points[0]+e.points[1]
		chance := 1 / (1 + math.Exp(ratings[b]-ratings[a]))
		surprise, curvature := e.points[0]-games*chance, games*chance*(1-chance)+1e-9
		slope[a], slope[b] = slope[a]+surprise, slope[b]-surprise
		add(a, a, curvature)
		add(b, b, curvature)
		add(a, b, -curvature)
	}
	for i := range bots {
		add(i, bots, 1)
	}
	if held < 0 {
		held = bots + 1 // the spare multiplier holds only itself
	}
	add(held, bots+1, 1)
	step := mat.NewVecDense(bots+2, nil)
	_ = step.SolveVec(system, mat.NewVecDense(bots+2, slope)) // fit takes no step that loses, however inexact
	return step.RawVector().Data[:bots]
}
