package runner

import (
	"errors"
	"fmt"
	"io"

	"rensa/board"
	"rensa/game"
)

// Transcript is one game as a bot received it. It may begin at any turn.
type Transcript struct {
	Packs  []board.Pack
	States []game.State // Sides[0] is the bot's own

	name  string
	lines []int // where each state begins
}

// ReadTranscripts reads one game or more, each with one turn or more. Errors
// give name and the line.
func ReadTranscripts(r io.Reader, name string) ([]Transcript, error) {
	input := decoder{lines: newLines(&sizeLimit{Reader: r}, name)}
	var games []Transcript
	for {
		received, err := input.read()
		atEnd := errors.Is(err, io.EOF)
		if err != nil && !atEnd {
			return nil, err
		}
		gameEnds := atEnd || received.packs != nil
		if gameEnds && len(games) > 0 && len(games[len(games)-1].States) == 0 {
			return nil, input.errorf("game %d is cut short: it has packs but no turn", len(games))
		}
		switch {
		case atEnd && len(games) == 0:
			return nil, fmt.Errorf("%s:1: the file is empty", name)
		case atEnd:
			return games, nil
		case received.packs != nil:
			games = append(games, Transcript{Packs: received.packs, name: name})
		default:
			last := &games[len(games)-1]
			last.States = append(last.States, received.state)
			last.lines = append(last.lines, received.line)
		}
	}
}

// Moves infers what both players did: element i leads from States[i] to
// States[i+1]. Where several moves have the same outcome it gives the first.
// If a turn does not follow from the one before, it returns the moves up to
// there and an error that names the turn and a value that differs.
func (t Transcript) Moves() ([][2]board.Move, error) {
	var all [][2]board.Move
	for i := 1; i < len(t.States); i++ {
		moves, err := inferMoves(t.Packs, t.States[i-1], t.States[i])
		if err != nil {
			err = fmt.Errorf("turn %d does not follow from the turn before: %w", t.States[i].Turn, err)
			if i < len(t.lines) {
				err = fmt.Errorf("%s:%d: %w", t.name, t.lines[i], err)
			}
			return all, err
		}
		all = append(all, moves)
	}
	return all, nil
}
