package config

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/require"

	"rensa/ai"
)

// released is what `rensa config` printed in 7d56a31.
func released(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "7d56a31-champion.toml"))
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestAReleasedConfigOpensWholeAndInSilence(t *testing.T) {
	config, err := load(t, released(t), "")
	require.NoError(t, err)
	require.Equal(t, ai.ConfigVersion, config.Version)
	require.Empty(t, Notice("bot.toml", config))
	_, err = ai.New(config, ai.Options{})
	require.NoError(t, err)
}

func TestRetiredKeysThatWereChangedAreNamedAndNothingIsLost(t *testing.T) {
	text := strings.NewReplacer("tempo = 5.0", "tempo = 7.0", "exchange = true", "exchange = false", "horizon = 8", "horizon = 6").Replace(released(t))
	config, err := load(t, text, "")
	require.NoError(t, err)
	require.Equal(t, 6, config.Champion.Horizon)
	require.Contains(t, Notice("bot.toml", config), "bot.toml: ignoring champion.tempo = 7, champion.exchange = false:")

	old, err := AsVersion1(config)
	require.NoError(t, err)
	again, err := toml.Marshal(old)
	require.NoError(t, err)
	comments := regexp.MustCompile(`(?m)^#.*\n`)
	require.Equal(t, comments.ReplaceAllString(text, ""), comments.ReplaceAllString(string(again), ""))
}

func TestARetiredKeyIsStillChecked(t *testing.T) {
	_, err := load(t, "[champion]\nsiege = 3", "")
	require.ErrorContains(t, err, "bot.toml:2: champion.siege has the wrong type")
	_, err = Find("champion.tempo")
	require.ErrorContains(t, err, "retired")
}
