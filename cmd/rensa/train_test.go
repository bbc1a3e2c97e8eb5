package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/internal/arena"
)

func TestTrainedWeightsPlayThroughAConfig(t *testing.T) {
	config := playWriteFile(t, "bot.toml", "style = 'champion'\n[champion]\nweights = 'own.json'\n")
	weights := filepath.Join(filepath.Dir(config), "own.json")
	require.Contains(t, rensa(t, "", "solve", "--config", config).stderr, "own.json")

	require.Zero(t, rensa(t, "", "train", "--rounds", "1", "--episodes", "1", "--out", weights).code)
	require.Contains(t, rensa(t, "", "train", "--out", weights).stderr, "--force")
	require.Contains(t, rensa(t, "", "train", "--rounds", "0").stderr, "--rounds is 0")
	require.NoFileExists(t, weights+".checkpoint")
	require.NotEqual(t, solveJSON(t, "--style", "champion", "--explain").Explain, solveJSON(t, "--config", config, "--explain").Explain)

	require.NoError(t, os.WriteFile(weights, []byte("{\n\"version\": 1,,"), 0o600))
	require.Contains(t, rensa(t, "", "solve", "--config", config).stderr, "own.json:2:")
}

func TestALeagueOnWorkersEqualsALocalOne(t *testing.T) {
	t.Setenv(arena.TokenVariable, "secret")
	league := strings.Fields("train league --generations 1 --games 4 --nodes 300 --out")
	local, dealt, address := t.TempDir(), t.TempDir(), freeLoopbackAddress(t)
	want := rensa(t, "", append(league, local)...)
	require.Zero(t, want.code, want.stderr)
	require.Contains(t, want.stderr, "generation 1: undecided")
	require.Contains(t, want.stdout, "no judgement yet")
	rensaProcess(t, "worker", "--join", "nats://"+address, "--jobs", "1")
	got := rensa(t, "", append(league, dealt, "--listen", address, "--jobs", "0")...)
	require.Zero(t, got.code, got.stderr)
	for name, holds := range map[string]string{"league.jsonl": `"judgement"`, "league.html": "(?s)Ratings by generation"} {
		here, hereErr := os.ReadFile(filepath.Join(local, name))
		there, thereErr := os.ReadFile(filepath.Join(dealt, name))
		require.NoError(t, errors.Join(hereErr, thereErr))
		line := regexp.MustCompile(holds + ".*")
		require.True(t, line.Match(here) && bytes.Equal(line.Find(here), line.Find(there)), name)
	}
	require.Contains(t, rensa(t, "", "train", "league", "--games", "0").stderr, "--games is 0")
}

func TestAJudgementPlaysThroughAConfig(t *testing.T) {
	config := playWriteFile(t, "bot.toml", "[champion]\njudgement = 'even.json'\n")
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(config), "even.json"), []byte(`{"version": 2, "forecast": {}}`), 0o600))
	out := t.TempDir()
	require.Zero(t, rensa(t, "", "match", config, "random", "--games", "1", "--nodes", "1000", "--out", out).code)
	require.Contains(t, repeatableGames(t, out)[0].Plans[3][0].Reason, "(50% to win)")

	require.NoError(t, os.WriteFile(config, []byte("[champion]\nweights = 'even.json'\n"), 0o600))
	require.Contains(t, rensa(t, "", "config", "--config", config).stderr, "champion.weights")
}
