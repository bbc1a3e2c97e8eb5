package league

import (
	"slices"

	"rensa/internal/arena"
	"rensa/internal/learn/duel"
	"rensa/internal/player/odds"
)

// Report is how a league stands.
type Report struct {
	Generations []Generation `json:"generations"`
	Best        int          `json:"best"`
	// Calibration is of the best's chances in its games at the gates, from which it had not learned.
	Calibration duel.Calibration `json:"calibration"`
	Pairs       []Pair           `json:"pairs"`
	Games       int              `json:"games"`
	Resumed     int              `json:"resumed"` // games that an earlier run had done
	Judgement   *odds.Judgement  `json:"-"`       // of the best
}

// Generation is a candidate, and how it did at the gate.
type Generation struct {
	Number   int           `json:"generation"`
	Lessons  int           `json:"lessons"` // that it was fitted to
	Gate     arena.Tally   `json:"gate"`
	Test     arena.Verdict `json:"sprt"`
	Promoted bool          `json:"promoted"`
	// Rating is against the mean of all members, from all their games.
	arena.Rating
}

// Name is what the report's pairs call it.
func (g *Generation) Name() string { return generationName(g.Number) }

// Verdict puts the end of its test into words.
func (g *Generation) Verdict() string {
	switch {
	case g.Number == 0:
		return "the start"
	case g.Promoted:
		return "promoted"
	case g.Test.Accepted == "":
		return "undecided"
	}
	return "rejected"
}

func (g *Generation) count(games []played) {
	for _, game := range games {
		g.Gate.AddPoints(game.points)
	}
	g.Test = Gate.Judge(g.Gate)
	g.Promoted = g.Test.Accepted == "H1"
}

// Pair is the games of two members.
type Pair struct {
	Bots [2]string `json:"bots"`
	arena.Tally
}

func (r *Report) pair(a, b string) *Pair {
	i := slices.IndexFunc(r.Pairs, func(p Pair) bool { return p.Bots == [2]string{a, b} })
	if i < 0 {
		i, r.Pairs = len(r.Pairs), append(r.Pairs, Pair{Bots: [2]string{a, b}})
	}
	return &r.Pairs[i]
}

func (r *Report) count(a, b string, points float64) {
	r.Games++
	r.pair(a, b).AddPoints(points)
}

// rate brings the generations' ratings up to date.
func (r *Report) rate() {
	var names []string
	for i := range r.Generations {
		names = append(names, r.Generations[i].Name())
	}
	tallies := map[[2]string]arena.Tally{}
	for _, pair := range r.Pairs {
		if tallies[pair.Bots] = pair.Tally; !slices.Contains(names, pair.Bots[1]) {
			names = append(names, pair.Bots[1])
		}
	}
	if len(names) > 1 {
		for i, rating := range arena.RateTallies(names, tallies)[:len(r.Generations)] {
			r.Generations[i].Rating = rating
		}
	}
}

// calibrate adds one side of some games.
func calibrate(c *duel.Calibration, games []played, side int) {
	for _, game := range games {
		c.Games++
		for _, chance := range game.lessons[side].Chances {
			c.Add(float64(chance), game.pointsOf(side))
		}
	}
}

// edge is near the log odds of a against b. Some imagined draws keep it from telling a single game's result.
func (r *Report) edge(a, b string) float32 {
	const imagined, slope = 10, 5
	if a == b {
		return 0
	}
	t := r.pair(a, b)
	return float32(slope * float64(t.Wins-t.Losses) / float64(2*(t.Games()+imagined)))
}
