// Package ai holds the built-in players and the search that they share.
package ai

import (
	"fmt"
	"strings"
	"time"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

const (
	styleChampion = "champion"
	styleClassic  = "classic"
	styleCounter  = "counter"
	styleBomber   = "bomber"
	styleRandom   = "random"
)

// DefaultStyle is the strongest style. It changes when a stronger one appears.
const DefaultStyle = styleChampion

// Styles lists the built-in players.
func Styles() []string {
	return []string{styleChampion, styleTuned, styleClassic, styleCounter, styleBomber, styleRandom}
}

// Defaults returns a style's own parameters.
func Defaults(style string) (Config, error) {
	style = strings.ToLower(style)
	config := Config{
		Version: ConfigVersion,
		Style:   style,
		Search: SearchConfig{
			OpeningDepth: 15, OpeningWidth: 4200, MinDepth: 10, MaxDepth: 15, Width: 1200,
			FireChain: 3, Noise: 0.001, GroupShare: 0.05, Reuse: true,
		},
		Eval: eval.DefaultParams(),
		Scale: ScaleConfig{
			Base: 10, EarlyStart: 11, EarlyFactor: 0.97, LateStart: 16, LateFactor: 0.95, LateEnd: 20,
			Discount: 1.04, BigChain: 11, SmallChain: 0.3,
		},
		Counter:  eval.DefaultCounterParams(),
		Bomber:   BomberConfig{Depth: 10, Width: 400, Gauge: 0.4, MinGarbage: 80},
		Champion: defaultChampionConfig(),
	}
	if style == styleTuned {
		applyTuning(&config)
	}
	if style == styleChampion {
		config.Search.Noise = 0.05 // in links: enough to vary the beam
		config.Search.GroupShare, config.Search.OpeningWidth = 0.12, 16_000
	}
	for _, known := range Styles() {
		if style == known {
			return config, nil
		}
	}
	return Config{}, fmt.Errorf("unknown style %q: want one of %s", style, strings.Join(Styles(), ", "))
}

// Options say how a player or a search runs. The zero value uses every core
// and the fastest kernel, and goes by the clock.
type Options struct {
	Threads int // 0 for one a core
	Kernel  board.Kernel
	Seed    uint64
	// Nodes, if above 0, is the number of fields that a player may search on an
	// ordinary turn. It then ignores the clock, so its games repeat exactly.
	Nodes int
	// TurnLimit is the longest that a turn may take; 0 is the online 20 s.
	TurnLimit time.Duration
	// Evaluator, if set, scores fields in place of the style's own.
	Evaluator eval.Evaluator
}

// New returns the player that a config describes. One player can play any
// number of games, one after another.
func New(config Config, options Options) (game.Player, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	config.Style = strings.ToLower(config.Style)
	switch config.Style {
	case styleChampion:
		return championOf(config, options), nil
	case styleRandom:
		return &randomPlayer{seed: options.Seed}, nil
	case styleBomber:
		return &bomberPlayer{newPlanner(config, options)}, nil
	}
	return &classicPlayer{planner: newPlanner(config, options)}, nil
}

func evaluatorFor(config Config, options Options, packs []board.Pack) eval.Evaluator {
	if options.Evaluator != nil {
		return options.Evaluator
	}
	switch strings.ToLower(config.Style) {
	case styleChampion:
		return championEvaluator(config, false)
	case styleCounter:
		return eval.NewCounter(config.Eval, config.Counter, packs)
	case styleBomber:
		return blastEvaluator{}
	}
	return eval.NewClassic(config.Eval)
}
