// Package config reads and writes a player's parameters as TOML.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"rensa/ai"
	"rensa/internal/files"
)

const maxFileSize = 64 << 10

// Load returns a style's defaults, changed by the file at path unless that is
// "". The style is the argument, or else the file's, or else [ai.DefaultStyle].
func Load(path, style string) (ai.Config, error) {
	if path == "" {
		return ai.Defaults(cmp.Or(style, ai.DefaultStyle))
	}
	text, err := files.ReadText(path, maxFileSize)
	if err != nil {
		return ai.Config{}, err
	}
	config, err := Parse(text, style)
	if fault, ok := errors.AsType[lineError](err); ok {
		return ai.Config{}, fmt.Errorf("%s:%d: %w", path, fault.line, err)
	}
	if err != nil {
		return ai.Config{}, fmt.Errorf("%s: %w", path, err)
	}
	if err := resolvePaths(&config, filepath.Dir(path)); err != nil {
		return ai.Config{}, err
	}
	if err := loadWeights(&config); err != nil {
		return ai.Config{}, fmt.Errorf("%s: %w", path, err)
	}
	return config, nil
}

// Marshal returns a file that holds every parameter, each with its comment.
func Marshal(config ai.Config) ([]byte, error) { return toml.Marshal(config) }

// Parse is [Load] for a file's text. It reads none of the files that the text names.
func Parse(text []byte, style string) (ai.Config, error) {
	entries, err := parseEntries(text)
	if err != nil {
		return ai.Config{}, err
	}
	fileStyle, err := readHeader(entries)
	if err != nil {
		return ai.Config{}, err
	}
	config, err := ai.Defaults(cmp.Or(style, fileStyle, ai.DefaultStyle))
	if err != nil {
		return ai.Config{}, err
	}
	style = config.Style
	seen := map[string]bool{}
	for _, e := range entries {
		if seen[e.key] {
			return ai.Config{}, e.errorf("%s is set twice", e.key)
		}
		seen[e.key] = true
		if err := apply(&config, e); err != nil {
			return ai.Config{}, err
		}
	}
	config.Style = style
	if err := config.Validate(); err != nil {
		return ai.Config{}, locate(err, entries)
	}
	config.Version = ai.ConfigVersion
	return config, nil
}

// readHeader returns the file's style. The version is checked first, because a
// newer file may hold styles and keys that would be reported as mistakes.
func readHeader(entries []entry) (style string, err error) {
	for _, e := range entries {
		if version, _ := e.value.(int64); e.key == "version" && version > ai.ConfigVersion {
			return "", e.errorf("version is %d, but this rensa reads up to version %d: upgrade it", version, ai.ConfigVersion)
		}
	}
	for _, e := range entries {
		if style, ok := e.value.(string); ok && e.key == "style" {
			if _, err := ai.Defaults(style); err != nil {
				return "", lineError{e.line, err}
			}
			return style, nil
		}
	}
	return "", nil
}

func apply(config *ai.Config, e entry) error {
	if slices.ContainsFunc(allKeys, func(k Key) bool { return strings.HasPrefix(k.Name, e.key+".") }) {
		if _, isTable := e.value.(map[string]any); !isTable {
			return e.errorf("%s is a table: want [%s] on a line of its own", e.key, e.key)
		}
		return nil
	}
	if IsRetired(e.key) {
		return retire(config, e)
	}
	key, err := Find(e.key)
	if err != nil {
		return lineError{e.line, err}
	}
	if !assign(key.in(config), e.value) {
		return e.errorf("%s has the wrong type: want %s", key.Name, describe(key.field.Type))
	}
	return nil
}

// locate adds the line of the first key that a validation error names.
func locate(err error, entries []entry) error {
	for word := range strings.FieldsSeq(err.Error()) {
		for _, e := range entries {
			if e.key == strings.TrimRight(word, ",:") {
				return lineError{e.line, err}
			}
		}
	}
	return err
}

// resolvePaths makes the files that a config names absolute, so that they are
// still found when it is saved elsewhere.
func resolvePaths(config *ai.Config, dir string) error {
	for _, key := range allKeys {
		value := key.in(config)
		if !key.isPath() || value.String() == "" || filepath.IsAbs(value.String()) {
			continue
		}
		path, err := filepath.Abs(filepath.Join(dir, value.String()))
		if err != nil {
			return err
		}
		value.SetString(path)
	}
	return nil
}

// WithoutPaths returns the config without the names of the files that it was
// loaded from, which mean nothing on another machine.
func WithoutPaths(config ai.Config) ai.Config {
	for _, key := range allKeys {
		if key.isPath() {
			key.in(&config).SetString("")
		}
	}
	return config
}
