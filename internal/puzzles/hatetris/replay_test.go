package hatetris

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/internal/testenv"
)

// sharedTable returns the rows of a shared table, without its header.
func sharedTable(tb testing.TB, name string) (rows [][]string) {
	text, err := os.ReadFile(testenv.Shared(tb, "hatetris/"+name))
	require.NoError(tb, err)
	for line := range strings.Lines(string(text)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	require.Greater(tb, len(rows), 1)
	return rows[1:]
}

func TestKnownReplaysScoreAsListed(t *testing.T) {
	for _, row := range sharedTable(t, "replays.tsv") {
		t.Run(fmt.Sprint(row[:3]), func(t *testing.T) {
			enemy, err := ParseEnemy(row[0])
			require.NoError(t, err)
			game, err := Replay(row[4], enemy)
			require.NoError(t, err)
			require.Equal(t, row[1], strconv.Itoa(game.Lines))
		})
	}
}

func TestStepsTellWhatLockedAndCleared(t *testing.T) {
	drop := func(moves string, rows int) string { return moves + strings.Repeat("D", rows) }
	code := drop("LLL", 19) + drop("R", 19) + drop("URRR", 17) + drop("URRRR", 17)
	game, err := Replay(code, Lovetris)
	require.NoError(t, err)
	require.Len(t, game.Steps, 4)
	require.Equal(t, Step{
		Piece: "I", Cells: [4]Cell{{9, 16}, {9, 17}, {9, 18}, {9, 19}}, Cleared: []int{19}, Lines: 1,
	}, game.Steps[3])
	require.False(t, game.Over())

	game, err = Replay(drop("", 1000), Lovetris)
	require.NoError(t, err)
	require.Len(t, game.Steps, safeRows+1, "moves after the end are ignored")
	require.True(t, game.Over())
}
