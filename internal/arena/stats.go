package arena

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"rensa/internal/record"
)

// z95 is the standard normal's two-sided 95% point.
const z95 = 1.959963984540054

// Tally counts results for A.
type Tally struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// Add counts a game.
func (t *Tally) Add(played *record.Record) { t.AddPoints(played.Points()) }

// AddPoints counts a game in which A earned 1, 0.5 or 0.
func (t *Tally) AddPoints(points float64) {
	switch points {
	case 1:
		t.Wins++
	case 0:
		t.Losses++
	default:
		t.Draws++
	}
}

// Games is the number of games counted.
func (t Tally) Games() int { return t.Wins + t.Losses + t.Draws }

// Points is what A earned, with a draw as a half.
func (t Tally) Points() float64 { return float64(t.Wins) + float64(t.Draws)/2 }

// Swapped counts the same games for B.
func (t Tally) Swapped() Tally { return Tally{Wins: t.Losses, Losses: t.Wins, Draws: t.Draws} }

// Score is A's mean points, with a draw as a half.
func (t Tally) Score() float64 {
	if t.Games() == 0 {
		return 0.5
	}
	return t.Points() / float64(t.Games())
}

// Elo is a difference in rating. It is infinite for a score of 0 or 1, and
// then null in JSON.
type Elo float64

func eloOf(score float64) Elo {
	score = min(max(score, 0), 1)
	return Elo(400 * math.Log10(score/(1-score)))
}

func (e Elo) score() float64 { return 1 / (1 + math.Pow(10, -float64(e)/400)) }

// String gives a sign and whole points, but never rounds a lead to none.
func (e Elo) String() string {
	switch size := math.Abs(float64(e)); {
	case size < 1e-9:
		return "0"
	case size < 1:
		return fmt.Sprintf("%+.*f", 1-int(math.Ceil(math.Log10(size))), float64(e))
	}
	return fmt.Sprintf("%+.0f", float64(e))
}

// MarshalJSON implements [json.Marshaler].
func (e Elo) MarshalJSON() ([]byte, error) {
	if math.IsInf(float64(e), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(e))
}

// Elo returns A's lead and Wilson's 95% interval, with a draw as half a win.
func (t Tally) Elo() (lead, low, high Elo) {
	return eloOf(t.Score()), eloOf(t.lowestScore()), -eloOf(t.Swapped().lowestScore())
}

// lowestScore is Wilson's lower bound, in a form that is exactly 0 for no points.
func (t Tally) lowestScore() float64 {
	points := t.Points()
	if points == 0 {
		return 0
	}
	score := t.Score()
	return points * score / (points + z95*z95/2 + z95*math.Sqrt(points*(1-score)+z95*z95/4))
}

// Significant reports whether the whole interval is a lead for A.
func (t Tally) Significant() bool {
	_, low, _ := t.Elo()
	return low > 0
}

// Interval gives the lead and its interval as text; for a sweep, just the bound.
func (t Tally) Interval() string {
	lead, low, high := t.Elo()
	switch {
	case t.Games() == 0:
		return "unknown"
	case t.Wins == t.Games():
		return fmt.Sprintf("at least %v (95%% bound)", low)
	case t.Losses == t.Games():
		return fmt.Sprintf("at most %v (95%% bound)", high)
	}
	return fmt.Sprintf("%v (95%% interval %v to %v)", lead, low, high)
}

// SPRT is a sequential test of whether A leads by Elo0 (H0) or by Elo1 (H1),
// with a 5% risk of either error.
type SPRT struct {
	Elo0 Elo `json:"elo0"`
	Elo1 Elo `json:"elo1"`
}

const (
	sprtRisk   = 0.05
	maxSPRTElo = 2000
)

// SPRTBound is the log-likelihood ratio at which H1 is accepted; H0 is at its negative.
var SPRTBound = math.Log((1 - sprtRisk) / sprtRisk)

// ParseSPRT reads "ELO0,ELO1".
func ParseSPRT(text string) (SPRT, error) {
	first, second, _ := strings.Cut(text, ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(first), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if ordered := -maxSPRTElo <= elo0 && elo0 < elo1 && elo1 <= maxSPRTElo; err0 != nil || err1 != nil || !ordered {
		return SPRT{}, fmt.Errorf("%q: want ELO0,ELO1 with ELO0 below ELO1, both within ±%d", text, maxSPRTElo)
	}
	return SPRT{Elo(elo0), Elo(elo1)}, nil
}

// Verdict is where a test stands.
type Verdict struct {
	SPRT
	LLR      float64 `json:"llr"`
	Accepted string  `json:"accepted"` // "H0", "H1", or "" while undecided
}

// Conclusion puts the verdict into words.
func (v Verdict) Conclusion() string {
	switch v.Accepted {
	case "H0":
		return fmt.Sprintf("H0 accepted: A's lead is nearer %g Elo than %g", float64(v.Elo0), float64(v.Elo1))
	case "H1":
		return fmt.Sprintf("H1 accepted: A's lead is nearer %g Elo than %g", float64(v.Elo1), float64(v.Elo0))
	}
	return "undecided"
}

// Judge applies the generalised test to wins, draws and losses, as Fishtest
// does for logistic Elo.
func (s SPRT) Judge(t Tally) Verdict {
	verdict := Verdict{SPRT: s, LLR: logLikelihood(t, s.Elo1.score()) - logLikelihood(t, s.Elo0.score())}
	switch {
	case verdict.LLR >= SPRTBound:
		verdict.Accepted = "H1"
	case verdict.LLR <= -SPRTBound:
		verdict.Accepted = "H0"
	}
	return verdict
}

// logLikelihood is that of the tally under the likeliest chances whose mean is
// score. Those have one free number, the chance of a draw, and setting the
// derivative to zero leaves a quadratic in it.
func logLikelihood(t Tally, score float64) float64 {
	if t.Games() == 0 {
		return 0
	}
	wins, losses, draws, games := float64(t.Wins), float64(t.Losses), float64(t.Draws), float64(t.Games())
	b := draws + wins*(1-score) + losses*score
	halfDraw := (b - math.Sqrt(max(b*b-4*games*draws*score*(1-score), 0))) / (2 * games)
	term := func(count, chance float64) float64 {
		if count == 0 {
			return 0
		}
		return count * math.Log(chance)
	}
	return term(wins, score-halfDraw) + term(losses, 1-score-halfDraw) + term(draws, 2*halfDraw)
}
