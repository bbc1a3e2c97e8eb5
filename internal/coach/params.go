package coach

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"rensa/ai"
	"rensa/internal/config"
	"rensa/internal/tune"
)

// SelectParams turns names into parameters that start at a config's values. A
// name is "all", a table such as "scale", a key, or KEY=LOW:HIGH.
func SelectParams(start ai.Config, names []string) ([]tune.Param, error) {
	chosen := map[string]tune.Param{}
	for _, name := range names {
		name = strings.ToLower(strings.TrimSpace(name))
		group := groupKeys(start.Style, name)
		for _, key := range group {
			if _, named := chosen[key.Name]; !named {
				chosen[key.Name] = defaultParam(start, key)
			}
		}
		if len(group) == 0 {
			param, err := namedParam(start, name)
			if err != nil {
				return nil, err
			}
			chosen[param.Name] = param
		}
	}
	// In the config's order, so that a run resumes however its keys are listed.
	var params []tune.Param
	for _, key := range config.Keys() {
		if param, ok := chosen[key.Name]; ok {
			params = append(params, param)
		}
	}
	return params, nil
}

// groupKeys returns the keys worth tuning in a table, or in all that a style
// reads: a table named after a style is that style's alone.
func groupKeys(style, group string) []config.Key {
	return slices.DeleteFunc(config.Keys(), func(key config.Key) bool {
		table, _, _ := strings.Cut(key.Name, ".")
		anothers := table != style && slices.Contains(ai.Styles(), table)
		_, _, tunable := key.TuningRange()
		wanted := table == group || group == "all" && !anothers
		return !tunable || !wanted
	})
}

func namedParam(start ai.Config, text string) (tune.Param, error) {
	name, span, hasSpan := strings.Cut(text, "=")
	key, err := config.Find(name)
	if err != nil {
		return tune.Param{}, err
	}
	least, most := key.Limits()
	if !key.IsNumber() || key.Name == "version" {
		return tune.Param{}, fmt.Errorf("%s is not a number that can be tuned", key.Name)
	}
	param := defaultParam(start, key)
	if !hasSpan {
		return param, nil
	}
	_, err = fmt.Sscanf(span+"\n", "%g:%g\n", &param.Low, &param.High)
	fits := least <= param.Low && param.Low < param.High && param.High <= most
	if err != nil || !fits || param.Start < param.Low || param.Start > param.High {
		return tune.Param{}, fmt.Errorf("%q: want %s=LOW:HIGH, within %v to %v and around its value of %v", text, key.Name, least, most, param.Start)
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

// withValues returns the config with each parameter set. It fails where the
// values contradict each other, as a least depth above the greatest.
func withValues(start ai.Config, params []tune.Param, values []float64) (ai.Config, error) {
	for i, param := range params {
		key, err := config.Find(param.Name)
		if err != nil {
			return ai.Config{}, err
		}
		key.Set(&start, values[i])
	}
	return start, start.Validate()
}
