// Package record holds a game as data, and reads it from the files that hold one.
package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"rensa/board"
	"rensa/game"
	"rensa/runner"
)

// JournalVersion is the version of the format of a [Record].
const JournalVersion = 1

// Record is a finished game, and a line of a journal. In every pair, A comes
// first. Only the fields from Version to Packs are sure to be in a file.
type Record struct {
	Version int             `json:"version"`
	Game    int             `json:"game"`
	Winner  *int            `json:"winner"` // nil for a draw
	Reason  game.Reason     `json:"reason"`
	Moves   [][2]board.Move `json:"moves"` // without the turn of a forfeit
	Packs   Packs           `json:"packs"`

	Names     [2]string  `json:"names"` // an outside bot's own, or else its label
	Scores    [2]int     `json:"scores"`
	Clocks    [][2]int64 `json:"clocks,omitempty"` // milliseconds left before each turn, and at the end
	Plans     [][2]*Plan `json:"plans,omitempty"`  // for each turn, if a built-in player has any
	Strikes   [2]*Strike `json:"first_strikes"`
	SlowestMs [2]float64 `json:"slowest_turn_ms"`
	Faults    [2]string  `json:"faults,omitzero"` // why a side forfeited
	Stderr    [2]string  `json:"stderr,omitzero"` // the end of an outside bot's
	// StderrByTurn is what an outside bot wrote during each turn, if it was kept.
	// Turn 0 includes its start.
	StderrByTurn [2]map[int]string `json:"stderr_by_turn,omitzero"`

	Builds [2]string `json:"builds,omitzero"`  // digests: of Rensa for a built-in player, else of the bot's files
	Worker string    `json:"worker,omitempty"` // the machine that played it
	// Crowded is set if it was played by the clock with more busy threads than cores.
	Crowded bool   `json:"crowded,omitempty"`
	Replays int    `json:"replays,omitempty"` // times that it began again because the referee stood still
	Setup   *Setup `json:"setup,omitempty"`
	// Lessons are what a league's champions learned. No match's journal has them.
	Lessons [2][]byte `json:"lessons,omitzero"`
}

// Packs is a game's packs, written as a line of a packs file.
type Packs []board.Pack

// MarshalText writes the line.
func (p Packs) MarshalText() ([]byte, error) { return []byte(runner.FormatPacks(p)), nil }

// UnmarshalText reads the line.
func (p *Packs) UnmarshalText(text []byte) (err error) {
	*p, err = runner.ParsePacks(string(text))
	return err
}

// Plan is a [game.Plan] in a journal.
type Plan struct {
	Moves  []board.Move `json:"moves,omitempty"`
	Chain  int          `json:"chain"`
	Reason string       `json:"reason"`
}

// Strike is a move that sends a row of garbage or more.
type Strike struct {
	Turn    int `json:"turn"`
	Chain   int `json:"chain"`
	Garbage int `json:"garbage"`
}

// AddTurn notes the next turn's moves, and what they did.
func (r *Record) AddTurn(moves [2]board.Move, effects [2]game.Effect) {
	for i, effect := range effects {
		if r.Strikes[i] == nil && effect.Garbage >= game.GarbageRow {
			r.Strikes[i] = &Strike{Turn: len(r.Moves), Chain: effect.Chain, Garbage: effect.Garbage}
		}
		r.Scores[i] += effect.Score
	}
	r.Moves = append(r.Moves, moves)
}

// Points is what A earned: 1, 0.5 or 0.
func (r *Record) Points() float64 {
	if r.Winner == nil {
		return 0.5
	}
	return float64(1 - *r.Winner)
}

// States replays the game. It returns the state before each turn, and the one
// at the end; Sides[0] is A.
func (r *Record) States() ([]game.State, error) {
	states := make([]game.State, len(r.Moves)+1)
	for turn, moves := range r.Moves {
		state := states[turn]
		if _, over := state.Result(); over || turn >= len(r.Packs) {
			return nil, fmt.Errorf("turn %d comes after the end of the game", turn)
		}
		for i, move := range moves {
			if !state.Sides[i].Legal(move) {
				return nil, fmt.Errorf("turn %d: side %d's move %v is illegal", turn, i, move)
			}
		}
		state.Step(r.Packs[turn], moves)
		states[turn+1] = state
	}
	for turn := range min(len(states), len(r.Clocks)) {
		for i, left := range r.Clocks[turn] {
			states[turn].Sides[i].Clock = time.Duration(left) * time.Millisecond
		}
	}
	return states, nil
}

// Resignation is how a person may end a game. The rules give a bot no way to.
const Resignation game.Reason = "resignation"

var reasons = []game.Reason{game.TopOut, game.Timeout, game.IllegalMove, game.Crash, game.TurnLimit, Resignation}

// Validate refuses a record that is no game by the rules.
func (r *Record) Validate() error {
	switch {
	case r.Game < 0:
		return fmt.Errorf(`"game" is %d: want a game's number`, r.Game)
	case r.Winner != nil && *r.Winner != 0 && *r.Winner != 1:
		return fmt.Errorf(`"winner" is %d: want 0, 1 or null`, *r.Winner)
	case !slices.Contains(reasons, r.Reason):
		return fmt.Errorf(`"reason" is %.20q: want one of %v`, r.Reason, reasons)
	case len(r.Packs) != game.MaxTurns:
		return fmt.Errorf(`"packs" has %d packs: want %d`, len(r.Packs), game.MaxTurns)
	case len(r.Moves) > game.MaxTurns:
		return fmt.Errorf(`"moves" has %d turns: want at most %d`, len(r.Moves), game.MaxTurns)
	}
	_, err := r.States()
	return err
}

// Parse reads and validates one line of a journal.
func Parse(line []byte) (record Record, err error) {
	if err := checkShape(line); err != nil {
		return record, err
	}
	if err := json.Unmarshal(line, &record); err != nil {
		return record, err
	}
	return record, record.Validate()
}

// checkShape catches what decoding would quietly turn into zeros. The version
// comes first, because a newer record may have any shape.
func checkShape(line []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(line, &fields); err != nil {
		return fmt.Errorf("not a game of a journal: %w", err)
	}
	var version int
	if err := json.Unmarshal(fields["version"], &version); err != nil || version < 1 {
		return errors.New(`"version" is missing or not a number from 1`)
	}
	if version > JournalVersion {
		return fmt.Errorf("version %d is newer than this program reads (%d)", version, JournalVersion)
	}
	for _, key := range []string{"game", "winner", "reason", "moves", "packs"} {
		if fields[key] == nil {
			return fmt.Errorf("%q is missing", key)
		}
	}
	var turns [][]string
	if err := json.Unmarshal(fields["moves"], &turns); err != nil {
		return fmt.Errorf(`"moves": %w`, err)
	}
	for turn, moves := range turns {
		if len(moves) != 2 || slices.Contains(moves, "") {
			return fmt.Errorf(`"moves": turn %d does not have two moves`, turn)
		}
	}
	return nil
}
