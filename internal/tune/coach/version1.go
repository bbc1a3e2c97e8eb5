package coach

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"rensa/ai"
	"rensa/internal/arena"
	"rensa/internal/config"
	"rensa/internal/tune"
)

// inherits reports whether a journal of version 1 holds this session's search.
// Its ranges and default keys may be other than today's, and so may the default
// values, which the session then takes as they were.
func (s *Session) inherits(problem string, params []tune.Param) bool {
	for _, param := range params {
		if key, err := config.Find(param.Name); (err != nil || !key.IsNumber()) && !config.IsRetired(param.Name) {
			return false
		}
	}
	for _, param := range s.Subject.Params {
		joinedSince := s.Subject.byAll && strings.HasPrefix(param.Name, "bomber.") || config.IsNew(param.Name)
		if !s.Subject.byDefault && !joinedSince && !slices.ContainsFunc(params, func(p tune.Param) bool { return p.Name == param.Name }) {
			return false
		}
	}
	if !s.Subject.Start.BuiltIn() {
		return false
	}
	if problem != s.version1Problem() {
		s.Subject.Start, s.Against = asReleased(s.Subject.Start), slices.Clone(s.Against)
		for i, opponent := range s.Against {
			s.Against[i] = asReleased(opponent)
		}
	}
	return problem == s.version1Problem()
}

// asReleased gives a config the defaults that have changed since 7d56a31, where it leaves them alone.
func asReleased(bot arena.Bot) arena.Bot {
	today, err := ai.Defaults("tuned")
	if err != nil || !bot.BuiltIn() {
		return bot
	}
	bot.Config = new(*bot.Config)
	restore(&bot.Config.Champion.SafeHeight, today.Champion.SafeHeight, 11)
	restore(&bot.Config.Champion.AnswerDepth, today.Champion.AnswerDepth, 9)
	if bot.Config.Style != today.Style {
		return bot
	}
	scale := &bot.Config.Scale
	restore(&scale.EarlyFactor, today.Scale.EarlyFactor, 0.95818)
	restore(&scale.LateStart, today.Scale.LateStart, 14)
	restore(&scale.LateFactor, today.Scale.LateFactor, 0.90888)
	restore(&scale.Discount, today.Scale.Discount, 1.06135)
	return bot
}

func restore[T comparable](value *T, today, released T) {
	if *value == today {
		*value = released
	}
}

// version1Problem digests the session in the shapes that version 1 gave it.
func (s *Session) version1Problem() string {
	type limits struct {
		Clock time.Duration `json:"clock_ns"`
		Turn  time.Duration `json:"turn_limit_ns,omitempty"`
		Nodes int           `json:"nodes,omitempty"`
	}
	type bot struct {
		Label   string           `json:"label"`
		Config  *config.Version1 `json:"config,omitempty"`
		Command []string         `json:"command,omitempty"`
	}
	start, against := *s.Subject.Start.Config, s.Against
	if len(against) == 0 {
		against = []arena.Bot{s.Subject.Start}
	}
	asStored := func(c *ai.Config) *config.Version1 {
		if c == nil {
			return nil
		}
		old, _ := config.AsVersion1(*c) // a valid config has no value that JSON refuses
		return &old
	}
	all := []any{asStored(new(config.WithoutPaths(start))), limits{s.Limits.Clock, s.Limits.Turn, s.Limits.Nodes}, s.Population, s.Sequences}
	for _, opponent := range against {
		all = append(all, bot{Config: asStored(opponent.Config), Command: opponent.Command})
	}
	return fmt.Sprintf("%s on %s with %d nodes, digest %s", start.Style, s.Objective, s.Limits.Nodes, digestOfJSON(all))
}

// inheritedFinal returns the points of the final match that version 1 played,
// unless more are wanted. Its build is unknown, so no game is added to it.
func (s *Session) inheritedFinal(run *tune.Run, result tune.Result) []float64 {
	if held := run.Tested("final match", result.Best); len(held) >= cmp.Or(s.FinalGames, fewestFinalGames) {
		return held
	}
	return nil
}

// isInheritedBest recognises the best.toml that version 1 wrote, and kept no digest of.
func (f folder) isInheritedBest(text []byte) bool {
	if !f.run.IsVersion1() {
		return false
	}
	values := f.run.Inherited().Best
	best := *f.Subject.With(values).Config
	for i, param := range f.Subject.Params {
		if config.IsRetired(param.Name) {
			best.Retired = append(slices.Clip(best.Retired), ai.RetiredKey{Name: param.Name, Value: values[i]})
		}
	}
	old, shapeErr := config.AsVersion1(best)
	written, err := toml.Marshal(old)
	return cmp.Or(shapeErr, err) == nil && bytes.Equal(withoutComments(text), withoutComments(written))
}

var keysComment = regexp.MustCompile(`(?m)^#.*\n([^#\n])`)

// withoutComments drops the one above each key, whose wording changes between versions.
func withoutComments(text []byte) []byte { return keysComment.ReplaceAll(withLF(text), []byte("$1")) }

// sameValues allows for a config of an earlier version, unless it sets a key that is retired.
func sameValues(old, today []byte) bool {
	if parsed, err := config.Parse(old, ""); err == nil && len(parsed.Retired) == 0 {
		old, _ = config.Marshal(parsed) // what was parsed can be written
	}
	return bytes.Equal(withoutComments(old), withoutComments(today))
}

func isVersion1Page(text []byte) bool {
	return bytes.HasPrefix(text, []byte("<!doctype html>")) && bytes.Contains(text, []byte("<title>Rensa: tuning "))
}
