package hatetris

import (
	"context"
	"errors"
	"fmt"
	"time"

	"rensa/internal/beam"
	"rensa/internal/store"
)

// Limits of a solve.
const (
	MaxWidth         = 2_000_000
	DefaultMaxPieces = 20_000
	MaxPieces        = 100_000
)

const checkpointVersion = 1

// releasedNetwork was built into 7d56a31. Any network takes over its checkpoints, with their games.
const releasedNetwork = "learned 80d90297"

// Solver searches for a long game from the empty well.
type Solver struct {
	Enemy      Enemy
	Evaluation Evaluation
	Width      int       // with a Deadline, the most that it may pick
	Deadline   time.Time // zero for none
	MaxPieces  int       // ends games that could go on for ever
	Threads    int       // 0 for one a core
	Checkpoint string    // "" for none
	Progress   func(Progress)
}

// Progress is told after each level.
type Progress struct {
	Done                 float64 // an estimate, from 0 to 1
	Pieces, Width, Lines int     // Lines are the most of any pass
}

// Solution is a game that has been checked by playing its replay.
type Solution struct {
	Lines       int    `json:"lines"`
	Pieces      int    `json:"pieces"`
	Width       int    `json:"width"` // on average, of the pass that found it
	Interrupted bool   `json:"interrupted"`
	PieceLimit  bool   `json:"piece_limit"` // the game could have gone on
	Replay      string `json:"replay"`
}

// solveState is what a checkpoint holds.
type solveState struct {
	Best      []lock
	BestLines int
	BestWidth int
	Last      finishedPass
	Searching bool // Pass and History are of a pass under way
	Pass      pass
	History   beam.History
}

// solving is one run of a Solver.
type solving struct {
	Solver
	solveState
	search   *search
	schedule *schedule // nil without a deadline
	file     *store.Checkpoint
}

// Solve searches until it is done, the deadline comes or ctx ends, and returns
// the best game so far. That is so even if the checkpoint could not be saved,
// which stops the search and gives an error as well.
func (s Solver) Solve(ctx context.Context) (*Solution, error) {
	file, err := store.OpenCheckpoint(s.Checkpoint, store.Identity{Kind: "hatetris", Version: checkpointVersion, Search: s.searchBy(s.Evaluation.String())})
	if err != nil {
		return nil, err
	}
	defer file.Close()
	run, err := s.open(file)
	if err != nil {
		return nil, err
	}
	timed := ctx
	if run.schedule != nil {
		var cancel context.CancelFunc
		timed, cancel = context.WithDeadline(ctx, s.Deadline)
		defer cancel()
	}
	saveErr := run.passes(timed)
	solution, err := run.solution()
	if err != nil {
		return nil, fmt.Errorf("the game found does not replay: %w", err)
	}
	solution.Interrupted = ctx.Err() != nil
	return solution, saveErr
}

func (s Solver) searchBy(evaluation string) string {
	return fmt.Sprintf("enemy %s, evaluation %s", s.Enemy, evaluation)
}

func (s Solver) open(file *store.Checkpoint) (*solving, error) {
	run := &solving{Solver: s, file: file}
	if !s.Deadline.IsZero() {
		run.schedule = newSchedule(time.Now(), s.Deadline, s.Width)
	}
	run.search = newSearch(s.Enemy, s.Evaluation, beam.NewPool(s.Threads))
	if file == nil {
		return run, nil
	}
	if _, learned := s.Evaluation.(*Network); learned {
		file.Inherits = s.searchBy(releasedNetwork)
	}
	if _, err := run.file.Load(&run.solveState); err != nil {
		return nil, err
	}
	_, err := run.solution()
	if err = errors.Join(err, run.search.restore(run.History)); err != nil {
		return nil, run.file.Damaged(err)
	}
	return run, run.save() // a file that cannot be written should fail now
}

