package odds

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
)

// Version is that of a judgement's file, and of the features that it weighs.
const Version = 2

// How many features each network weighs.
const (
	OutcomeInputs  = sharedInputs + 2*sideInputs
	ForecastInputs = 38

	sharedInputs, sideInputs = 6, 47 // a meeting's view has the first, then the player's, then the opponent's
)

// mostUnits keeps a turn quick, whatever file was given.
const mostUnits = 256

// Judgement is what a league learns.
type Judgement struct {
	Version  int     `json:"version"`
	Outcome  Network `json:"outcome"`  // of winning, once two lines have met
	Forecast Network `json:"forecast"` // that the opponent strikes on a turn, if it has not before
}

// Mirrored is a meeting's view with the sides swapped. Each still says whether it is the player.
func Mirrored(view Features) Features {
	return slices.Concat(view[:sharedInputs], view[sharedInputs+sideInputs:], view[sharedInputs:][:sideInputs])
}

// Versus is the log odds of a meeting's first side, of which the second's are the opposite.
func (n *Network) Versus(view Features) float64 {
	return (n.LogOdds(view) - n.LogOdds(Mirrored(view))) / 2
}

// UnmarshalJSON refuses a file of another version or shape.
func (j *Judgement) UnmarshalJSON(text []byte) error {
	var header struct {
		Version  int
		Forecast json.RawMessage
	}
	switch err := json.Unmarshal(text, &header); {
	case err != nil:
		return err
	case header.Forecast == nil:
		return fmt.Errorf(`it has no "forecast", so "rensa train league" did not write it`)
	case header.Version != Version:
		return fmt.Errorf("the judgement has version %d: this program reads version %d", header.Version, Version)
	}
	type plain Judgement
	if err := json.Unmarshal(text, (*plain)(j)); err != nil {
		return err
	}
	if !j.Outcome.takes(OutcomeInputs) || !j.Forecast.takes(ForecastInputs) {
		return fmt.Errorf("its networks are not of %d and %d inputs, with at most %d units", OutcomeInputs, ForecastInputs, mostUnits)
	}
	return nil
}

func (n *Network) takes(inputs int) bool {
	return len(n.Units) <= mostUnits && !slices.ContainsFunc(n.Units, func(u Unit) bool { return len(u.Weights) != inputs })
}

//go:embed judgement.json
var builtIn []byte

// Default returns the built-in judgement, which docs/league.md says how to reproduce.
var Default = sync.OnceValue(func() *Judgement {
	j := new(Judgement)
	if err := json.Unmarshal(builtIn, j); err != nil {
		panic(err) // every test of the champion parses the same bytes
	}
	return j
})
