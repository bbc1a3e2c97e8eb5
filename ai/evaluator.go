package ai

import (
	"strings"

	"rensa/board"
	"rensa/eval"
	"rensa/internal/player/search"
)

func (o Options) evaluatorOr(own eval.Evaluator) eval.Evaluator {
	if o.Evaluator != nil {
		return o.Evaluator
	}
	return own
}

// evaluatorFor is how a style values fields with no opponent in view.
func evaluatorFor(config Config, options Options, packs []board.Pack) eval.Evaluator {
	if options.Evaluator != nil {
		return options.Evaluator
	}
	switch strings.ToLower(config.Style) {
	case styleChampion:
		return learned(config, eval.LearnedParams{Horizon: config.Champion.Horizon})
	case styleCounter:
		return eval.NewCounter(config.Eval, config.Counter, packs)
	case styleBomber:
		return search.BlastEvaluator{}
	}
	return eval.NewClassic(config.Eval)
}

// wary is the champion's evaluator in a game, where there is an opponent to bury a tall pile.
func wary(config Config) eval.Evaluator {
	c := config.Champion
	return learned(config, eval.LearnedParams{Horizon: c.Horizon, Wariness: c.Wariness, SafeHeight: c.SafeHeight, HeightPenalty: c.HeightPenalty})
}

func learned(config Config, params eval.LearnedParams) eval.Evaluator {
	if !config.Champion.Learned {
		return eval.Erase{Params: config.Eval}
	}
	return eval.NewLearned(config.Champion.Weights, params)
}
