package geektetris

import "fmt"

// Ending says why a game stopped.
type Ending string

// The ways in which a game ends. Each keeps the score so far.
const (
	RecordEnded  Ending = "the record ran out"
	AllPlayed    Ending = "every piece was played"
	SpawnBlocked Ending = "a piece could not spawn"
	ToppedOut    Ending = "a piece locked in the top row"
)

// Step is what one piece did.
type Step struct {
	Piece   Kind
	Cells   []Cell // where it locked, before any clear; cells above the grid are left out
	Cleared []int  // the rows that it cleared, top first, numbered before the clear
	Score   int    // of the game so far
	Fill    int    // occupied cells after the clear
	MidAir  bool   // it could have moved down
}

// Game is a record, played.
type Game struct {
	Steps  []Step
	Score  int
	Ending Ending
	// NotStrict is one way in which the record leaves the strict subset, or "".
	NotStrict string
}

// MidAirLocks counts the pieces that locked with nothing under them.
func (g Game) MidAirLocks() int {
	count := 0
	for _, step := range g.Steps {
		if step.MidAir {
			count++
		}
	}
	return count
}

// Replay plays a record's text as the official page does. The error for a
// malformed record names the line and the token.
func Replay(text string) (Game, error) {
	parsed, err := parseRecord(text)
	if err != nil {
		return Game{}, err
	}
	r := referee{Game: Game{Ending: RecordEnded, NotStrict: parsed.notStrict}, board: emptyBoard()}
	for n := 0; n < len(parsed.pieces) && r.Ending == RecordEnded; n++ {
		r.play(sequence()[n], parsed.pieces[n])
	}
	return r.Game, nil
}

// referee applies the rules cell by cell. It shares no move generation with
// the solvers, whose records it checks.
type referee struct {
	Game
	board board
}

func (r *referee) play(p piece, operations []operation) {
	at := p.spawn()
	if !r.board.fits(p.kind, at) {
		r.leaveStrict("cannot spawn")
		r.Ending = SpawnBlocked
		return
	}
	for _, op := range operations {
		for range op.count {
			if next := at.after(op.letter); r.board.fits(p.kind, next) {
				at = next
			} else {
				r.leaveStrict("has a blocked step")
			}
		}
	}
	r.lock(p.kind, at)
}

func (r *referee) lock(k Kind, at position) {
	step := Step{Piece: k, MidAir: r.board.fits(k, at.after('D'))}
	for _, c := range k.cells(at) {
		if c.Y >= 0 {
			r.board.add(c.Y, 1<<c.X)
			step.Cells = append(step.Cells, c)
		}
	}
	switch {
	case r.board.row(0) != 0:
		r.leaveStrict("locks in the top row")
		r.Ending = ToppedOut
	case len(r.Steps)+1 == Pieces:
		r.Ending = AllPlayed
	default:
		step.Cleared = r.clearRows()
	}
	step.Score, step.Fill = r.Score, r.board.cellCount()
	r.Steps = append(r.Steps, step)
}

func (r *referee) clearRows() (cleared []int) {
	cells := r.board.cellCount()
	for y := range Rows {
		if r.board.row(y) == fullRow {
			r.board.deleteRow(y)
			cleared = append(cleared, y)
		}
	}
	r.Score += cells * clearFactor[len(cleared)]
	return cleared
}

func (r *referee) leaveStrict(why string) {
	if r.NotStrict == "" {
		r.NotStrict = fmt.Sprintf("piece %d %s", len(r.Steps)+1, why)
	}
}
