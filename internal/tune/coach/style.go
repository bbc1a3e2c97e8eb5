package coach

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"rensa/ai"
	"rensa/internal/arena"
	"rensa/internal/config"
	"rensa/internal/tune"
)

// StyleSubject tunes keys of a config. A name is "all", a table such as
// "scale", a key, or KEY=LOW:HIGH[@START]. Nil names stand for the style's usual table.
func StyleSubject(start ai.Config, names []string) (Subject, error) {
	subject := Subject{byDefault: names == nil}
	if len(groupKeys(start, "all")) == 0 {
		return Subject{}, fmt.Errorf("the %s style has no parameters to tune", start.Style)
	}
	if subject.byDefault {
		names = []string{usualTable(start)}
	}
	chosen := map[string]tune.Param{}
	for _, name := range names {
		name = strings.ToLower(strings.TrimSpace(name))
		subject.byAll = subject.byAll || name == "all"
		if err := choose(chosen, start, name); err != nil {
			return Subject{}, fmt.Errorf("--params: %w", err)
		}
	}
	// In the config's order, so that a run resumes however its keys are listed.
	for _, key := range config.Keys() {
		if param, ok := chosen[key.Name]; ok {
			subject.Params = append(subject.Params, param)
			key.Set(&start, param.Start)
		}
	}
	if len(chosen) == 0 {
		return Subject{}, errors.New("--params names no parameters")
	}
	if err := start.Validate(); err != nil {
		return Subject{}, fmt.Errorf("--params: at the start, %w", err)
	}
	subject.Start = arena.Bot{Label: start.Style, Config: &start}
	return subject, nil
}

func choose(chosen map[string]tune.Param, start ai.Config, name string) error {
	if name == "" || name != "all" && !slices.ContainsFunc(config.Keys(), func(key config.Key) bool { return tableOf(key) == name }) {
		param, err := namedParam(start, name)
		chosen[param.Name] = param
		return err
	}
	keys := groupKeys(start, name)
	if len(keys) == 0 {
		return fmt.Errorf("the %s style reads no key of [%s] that has a range to search: try %s", start.Style, name, usualTable(start))
	}
	for _, key := range keys {
		if _, named := chosen[key.Name]; !named {
			chosen[key.Name] = defaultParam(start, key)
		}
	}
	return nil
}

func tableOf(key config.Key) string { return key.Name[:max(strings.Index(key.Name, "."), 0)] }

// reads reports whether a key can change the moves of the config's player.
func reads(c ai.Config, key config.Key) bool {
	table := tableOf(key)
	switch c.Style {
	case "random":
		return false
	case "bomber":
		return table == "bomber" || key.Name == "search.noise"
	case "champion":
		if slices.Contains([]string{"champion.horizon", "champion.safe_height", "champion.height_penalty", "champion.wariness",
			"champion.shortlist", "search.group_share"}, key.Name) {
			return c.Champion.Learned
		}
		return table == "champion" || table == "eval" && !c.Champion.Learned || key.Name == "search.noise" || key.Name == "search.fire_chain"
	}
	return table == "search" && key.Name != "search.group_share" || table == "eval" || table == "scale" || table == c.Style
}

func usualTable(c ai.Config) string {
	if c.Style == "champion" || c.Style == "bomber" {
		return c.Style
	}
	return "scale"
}

// groupKeys returns the keys worth tuning that the player reads, in a table or in "all".
func groupKeys(c ai.Config, group string) []config.Key {
	return slices.DeleteFunc(config.Keys(), func(key config.Key) bool {
		_, _, tunable := key.TuningRange()
		return !tunable || !reads(c, key) || group != "all" && group != tableOf(key)
	})
}

func namedParam(start ai.Config, text string) (tune.Param, error) {
	name, rest, hasSpan := strings.Cut(text, "=")
	key, err := config.Find(strings.TrimSpace(name))
	switch {
	case err != nil:
		return tune.Param{}, err
	case !key.IsNumber() || key.Name == "version":
		return tune.Param{}, fmt.Errorf("%s is not a number that can be tuned", key.Name)
	case !reads(start, key):
		return tune.Param{}, fmt.Errorf("the %s style does not read %s: try %s", start.Style, key.Name, usualTable(start))
	}
	param := defaultParam(start, key)
	if !hasSpan {
		return param, nil
	}
	span, ok := parseSpan(rest)
	if param.Integer {
		span.low, span.high = math.Ceil(span.low), math.Floor(span.high)
	}
	if param.Low, param.High = span.low, span.high; span.hasStart {
		param.Start = span.start
	}
	least, most := key.Limits()
	if fits := least <= span.low && span.low < span.high && span.high <= most; !ok || !fits || !span.holds(param.Start) {
		return tune.Param{}, fmt.Errorf("%q: want %s=LOW:HIGH, within %v to %v and around its value of %v", text, key.Name, least, most, param.Start)
	}
	if param.Integer && !isWhole(param.Start) {
		return tune.Param{}, fmt.Errorf("%q: %s is a whole number", text, key.Name)
	}
	return param, nil
}

// defaultParam searches a key's tuning range, stretched to hold its value.
// Without one it searches from half the value to twice.
func defaultParam(start ai.Config, key config.Key) tune.Param {
	value := key.Get(start)
	low, high, ok := key.TuningRange()
	if !ok {
		low, high = min(value/2, value*2), max(value/2, value*2)
		if key.IsInteger() || value == 0 {
			low, high = math.Floor(min(low, value-1)), math.Ceil(max(high, value+1))
		}
	}
	least, most := key.Limits()
	return tune.Param{
		Name: key.Name, Start: value, Integer: key.IsInteger(),
		Low: max(min(low, value), least), High: min(max(high, value), most),
	}
}
