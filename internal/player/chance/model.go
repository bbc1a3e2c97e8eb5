package chance

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"sync"

	"rensa/game"
	"rensa/internal/player/odds"
)

// Version is that of a model's file, and of the features that it weighs.
const Version = 1

// The shape of a model.
const (
	Inputs = 2 * FeatureCount // one side's features, then the other's
	Hidden = 16
)

// Scale is a weight of 1.
const Scale = 1 << 16

// Model is a network with one hidden layer, in integers. It rates each side
// against the other, and the difference is the log odds, so neither is favoured.
type Model struct {
	Version int                   `json:"version"`
	Layer   [Inputs][Hidden]int32 `json:"layer"`
	Bias    [Hidden]int32         `json:"bias"`
	Head    [Hidden]int32         `json:"head"`
	Direct  [FeatureCount]int32   `json:"direct"` // weights that pass the hidden layer by
}

//go:embed weights.json
var builtIn []byte

// Default returns the built-in model, which "rensa train chance" reproduces.
func Default() *Model { return defaultModel() }

var defaultModel = sync.OnceValue(func() *Model {
	m := new(Model)
	if err := json.Unmarshal(builtIn, m); err != nil || m.Version != Version {
		panic(fmt.Sprintf("the built-in chance of winning has version %d, not %d: %v", m.Version, Version, err))
	}
	return m
})

// Chance is side 0's chance of winning, where a draw counts half. Only a proven
// end gives 0 or 1, and the two sides' chances add up to exactly 1.
func (m *Model) Chance(s *Survey) float64 {
	switch {
	case !s.Proven:
		return m.Estimate(s.Features())
	case s.Winner == game.Draw:
		return 0.5
	}
	return float64(1 - s.Winner)
}

// Estimate is [Model.Chance] for a position whose end is not proven.
func (m *Model) Estimate(sides [2]Features) float64 {
	const grain, surest = 1 << 20, 0.499
	logOdds := float64(m.rate(&sides[0], &sides[1])-m.rate(&sides[1], &sides[0])) / Scale
	lead := math.Round(min(odds.Logistic(math.Abs(logOdds))-0.5, surest)*grain) / grain
	return 0.5 + math.Copysign(lead, logOdds)
}

func (m *Model) rate(own, foe *Features) (rating int64) {
	for unit, bias := range m.Bias {
		sum := int64(bias)
		for i := range own {
			sum += int64(own[i])*int64(m.Layer[i][unit]) + int64(foe[i])*int64(m.Layer[FeatureCount+i][unit])
		}
		rating += max(sum, 0) * int64(m.Head[unit]) / Scale
	}
	for i, weight := range m.Direct {
		rating += int64(own[i]) * int64(weight)
	}
	return rating
}
