package config

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"rensa/ai"
)

// Key is one parameter of [ai.Config].
type Key struct {
	Name  string // dotted, as in scale.discount
	field reflect.StructField
	index []int
}

// Keys lists every parameter, in the order of a file.
func Keys() []Key { return slices.Clone(allKeys) }

var allKeys = keysOf(reflect.TypeFor[ai.Config](), "", nil)

func keysOf(table reflect.Type, prefix string, index []int) []Key {
	var keys []Key
	for field := range table.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		path := slices.Concat(index, field.Index)
		switch {
		case !field.IsExported() || name == "-":
		case field.Type.Kind() != reflect.Struct:
			keys = append(keys, Key{prefix + name, field, path})
		case name == "":
			keys = append(keys, keysOf(field.Type, prefix, path)...)
		default:
			keys = append(keys, keysOf(field.Type, prefix+name+".", path)...)
		}
	}
	return keys
}

// Find returns the parameter with a dotted name, in any letter case.
func Find(name string) (Key, error) {
	key, found := findIn(allKeys, name)
	switch {
	case found:
		return key, nil
	case IsRetired(name):
		return Key{}, fmt.Errorf("the key %q is retired, since the champion now learns what it set: `rensa config` lists the keys", name)
	}
	return Key{}, fmt.Errorf("unknown key %q: `rensa config` lists the keys", name)
}

func findIn(keys []Key, name string) (_ Key, found bool) {
	for _, key := range keys {
		if strings.EqualFold(key.Name, name) {
			return key, true
		}
	}
	return Key{}, false
}

// IsInteger reports whether the parameter is a whole number.
func (k Key) IsInteger() bool { return k.field.Type.Kind() == reflect.Int }

// IsNumber reports whether [Key.Get] and [Key.Set] apply.
func (k Key) IsNumber() bool { return k.IsInteger() || k.field.Type.Kind() == reflect.Float64 }

// Limits returns the range of valid values.
func (k Key) Limits() (low, high float64) {
	low, _ = strconv.ParseFloat(k.field.Tag.Get("min"), 64)
	high, _ = strconv.ParseFloat(k.field.Tag.Get("max"), 64)
	return low, high
}

// TuningRange returns the range worth searching, if the parameter has one.
func (k Key) TuningRange() (low, high float64, ok bool) {
	_, err := fmt.Sscanf(k.field.Tag.Get("tune"), "%g,%g", &low, &high)
	return low, high, err == nil
}

// Comment says what the parameter means.
func (k Key) Comment() string { return k.field.Tag.Get("comment") }

// Get returns the value of a number.
func (k Key) Get(config ai.Config) float64 {
	return k.in(&config).Convert(reflect.TypeFor[float64]()).Float()
}

// Set changes a number, rounding it if it is whole.
func (k Key) Set(config *ai.Config, value float64) {
	if k.IsInteger() {
		k.in(config).SetInt(int64(math.Round(value)))
		return
	}
	k.in(config).SetFloat(value)
}

func (k Key) in(config *ai.Config) reflect.Value {
	return reflect.ValueOf(config).Elem().FieldByIndex(k.index)
}

func (k Key) isPath() bool { return k.field.Tag.Get("path") == "true" }

// assign stores a decoded TOML value, and reports whether its type fits.
func assign(target reflect.Value, value any) bool {
	switch value := value.(type) {
	case int64:
		if target.CanInt() && !target.OverflowInt(value) {
			target.SetInt(value)
			return true
		}
		return assign(target, float64(value))
	case []any:
		if target.Kind() != reflect.Slice {
			return false
		}
		target.Set(reflect.MakeSlice(target.Type(), len(value), len(value)))
		for i, element := range value {
			if !assign(target.Index(i), element) {
				return false
			}
		}
		return true
	}
	source := reflect.ValueOf(value)
	if source.Kind() != target.Kind() {
		return false
	}
	target.Set(source.Convert(target.Type()))
	return true
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int:
		return "a whole number"
	case reflect.Float64:
		return "a number"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list in brackets, each item " + describe(t.Elem())
	}
	return "text in quotes"
}

// Paths points to the parameters of config that name a file.
func Paths(config *ai.Config) []*string {
	var paths []*string
	for _, key := range Keys() {
		if value := key.in(config); key.isPath() && value.String() != "" {
			paths = append(paths, value.Addr().Interface().(*string))
		}
	}
	return paths
}
