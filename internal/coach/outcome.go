package coach

import (
	"fmt"
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	"rensa/ai"
	"rensa/internal/arena"
	"rensa/internal/tune"
)

// Outcome is a finished session.
type Outcome struct {
	Session Session
	Result  tune.Result
	Winner  ai.Config
	Final   arena.Tally // of the winner against the start
}

// Significant reports whether the final match shows a gain at the 95% level.
// The interval is too narrow for a few games, so the exact sign test must agree.
func (o Outcome) Significant() bool {
	const oneTail = 0.025
	_, low, _ := o.Final.Elo()
	fairCoin := distuv.Binomial{N: float64(o.Final.Wins + o.Final.Losses), P: 0.5}
	return low > 0 && fairCoin.CDF(float64(o.Final.Losses)) < oneTail
}

// Match gives the final match in one sentence.
func (o Outcome) Match() string {
	lead, low, high := o.Final.Elo()
	return fmt.Sprintf("Against the starting point on %d unseen sequences: %d wins, %d losses, %d draws (%.1f%%), Elo %v, 95%% interval %v to %v.",
		o.Final.Games(), o.Final.Wins, o.Final.Losses, o.Final.Draws, 100*o.Final.Score(), lead, low, high)
}

// Verdict says in one sentence what the final match shows.
func (o Outcome) Verdict() string {
	_, _, high := o.Final.Elo()
	switch {
	case len(o.Result.Generations) == 0:
		return "The gain is not significant: no generation finished in the time, so nothing has changed."
	case o.Significant():
		return "The gain is significant."
	case high < 0:
		return "The gain is not significant: the winner is weaker than the starting point."
	}
	return "The gain is not significant: the final match is too close or too short to tell it from luck."
}

// Cost says in one sentence what the search took.
func (o Outcome) Cost() string {
	unit := "games"
	if o.Session.Objective == Strike {
		unit = "solo strikes"
	}
	return fmt.Sprintf("Tuned %s on %d %s in %d generations, which took %v.",
		o.Session.Start.Style, o.Result.Trials, unit, len(o.Result.Generations), o.Result.Elapsed.Round(time.Second/10))
}
