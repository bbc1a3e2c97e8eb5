package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/game"
	"rensa/runner"
)

func TestMatchReportsWhatItsJournalHolds(t *testing.T) {
	sequences := []string{runner.FormatPacks(game.Deal(7)), runner.FormatPacks(game.Deal(8))}
	packs, dir := playWriteFile(t, "packs.txt", strings.Join(sequences, "\n")), t.TempDir()
	got := rensa(t, "", "match", "random", "random", "--games", "9", "--packs", packs, "--out", dir, "--json")
	require.Equal(t, 0, got.code, got.stderr)
	var report struct{ Wins, Losses, Draws int }
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &report))

	journal, err := os.ReadFile(filepath.Join(dir, "games.jsonl"))
	require.NoError(t, err)
	winners := map[any]int{}
	for line := range strings.Lines(string(journal)) {
		var record map[string]any
		require.NoError(t, json.Unmarshal([]byte(line), &record))
		require.Equal(t, sequences[int(record["game"].(float64)-1)%2], record["packs"])
		require.Regexp(t, `"moves":\[\["\d \d","\d \d"\],`, line)
		winners[record["winner"]]++
	}
	require.Equal(t, 9, report.Wins+report.Losses+report.Draws)
	require.Equal(t, []int{winners[0.0], winners[1.0], winners[nil]}, []int{report.Wins, report.Losses, report.Draws})
}

func TestMatchShowsAForfeitAsPlainText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the bot is a shell script")
	}
	got := rensa(t, "", "match", "random", `sh -c 'echo bot; printf "\033[2Joops" >&2; exit 3'`, "--sprt", "0,400")
	require.Equal(t, 0, got.code, got.stderr)
	for _, want := range []string{"5 wins, 0 losses", "H1 accepted", "crash 5", "exit status 3", "[2Joops"} {
		require.Contains(t, got.stdout, want)
	}
	require.NotContains(t, got.stdout, "\x1b")
}

func TestMatchRefusesBadArguments(t *testing.T) {
	for args, want := range map[string]string{
		"random":                         "two bots",
		"random no-such-bot":             "cannot start",
		"random random --games 0":        "--games is 0",
		"random random --jobs -1":        "--jobs is -1",
		"random random --clock 0s":       "clock is 0s",
		"random random --turn-limit -1s": "turn limit is -1s",
		"random random --nodes -5":       "-5 nodes",
		"random random --sprt 5,0":       "--sprt",
		"random random --packs gone":     "gone",
	} {
		got := rensa(t, "", append([]string{"match", "--json"}, strings.Fields(args)...)...)
		require.Equal(t, 1, got.code, args)
		require.Contains(t, got.stderr, want)
		require.Empty(t, got.stdout)
	}
}

func TestMatchWithNoBotsWritesAReplay(t *testing.T) {
	t.Chdir(t.TempDir())
	got := rensa(t, "", "match", "--games", "1", "--nodes", "500")
	require.Equal(t, 0, got.code, got.stderr)
	require.Contains(t, got.stdout, "open "+matchDemoReplay)
	page, err := os.ReadFile(matchDemoReplay)
	require.NoError(t, err)
	require.Contains(t, string(page), "classic")
}
