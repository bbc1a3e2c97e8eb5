package runner_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
	"rensa/internal/testenv"
	"rensa/runner"
)

const (
	packsLines = 3 * game.MaxTurns
	turnLines  = 43
)

// randomGame plays seeded random drops for a few turns, too few to top out.
func randomGame(seed uint64, turns int) runner.Transcript {
	rng := rand.New(rand.NewPCG(seed, 0))
	played := runner.Transcript{Packs: game.Deal(seed)}
	var state game.State
	state.Sides[0].Clock, state.Sides[1].Clock = game.DefaultClock, game.DefaultClock
	for turn := range turns {
		played.States = append(played.States, state)
		state.Step(played.Packs[turn], [2]board.Move{board.Move(rng.IntN(board.Drops)), board.Move(rng.IntN(board.Drops))})
	}
	return played
}

func encode(played runner.Transcript) string {
	text := runner.AppendPacks(nil, played.Packs)
	for _, state := range played.States {
		text = runner.AppendTurn(text, state)
	}
	return string(text)
}

func withLine(text string, number int, line string) string {
	lines := strings.Split(text, "\n")
	lines[number-1] = line
	return strings.Join(lines, "\n")
}

func TestRecordedGamesFollowTheRulesAndEncodeToTheSameBytes(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(t, "codevs/games"), "*.txt"))
	require.NoError(t, err)
	steps, skills := 0, 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		games, err := runner.ReadTranscripts(bytes.NewReader(text), path)
		require.NoError(t, err)
		require.Len(t, games, 1)
		require.Equal(t, string(text), encode(games[0]))
		moves, err := games[0].Moves()
		require.NoError(t, err)
		steps += len(moves)
		for _, pair := range moves {
			skills += strings.Count(pair[0].String()+pair[1].String(), "S")
		}
	}
	require.Equal(t, 1672, steps)
	require.Equal(t, 39, skills)
}

func TestAFileHoldsSeveralGamesFromAnyTurn(t *testing.T) {
	first, second := randomGame(1, 3), randomGame(2, 7)
	second.States = second.States[4:]
	games, err := runner.ReadTranscripts(strings.NewReader(encode(first)+encode(second)), "log")
	require.NoError(t, err)
	require.Len(t, games, 2)
	require.Equal(t, first.States, games[0].States)
	require.Equal(t, second.Packs, games[1].Packs)
	moves, err := games[1].Moves()
	require.NoError(t, err)
	state := second.States[0]
	for _, pair := range moves {
		state.Step(second.Packs[state.Turn], pair)
	}
	require.Equal(t, second.States[2], state)
}

func TestTranscriptsAsPeopleSaveThem(t *testing.T) {
	want := randomGame(3, 4)
	text := strings.NewReplacer("\n", " \r\n\r\n", " ", "\t", "END", "end").Replace(encode(want))
	games, err := runner.ReadTranscripts(strings.NewReader("\ufeff"+strings.TrimSpace(text)), "log")
	require.NoError(t, err)
	require.Equal(t, want.Packs, games[0].Packs)
	require.Equal(t, want.States, games[0].States)
}

func TestMalformedTranscriptsNameTheLine(t *testing.T) {
	good := encode(randomGame(4, 1))
	for want, text := range map[string]string{
		`log:1: the file is empty`:                " \n",
		`log:2: "11" is not a cell of a pack`:     withLine(good, 2, "11 1"),
		`log:3: want END`:                         withLine(good, 3, "1 1"),
		`log:1500: game 1 is cut short`:           good[:12*game.MaxTurns],
		`log:1501: want the turn`:                 withLine(good, 1501, "500"),
		`log:1502: want the milliseconds`:         withLine(good, 1502, "soon"),
		`log:1503: want the stock`:                withLine(good, 1503, "-1"),
		`log:1504: want the gauge`:                withLine(good, 1504, "101"),
		`log:1510: the block in column 2 floats`:  withLine(good, 1510, "0 0 7 0 0 0 0 0 0 0"),
		`log:1520: want a row of the field`:       withLine(good, 1520, "0 0 0"),
		`log:1521: "12" is not a cell`:            withLine(good, 1521, "12 0 0 0 0 0 0 0 0 0"),
		`log:1542: the input is cut short`:        strings.TrimSuffix(good, "END\n"),
		`log:1544: the line is longer than the l`: good + strings.Repeat("0", 1<<17),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			_, err := runner.ReadTranscripts(strings.NewReader(strings.ReplaceAll(text, "\n", lineEnd)), "log")
			require.ErrorContains(t, err, want)
		}
	}
}

func TestMovesNamesTheValueThatDiffers(t *testing.T) {
	for want, spoil := range map[string]func(*game.State){
		"own stock is 7, want 0":         func(s *game.State) { s.Sides[0].Stock = 7 },
		"opponent's gauge is 99":         func(s *game.State) { s.Sides[1].Gauge = 99 },
		"own score is 1234":              func(s *game.State) { s.Sides[0].Score = 1234 },
		"own clock rose":                 func(s *game.State) { s.Sides[0].Clock *= 2 },
		"opponent's field follows from ": func(s *game.State) { s.Sides[1].Field.Stack(3, board.Garbage) },
		"its number should be 2":         func(s *game.State) { s.Turn = 9 },
	} {
		played := randomGame(5, 4)
		spoil(&played.States[2])
		games, err := runner.ReadTranscripts(strings.NewReader(encode(played)), "log")
		require.NoError(t, err)
		moves, err := games[0].Moves()
		require.Len(t, moves, 1)
		require.ErrorContains(t, err, "log:1587: turn ")
		require.ErrorContains(t, err, want)
	}
}

// FuzzReadTranscripts fuzzes the text around valid packs, which are too long
// to be found by chance.
func FuzzReadTranscripts(f *testing.F) {
	played := randomGame(6, 3)
	packs := encode(runner.Transcript{Packs: played.Packs})
	f.Add("", strings.TrimPrefix(encode(played), packs))
	f.Add("1 2\n3 4\nEND\n", "0\n")
	f.Fuzz(func(t *testing.T, head, tail string) {
		games, err := runner.ReadTranscripts(strings.NewReader(head+packs+tail), "log")
		if err != nil {
			require.ErrorContains(t, err, "log:")
			return
		}
		again, err := runner.ReadTranscripts(strings.NewReader(encode(games[0])), "log")
		require.NoError(t, err)
		require.Equal(t, games[0].States, again[0].States)
		moves, err := games[0].Moves()
		require.Equal(t, err == nil, len(moves) == len(games[0].States)-1)
	})
}
