package ai

import (
	"fmt"
	"reflect"
	"strconv"

	"rensa/eval"
	"rensa/internal/player/classic"
)

// ConfigVersion is the version of the format that [Config] describes.
const ConfigVersion = 2

// Limits of a search.
const (
	MaxDepth = 60
	MaxWidth = 2_000_000
)

// Config is a style and its parameters. Start from [Defaults].
//
// The tags give each parameter's key, its valid range (min, max), and for
// those worth tuning the range to search (tune).
type Config struct {
	Version  int                `toml:"version" min:"1" max:"2" comment:"Version of this file's format."`
	Style    string             `toml:"style" comment:"The player. Keys left out of a file take this style's defaults."`
	Search   SearchConfig       `toml:"search" comment:"The beam of classic, counter and tuned."`
	Eval     eval.Params        `toml:"eval" comment:"The score of a field that has not fired."`
	Scale    ScaleConfig        `toml:"scale" comment:"The score of a chain: links x discount^(packs to spare) x s."`
	Counter  eval.CounterParams `toml:"counter" comment:"The counter style, until it is attacked."`
	Bomber   BomberConfig       `toml:"bomber" comment:"The bomber style."`
	Champion ChampionConfig     `toml:"champion" comment:"The champion style. It takes fire_chain, noise and group_share from [search]."`

	// Retired lists what a file of an earlier version set that no longer has any effect.
	Retired []RetiredKey `toml:"-" json:"-"`
}

// RetiredKey is a key that is gone, and the value that a file gave it.
type RetiredKey struct {
	Name  string
	Value any
}

// SearchConfig shapes the classic beam.
type SearchConfig struct {
	OpeningDepth int     `toml:"opening_depth" min:"1" max:"60" tune:"10,18" comment:"Packs searched on the first turn."`
	OpeningWidth int     `toml:"opening_width" min:"1" max:"2000000" comment:"Fields kept for each pack on the first turn."`
	MinDepth     int     `toml:"min_depth" min:"1" max:"60" tune:"5,11" comment:"Packs searched on later turns, with a big chain in sight."`
	MaxDepth     int     `toml:"max_depth" min:"1" max:"60" tune:"9,17" comment:"Packs searched on later turns, with none in sight."`
	Width        int     `toml:"width" min:"1" max:"2000000" comment:"Fields kept for each pack on later turns."`
	FireChain    int     `toml:"fire_chain" min:"1" max:"20" comment:"Links from which a field has fired and is searched no further."`
	Noise        float64 `toml:"noise" min:"0" max:"10" comment:"Largest seeded random score, which breaks ties."`
	GroupShare   float64 `toml:"group_share" min:"0" max:"1" comment:"Share of the beam that alike fields may take, if the evaluator groups them, as the champion's does. 0 for no limit."`
	Reuse        bool    `toml:"reuse" comment:"Reuse last turn's lookahead in place of simulating it again."`
}

// ScaleConfig trades a big chain against an early one. The scale s is a curve
// over n, the turns from the last big chain, or the start, to the firing turn.
type ScaleConfig struct {
	Base        float64 `toml:"base" min:"0.001" max:"1000" comment:"s before it decays."`
	EarlyStart  int     `toml:"early_start" min:"0" max:"500" tune:"5,16" comment:"First n at which s shrinks by early_factor a turn."`
	EarlyFactor float64 `toml:"early_factor" min:"0.1" max:"2" tune:"0.8,1.06" comment:"Factor for each n from early_start to just before late_start."`
	LateStart   int     `toml:"late_start" min:"0" max:"500" tune:"11,22" comment:"First n at which s shrinks by late_factor a turn."`
	LateFactor  float64 `toml:"late_factor" min:"0.1" max:"2" tune:"0.8,1.06" comment:"Factor for each n from late_start to late_end."`
	LateEnd     int     `toml:"late_end" min:"0" max:"500" comment:"Last n at which s shrinks."`
	Discount    float64 `toml:"discount" min:"0.5" max:"1.5" tune:"0.96,1.28" comment:"Gain for each pack by which a chain comes sooner."`
	BigChain    int     `toml:"big_chain" min:"1" max:"40" tune:"9,13" comment:"Links from which a chain is big."`
	SmallChain  float64 `toml:"small_chain" min:"0" max:"1000" comment:"Score of each link of a smaller chain, unless the field is about to top out."`
}

// At returns the scale s for a chain fired n turns after the last big one.
func (c ScaleConfig) At(n int) float64 { return classic.Scale(c).At(n) }

// BomberConfig shapes the bomber, which farms the gauge and wins by the skill.
type BomberConfig struct {
	Depth      int     `toml:"depth" min:"1" max:"60" comment:"Packs searched."`
	Width      int     `toml:"width" min:"1" max:"2000000" comment:"Fields kept for each pack."`
	Gauge      float64 `toml:"gauge" min:"0" max:"100" tune:"0.1,1.2" comment:"Score of a point of gauge, where a block in the blast scores 1."`
	MinGarbage int     `toml:"min_garbage" min:"0" max:"100000" tune:"30,160" comment:"Garbage that a blast must send, unless the field is about to top out."`
}

// Validate returns an error that names the first parameter out of range.
func (c Config) Validate() error {
	if _, err := Defaults(c.Style); err != nil {
		return err
	}
	if err := checkRanges("", reflect.ValueOf(c)); err != nil {
		return err
	}
	switch {
	case c.Search.MinDepth > c.Search.MaxDepth:
		return fmt.Errorf("search.min_depth is %d, above search.max_depth", c.Search.MinDepth)
	case c.Counter.FirstTurn > c.Counter.LastTurn:
		return fmt.Errorf("counter.first_turn is %d, after counter.last_turn", c.Counter.FirstTurn)
	case len(c.Eval.Columns) == 0:
		return fmt.Errorf("eval.columns is empty: want at least one column")
	}
	return nil
}

func checkRanges(prefix string, table reflect.Value) error {
	for i := range table.NumField() {
		tag, value := table.Type().Field(i).Tag, table.Field(i)
		if tag.Get("toml") == "-" {
			continue
		}
		if err := checkRange(prefix+tag.Get("toml"), tag, value); err != nil {
			return err
		}
	}
	return nil
}

func checkRange(key string, tag reflect.StructTag, value reflect.Value) error {
	switch value.Kind() {
	case reflect.Struct:
		return checkRanges(key+".", value)
	case reflect.Slice:
		for i := range value.Len() {
			if err := checkRange(key, tag, value.Index(i)); err != nil {
				return err
			}
		}
	case reflect.Int, reflect.Float64:
		number := value.Convert(reflect.TypeFor[float64]()).Float()
		low, _ := strconv.ParseFloat(tag.Get("min"), 64)
		high, _ := strconv.ParseFloat(tag.Get("max"), 64)
		if inRange := number >= low && number <= high; !inRange {
			return fmt.Errorf("%s is %v: want %s to %s", key, value, tag.Get("min"), tag.Get("max"))
		}
	}
	return nil
}
