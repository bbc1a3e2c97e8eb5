package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/ai"
)

func load(t *testing.T, text, style string) (ai.Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "bot.toml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return Load(path, style)
}

func TestEveryStyleSurvivesARoundTrip(t *testing.T) {
	for _, style := range ai.Styles() {
		want, err := Load("", style)
		require.NoError(t, err)
		text, err := Marshal(want)
		require.NoError(t, err)
		got, err := load(t, string(text), "")
		require.NoError(t, err)
		require.Equal(t, want, got)

		lines := strings.Split(string(text), "\n")
		for i, line := range lines {
			if strings.Contains(line, " = ") && !strings.HasPrefix(line, "#") {
				require.True(t, strings.HasPrefix(lines[i-1], "# "), "no comment on %s", line)
			}
		}
	}
}

func TestKeysLeftOutTakeTheStylesDefaults(t *testing.T) {
	for _, text := range []string{
		"style = 'random'\n[scale]\nbase = 3\n[eval]\ncolumns = [4]\n[search]\n",
		"\ufeffStyle = 'RANDOM'\r\n\r\n[Scale]\r\n\tBASE = 3.0 # note\r\n[eval]\r\ncolumns = [ 4, ]",
		"style = 'random'\nscale.base = 3\neval = {columns = [4]}",
	} {
		for _, style := range append(ai.Styles(), "") {
			got, err := load(t, text, style)
			require.NoError(t, err)
			if style == "" {
				style = "random"
			}
			want, err := ai.Defaults(style)
			require.NoError(t, err)
			want.Scale.Base, want.Eval.Columns = 3, []int{4}
			require.Equal(t, want, got)
		}
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"[scale]\n\nbass = 1":                `bot.toml:3: unknown key "scale.bass"`,
		"\n[scales]":                         `bot.toml:2: unknown key "scales"`,
		"\nscale = {bass = 1}":               `bot.toml:2: unknown key "scale.bass"`,
		"scale = 1":                          "bot.toml:1: scale is a table",
		"[search]\nwidth = 1.5":              "bot.toml:2: search.width has the wrong type: want a whole number",
		"[eval]\ncolumns = [1, 'a']":         "bot.toml:2: eval.columns has the wrong type",
		"style = 3":                          "bot.toml:1: style has the wrong type",
		"\nstyle = 'nobody'":                 `bot.toml:2: unknown style "nobody"`,
		"[search]\nreuse = true\nwidth = -1": "bot.toml:3: search.width is -1",
		"[scale]\nbase = nan":                "bot.toml:2: scale.base is NaN",
		"[search]\nmax_depth = 1":            "bot.toml:2: search.min_depth",
		"[search]\nwidth = 1\nWidth = 2":     "bot.toml:3: search.width is set twice",
		"[search]\nwidth = wide":             `"width = wide"`,
		"style = 'new'\nversion = 99":        "bot.toml:2: version is 99, but this rensa reads up to",
		strings.Repeat("#", maxFileSize+1):   "larger than the limit",
	} {
		_, err := load(t, text, "")
		require.ErrorContains(t, err, want)
	}
}

func TestNumbersAreReachedByName(t *testing.T) {
	config, err := Load("", "")
	require.NoError(t, err)
	key, err := Find("Scale.Big_Chain")
	require.NoError(t, err)
	key.Set(&config, 6.6)
	require.Equal(t, 7, config.Scale.BigChain)
	require.Equal(t, 7.0, key.Get(config))
}

func TestTuningRangesLieWithinTheLimits(t *testing.T) {
	for _, key := range Keys() {
		if low, high, ok := key.TuningRange(); ok {
			least, most := key.Limits()
			require.True(t, key.IsNumber() && least <= low && low < high && high <= most, key.Name)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("version = 1\n[scale]\nbase = 2\n[eval]\ncolumns = [1, 2]\n"))
	f.Add([]byte("[[search]]\na.b = {c = 1979-05-27}"))
	f.Fuzz(func(t *testing.T, text []byte) {
		config, err := Parse(text, "")
		if err != nil {
			return
		}
		saved, err := Marshal(config)
		require.NoError(t, err)
		again, err := Parse(saved, "")
		require.NoError(t, err)
		config.Retired = nil
		require.Equal(t, config, again)
	})
}
