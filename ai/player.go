// Package ai holds the built-in players and the search that they share.
//
// [Defaults] gives a style's [Config], [New] makes a player of it, and [Solve]
// searches one position with it. [Options] say how either runs, and can put an
// evaluator of your own in place of the style's.
package ai

import (
	"strings"
	"time"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
	"rensa/internal/player/champion"
	"rensa/internal/player/classic"
	"rensa/internal/player/duel"
	"rensa/internal/player/opponent"
	"rensa/internal/player/search"
)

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

func (o Options) search() search.Options {
	return search.Options{Threads: o.Threads, Kernel: o.Kernel, Seed: o.Seed, Nodes: o.Nodes, TurnLimit: o.TurnLimit}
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
		return champion.New(championParams(config, options), options.search()), nil
	case styleRandom:
		return classic.NewRandom(options.Seed), nil
	case styleBomber:
		return classic.NewBomber(bomberBeam(config, options), config.Bomber.MinGarbage, options.search()), nil
	}
	return classic.New(classicParams(config, options), options.search()), nil
}

// beam is what the style's searches have in common.
func (c Config) beam(depth, width int) search.Query {
	q := search.Query{
		Depth: depth, Width: width,
		FireChain: c.Search.FireChain, Noise: eval.Fixed(c.Search.Noise), GroupShare: c.Search.GroupShare,
	}
	if strings.EqualFold(c.Style, styleChampion) {
		q.Centred, q.Shortlist = c.Champion.Centre, c.Champion.Shortlist
	}
	return q
}

func classicParams(config Config, options Options) classic.Params {
	params := classic.Params{
		Name: "Rensa " + config.Style, Beam: config.beam(config.Search.MaxDepth, config.Search.Width), MinDepth: config.Search.MinDepth,
		OpeningDepth: config.Search.OpeningDepth, OpeningWidth: config.Search.OpeningWidth,
		Evaluator: func(packs []board.Pack) eval.Evaluator { return evaluatorFor(config, options, packs) },
		Reuse:     config.Search.Reuse && options.Evaluator == nil,
		Scale:     classic.Scale(config.Scale),
	}
	params.Beam.Skill = true
	if config.Style == styleCounter {
		everywhere := config.Eval // garbage may have lifted the trigger into reach in any column
		everywhere.Columns = nil
		params.Counter = &classic.Counter{
			LastTurn: (config.Counter.FirstTurn + config.Counter.LastTurn) / 2, // the packs that its triggers suit have come
			Answer:   options.evaluatorOr(eval.NewClassic(everywhere)),
		}
	}
	return params
}

func bomberBeam(config Config, options Options) search.Query {
	q := config.beam(config.Bomber.Depth, config.Bomber.Width).ForBlasts(config.Bomber.Gauge)
	q.Evaluator, q.GroupShare, q.Skill = options.evaluatorOr(q.Evaluator), 0, true
	return q
}

func championParams(config Config, options Options) champion.Params {
	c := config.Champion
	beam := config.beam(c.Depth, c.Width)
	beam.Evaluator, beam.Skill, beam.Tidy = options.evaluatorOr(wary(config)), true, c.Residue
	judgement := c.Judgement.resolved()
	return champion.Params{
		Beam: beam, Taste: duel.Taste{PerLink: c.LinkBias, PerTurn: c.WaitBias, Braced: c.BraceBias},
		Opponent: opponent.Params{
			Forecast: &judgement.Forecast, Share: c.ReadShare, Polish: c.Polish, GaugeWeight: c.GaugeWeight,
			KeepLines: c.KeepLines, Farming: c.Farming,
		},
		Duel: duel.Params{
			Outcome: &judgement.Outcome, Finalists: c.Finalists, Sight: c.Sight, AnswerDepth: c.AnswerDepth,
			AnswerShare: c.AnswerShare, VerifyShare: c.VerifyShare, VerifySight: c.VerifySight,
			Caution: c.Caution, Insight: c.Insight, GaugeWeight: c.GaugeWeight, Farming: c.Farming,
		},
		Survey: c.SurveyShare, Aim: c.AimShare, Scout: c.ScoutShare, BraceShare: c.BraceShare,
		Polish: c.Polish, AimPolish: c.AimPolish, Price: c.ClockPrice, GaugeWeight: c.GaugeWeight,
		KeepLines: c.KeepLines, Read: c.Read, Kill: c.Kill, Brace: c.Brace, Farming: c.Farming,
	}
}
