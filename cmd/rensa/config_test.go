package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/require"
)

func TestConfigAsJSONHasWhatTheFileHas(t *testing.T) {
	var file map[string]any
	require.NoError(t, toml.Unmarshal([]byte(rensa(t, "", "config").stdout), &file))
	want, err := json.Marshal(file)
	require.NoError(t, err)
	require.JSONEq(t, string(want), rensa(t, "", "config", "--json").stdout)
}

func TestConfigPrintsAFileThatItReadsBack(t *testing.T) {
	printed := rensa(t, "", "config", "--style", "counter")
	require.Contains(t, printed.stdout, "style = 'counter'")
	path := filepath.Join(t.TempDir(), "bot.toml")
	require.NoError(t, os.WriteFile(path, []byte(printed.stdout), 0o600))
	require.Equal(t, printed, rensa(t, "", "config", "--config", path))

	require.NoError(t, os.WriteFile(path, []byte("[search]\nwidth = 0\n"), 0o600))
	refused := rensa(t, "", "config", "--config", path)
	require.Equal(t, 1, refused.code)
	require.Contains(t, refused.stderr, "bot.toml:2: search.width is 0")
}

func TestARetiredKeyIsNamedWhereverItsConfigIsUsed(t *testing.T) {
	old := playWriteFile(t, "old.toml", "version = 1\n[champion]\nexchange = false\nhold = true\n")
	for _, args := range [][]string{{"config", "--config", old}, {"solve", "--config", old, "--width", "5"}, {"match", old, "random", "--games", "1", "--nodes", "50"}} {
		got := rensa(t, "", args...)
		require.Zero(t, got.code, got.stderr)
		require.Contains(t, got.stderr, "old.toml: ignoring champion.exchange = false:")
	}
}