func (r *solving) passes(ctx context.Context) error {
	for ctx.Err() == nil && (r.Searching || r.plan()) {
		if r.schedule != nil {
			r.schedule.last = r.Last
			r.schedule.begin(time.Now())
		}
		for !r.search.over() && !r.atPieceLimit() && r.level(ctx) {
			if r.file.Due() {
				if err := r.save(); err != nil {
					return err
				}
			}
		}
		if !r.search.over() {
			break
		}
		r.finishPass()
	}
	return r.save()
}

func (r *solving) atPieceLimit() bool {
	return !r.search.over() && r.search.history.Depth() >= r.MaxPieces
}

// plan starts the next pass, if there is to be one.
func (r *solving) plan() bool {
	if r.schedule == nil {
		r.Pass, r.Searching = pass{Width: r.Width}, r.Last.Paced || r.Last.Width != r.Width
	} else {
		r.schedule.last = r.Last
		r.Pass, r.Searching = r.schedule.next(time.Now(), len(r.Best))
	}
	r.search.restart(r.Best[:r.Pass.From])
	r.Pass.Room = room(r.search.level)
	return r.Searching
}

func (r *solving) finishPass() {
	r.Searching = false
	if r.Pass.From == 0 {
		r.Last = finishedPass{Width: r.passWidth(), Depth: r.search.history.Depth(), Paced: r.Pass.Width == 0}
	}
}

func (r *solving) passWidth() int {
	if r.Pass.Width > 0 {
		return r.Pass.Width
	}
	return max(1, r.Pass.Parents/max(1, r.search.history.Depth()-r.Pass.From))
}

// level searches one piece deeper, unless ctx ends first.
func (r *solving) level(ctx context.Context) bool {
	began, parents, width := time.Now(), len(r.search.level), r.width()
	if !r.search.step(ctx, width) {
		return false
	}
	r.Pass.Parents += parents
	if r.schedule != nil {
		r.schedule.observe(parents, time.Since(began))
	}
	if index, lines := r.search.leader(); lines > r.BestLines {
		r.Best, r.BestLines, r.BestWidth = r.search.line(index), lines, r.passWidth()
	}
	if r.Progress != nil {
		r.Progress(Progress{Done: r.done(), Pieces: r.search.history.Depth(), Width: width, Lines: r.BestLines})
	}
	return true
}

// width is that of the next level. A pass resumed with other flags follows
// them, and then has no one width.
func (r *solving) width() int {
	if r.schedule == nil {
		if r.Pass.Width != r.Width {
			r.Pass.Width, r.Pass.Pilot = 0, false
		}
		return r.Width
	}
	if r.Pass.Pilot {
		return r.Pass.Width
	}
	r.Pass.Width = 0
	return r.schedule.width(time.Now(), r.Pass, r.search.history.Depth()-r.Pass.From, r.search.level)
}

func (r *solving) done() float64 {
	if r.schedule != nil {
		return min(1, 1-time.Until(r.Deadline).Seconds()/r.schedule.total.Seconds())
	}
	return max(1-room(r.search.level), float64(r.search.history.Depth())/float64(r.MaxPieces))
}

func (r *solving) save() error {
	r.History = beam.History{}
	if r.Searching && r.file != nil && !r.search.over() {
		r.search.history.Prune()
		r.History = r.search.history
	}
	return r.file.Save(&r.solveState)
}

// solution writes the best game as a replay, and plays that to check it.
func (r *solving) solution() (*Solution, error) {
	moves, err := keystrokes(r.Best, r.Enemy)
	if err != nil {
		return nil, err
	}
	if len(moves) == 0 {
		moves = []move{moveDown} // the game takes no empty replay
	}
	code := encode(moves)
	game, err := Replay(code, r.Enemy)
	if err != nil {
		return nil, err
	}
	if game.Lines != r.BestLines {
		return nil, fmt.Errorf("it clears %d lines, not %d", game.Lines, r.BestLines)
	}
	return &Solution{Lines: game.Lines, Pieces: len(game.Steps), Width: r.BestWidth, PieceLimit: r.atPieceLimit(), Replay: code}, nil
}
