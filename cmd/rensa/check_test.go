package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCheckPassesTheRecordedGames(t *testing.T) {
	got := rensa(t, "", append([]string{"check"}, playSharedFiles(t, "games")...)...)
	require.Equal(t, 0, got.code, got.stderr)
	require.Equal(t, 45, strings.Count(got.stdout, ": ok"))
}

func TestCheckNamesEveryBadFileAndGoesOn(t *testing.T) {
	good := playTranscript(2)
	lines := strings.Split(good, "\n")
	lines[1545] = "7" // the own stock of turn 1
	bad, empty := playWriteFile(t, "bad.txt", good+strings.Join(lines, "\n")), playWriteFile(t, "empty.txt", "")
	got := rensa(t, good+good, "check", bad, empty, "-")
	require.Equal(t, 1, got.code)
	require.Equal(t, "-: ok (games: 2, steps: 2)\n", got.stdout)
	require.Regexp(t, `bad.txt:3130: turn 1 .* own stock is 7, want 0 \(game 2 of the file\)`, got.stderr)
	require.Contains(t, got.stderr, "empty.txt:1: the file is empty")

	require.JSONEq(t, `{"ok":true,"files":[{"file":"-","games":1,"steps":1}]}`, rensa(t, good, "check", "--json", "-").stdout)
}
