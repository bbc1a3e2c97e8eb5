// Package duel chooses between a player's lines. It plays each against each of the
// opponent's up to the first strike, asks a learned network for the chance of winning
// from there, and solves that simultaneous game. It remembers nothing between turns.
//
// Products are converted before they are added, so that no CPU fuses the two.
package duel

import (
	"cmp"
	"slices"

	"rensa/internal/player/odds"
	"rensa/internal/player/opponent"
	"rensa/internal/player/search"
)

// Params shape a duel. The numbers are described in [rensa/ai.ChampionConfig].
type Params struct {
	Outcome                  *odds.Network
	Finalists, Sight         int
	VerifySight              int
	AnswerDepth              int
	AnswerShare, VerifyShare float64
	GaugeWeight              float64
	Caution, Insight         float64
	Farming                  bool
}

// Line is one of the player's choices.
type Line struct {
	search.Strike
	// Braced is the opponent's strike that the line is built to answer, if any.
	Braced search.Incoming
	// Raw is how much of a whole wide search the line has yet to be given, from 0 to 1.
	Raw float64
	// Bias is added to its log odds when choosing, for what the network cannot know.
	Bias float64
}

// IsBraced reports whether the line counts on garbage that has yet to be sent.
func (l Line) IsBraced() bool { return l.Braced.Garbage > 0 }

// Horizon is the last wait up to which the line holds if the opponent does not fire.
func (l Line) Horizon() int {
	if l.IsBraced() {
		return l.Braced.Wait
	}
	return l.Wait()
}

// Verdict is how a line does.
type Verdict struct {
	Line
	// Meetings has one for each threat up to the line's horizon, and then one for none of them.
	Meetings []Meeting
	Chance   float64 // of winning
	worth    float64 // the same, with the bias
}

// Duel is one turn between the player, on side 0, and its opponent.
type Duel struct {
	at     *search.Position
	foe    *opponent.Reading
	params *Params

	described map[moment]odds.Features
	searched  map[moment]*answers
}

// New returns the duel of a position.
func New(at *search.Position, foe *opponent.Reading, params *Params) *Duel {
	return &Duel{at, foe, params, map[moment]odds.Features{}, map[moment]*answers{}}
}

// Choose returns the best of some lines, of which there must be one. All are
// judged at a glance, and the finalists again with searches for the answers.
func (d *Duel) Choose(lines []Line) Verdict {
	verdicts := make([]Verdict, len(lines))
	for i, line := range lines {
		verdicts[i] = d.glance(line)
	}
	slices.SortStableFunc(verdicts, func(a, b Verdict) int { return cmp.Compare(b.worth, a.worth) })
	var finalists []Verdict
	for rank, verdict := range verdicts {
		if rank < d.params.Finalists || verdict.Wait() == 0 { // the last chance to fire it
			d.examine(&verdict)
			finalists = append(finalists, verdict)
		}
	}
	return finalists[d.solve(finalists)]
}

func (d *Duel) glance(line Line) Verdict {
	v, horizon, left := Verdict{Line: line}, line.Horizon(), 1.0
	for _, threat := range d.foe.Forecast {
		if threat.Wait() <= horizon {
			v.Meetings, left = append(v.Meetings, d.meet(line, threat, threat.Wait(), threat.Chance)), left-threat.Chance
		}
	}
	v.Meetings = append(v.Meetings, d.meet(line, d.courseBeyond(horizon), horizon, left))
	v.sumUp(d.params.Insight)
	return v
}

// courseBeyond is how the opponent is taken to build if it holds its fire up to that wait.
func (d *Duel) courseBeyond(wait int) opponent.Threat {
	if likeliest := d.foe.Forecast.LikeliestFrom(wait + 1); likeliest.Exists() {
		return likeliest
	}
	if later := d.foe.Strikes.After(wait + 1).BiggestBy(search.MaxDepth); later.Exists() {
		return opponent.Threat{Strike: later}
	}
	return opponent.Threat{Strike: d.foe.Quiet}
}

// examine searches the answers of the meetings that are near enough.
func (d *Duel) examine(v *Verdict) {
	for i := range v.Meetings {
		if m := &v.Meetings[i]; m.Wait <= d.params.Sight {
			d.lookCloser(m)
		}
	}
	v.sumUp(d.params.Insight)
}

func (v *Verdict) sumUp(insight float64) {
	v.Chance, v.worth = 0, 0
	for i, likelihood := range likelihoods(v.Meetings, insight) {
		m := &v.Meetings[i]
		v.Chance += float64(likelihood * odds.Logistic(m.logOdds))
		v.worth += float64(likelihood * v.worthOf(m))
	}
}

func (v *Verdict) worthOf(m *Meeting) float64 { return odds.Logistic(m.logOdds + v.Bias) }
