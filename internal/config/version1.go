package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"rensa/ai"
	"rensa/eval"
)

// Version1 is a config in the shape of version 1, as TOML or as JSON.
type Version1 struct {
	Version  int                `toml:"version"`
	Style    string             `toml:"style"`
	Search   ai.SearchConfig    `toml:"search"`
	Eval     eval.Params        `toml:"eval"`
	Scale    ai.ScaleConfig     `toml:"scale"`
	Counter  eval.CounterParams `toml:"counter"`
	Bomber   ai.BomberConfig    `toml:"bomber"`
	Champion champion1          `toml:"champion"`
}

// champion1 is the table of a champion that decided by hand.
type champion1 struct {
	WeightsFile   string       `toml:"weights"`
	Weights       eval.Weights `toml:"-" json:",omitzero"`
	Depth         int          `toml:"depth"`
	Width         int          `toml:"width"`
	Shortlist     float64      `toml:"shortlist"`
	Polish        float64      `toml:"polish"`
	Horizon       int          `toml:"horizon"`
	SafeHeight    int          `toml:"safe_height"`
	HeightPenalty float64      `toml:"height_penalty"`
	Wariness      float64      `toml:"wariness"`
	Patience      float64      `toml:"patience"`
	StrikeCost    int          `toml:"strike_cost"`
	OpeningCost   int          `toml:"opening_cost"`
	BlindCost     int          `toml:"blind_cost"`
	Tempo         float64      `toml:"tempo"`
	LinkWorth     float64      `toml:"link_worth"`
	Loyalty       float64      `toml:"loyalty"`
	Trust         float64      `toml:"trust"`
	Initiative    float64      `toml:"initiative"`
	Urgency       float64      `toml:"urgency"`
	Reach         int          `toml:"reach"`
	AnswerDepth   int          `toml:"answer_depth"`
	AnswerGain    float64      `toml:"answer_gain"`
	Caution       float64      `toml:"caution"`
	Learned       bool         `toml:"learned"`
	Centre        bool         `toml:"centre"`
	Residue       bool         `toml:"residue"`
	KeepLines     bool         `toml:"keep_lines"`
	Read          bool         `toml:"read"`
	Race          bool         `toml:"race"`
	Kill          bool         `toml:"kill"`
	Exchange      bool         `toml:"exchange"`
	Brace         bool         `toml:"brace"`
	Hold          bool         `toml:"hold"`
	Shelter       bool         `toml:"shelter"`
	Ambush        bool         `toml:"ambush"`
	Siege         bool         `toml:"siege"`
	Farming       bool         `toml:"farming"`
	Drain         bool         `toml:"drain"`
}

// retiredDefaults has the values that the retired keys had.
var retiredDefaults = Version1{Champion: champion1{
	Patience: 0.72, StrikeCost: 30, OpeningCost: 40, BlindCost: 55, Tempo: 5, LinkWorth: 8, Loyalty: 0.05, Trust: 0.9,
	Initiative: 0.15, Urgency: 0.6, Reach: 2, AnswerGain: 1.05,
	Race: true, Exchange: true, Hold: true, Shelter: true, Ambush: true, Siege: true, Drain: true,
}}

var (
	version1Keys = keysOf(reflect.TypeFor[Version1](), "", nil)
	retiredKeys  = slices.DeleteFunc(slices.Clone(version1Keys), func(old Key) bool {
		_, kept := findIn(allKeys, old.Name)
		return kept
	})
)

// IsNew reports whether version 1 had no key of that name.
func IsNew(name string) bool {
	_, found := findIn(version1Keys, name)
	return !found
}

// IsRetired reports whether version 1 had a key of that name, and today's has none.
func IsRetired(name string) bool {
	_, found := findIn(retiredKeys, name)
	return found
}

// retire takes a retired key out of a file, and notes its value if that was not the default.
func retire(config *ai.Config, e entry) error {
	key, _ := findIn(retiredKeys, e.key)
	old := retiredDefaults
	target := reflect.ValueOf(&old).Elem().FieldByIndex(key.index)
	was := target.Interface()
	if !assign(target, e.value) {
		return e.errorf("%s has the wrong type: want %s", key.Name, describe(key.field.Type))
	}
	if target.Interface() != was {
		config.Retired = append(config.Retired, ai.RetiredKey{Name: key.Name, Value: target.Interface()})
	}
	return nil
}

// Notice names the retired keys that a config's file had changed, or is "".
func Notice(path string, config ai.Config) string {
	if len(config.Retired) == 0 {
		return ""
	}
	var settings []string
	for _, key := range config.Retired {
		settings = append(settings, fmt.Sprintf("%s = %v", key.Name, key.Value))
	}
	return fmt.Sprintf("%s: ignoring %s: the champion now learns what these retired keys set; delete them, or see docs/config.md",
		path, strings.Join(settings, ", "))
}

// AsVersion1 returns what version 1 made of the same file.
func AsVersion1(config ai.Config) (Version1, error) {
	old := retiredDefaults
	text, err := json.Marshal(config)
	err = errors.Join(err, json.Unmarshal(text, &old))
	for _, retired := range config.Retired {
		if key, found := findIn(retiredKeys, retired.Name); found {
			target := reflect.ValueOf(&old).Elem().FieldByIndex(key.index)
			target.Set(reflect.ValueOf(retired.Value).Convert(target.Type()))
		}
	}
	old.Version = 1
	return old, err
}
