package runner_test

import (
	"bufio"
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
	"rensa/runner"
)

// spy drops each pack at its turn's number, and notes every call.
type spy struct {
	name  string
	calls []string
}

func (s *spy) Name() string       { return s.name }
func (s *spy) Start([]board.Pack) { s.calls = append(s.calls, "start") }

func (s *spy) Move(state game.State) board.Move {
	s.calls = append(s.calls, "move")
	return board.Drop(state.Turn, 1)
}

func (s *spy) Ponder(ctx context.Context) {
	<-ctx.Done()
	s.calls = append(s.calls, "ponder")
}

func TestServeAnswersBeforeMoreInputArrives(t *testing.T) {
	in, toBot := io.Pipe()
	fromBot, out := io.Pipe()
	done := make(chan error)
	go func() { done <- runner.Serve(&spy{name: "spy"}, in, out) }()
	answers := bufio.NewScanner(fromBot)
	exchange := func(send []byte, want string) {
		if send != nil {
			_, err := toBot.Write(send)
			require.NoError(t, err)
		}
		require.True(t, answers.Scan())
		require.Equal(t, want, answers.Text())
	}
	played := randomGame(1, 2)
	exchange(nil, "spy")
	exchange(runner.AppendTurn(runner.AppendPacks(nil, played.Packs), played.States[0]), "0 1")
	exchange(runner.AppendTurn(nil, played.States[1]), "1 1")
	toBot.Close()
	require.NoError(t, <-done)
}

func TestServePondersBetweenTurnsOfSeveralGames(t *testing.T) {
	text := encode(randomGame(1, 2)) + encode(randomGame(2, 1))
	for noPonder, want := range map[bool]string{
		false: "start move sent ponder move sent ponder start move sent ponder",
		true:  "start move sent move sent start move sent",
	} {
		player, out := &spy{name: "spy"}, new(strings.Builder)
		onMove := func(game.State, board.Move) { player.calls = append(player.calls, "sent") }
		server := runner.Server{Player: player, NoPonder: noPonder, OnMove: onMove}
		require.NoError(t, server.Serve(strings.NewReader(text), out))
		require.Equal(t, "spy\n0 1\n1 1\n0 1\n", out.String())
		require.Equal(t, want, strings.Join(player.calls, " "))
	}
}

func TestServeAnswersCompleteTurnsAndReportsACutOne(t *testing.T) {
	lines := strings.SplitAfter(encode(randomGame(1, 2)), "\n")
	var out strings.Builder
	err := runner.Serve(&spy{name: "spy"}, strings.NewReader(strings.Join(lines[:packsLines+turnLines+9], "")), &out)
	require.ErrorContains(t, err, "stdin:1552: the input is cut short")
	require.Equal(t, "spy\n0 1\n", out.String())
}

func TestServeRefusesAForbiddenName(t *testing.T) {
	require.ErrorContains(t, runner.Serve(&spy{name: "a/b"}, strings.NewReader(""), io.Discard), "name")
}
