package geektetris

import (
	"context"
	"fmt"
	"hash/crc32"
	"time"

	"rensa/internal/beam"
	"rensa/internal/puzzles/checkpoint"
)

// MaxWidth keeps a search under a gigabyte.
const MaxWidth = 200_000

// hurriedWidth is the least that a deadline narrows the beam to, and the width
// at which an interrupted search plays the pieces that are left.
const hurriedWidth = 12

// Solver is the beam search for a whole game.
type Solver struct {
	Weights    Weights
	Width      int       // 1 to [MaxWidth]; with a Deadline, the most that may be picked
	Deadline   time.Time // zero for none
	Threads    int       // 0 is one a core
	Grounded   bool      // never lock in mid-air
	Checkpoint string    // a file to save the search in and resume it from, or ""
	Progress   func(Progress)
}

// Progress is how far a search has come.
type Progress struct{ Played, Score, Width int }

// Outcome is a solution and how the search for it went.
type Outcome struct {
	Solution
	ResumedAt   int // pieces that the checkpoint had already played
	MeanWidth   int // over the pieces searched in this run
	Interrupted bool
}

// Solve plays every piece. When ctx ends it saves its checkpoint and hurries
// through the rest, so that the record is still a whole game.
func (s Solver) Solve(ctx context.Context) (Outcome, error) {
	search := newSearch(sequence(), &s.Weights, s.Grounded, beam.NewPool(s.Threads))
	file := s.checkpointFile()
	var saved snapshot
	found, err := file.Load(&saved)
	if err != nil {
		return Outcome{}, err
	}
	if found {
		if err := search.restore(saved); err != nil {
			return Outcome{}, file.Damaged(err)
		}
	}

	outcome := Outcome{ResumedAt: search.played()}
	if outcome.MeanWidth, err = s.advance(ctx, search, &saver{file: file}); err != nil {
		return Outcome{}, err
	}
	outcome.Interrupted = !search.done()
	for !search.done() {
		if err := search.step(min(s.Width, hurriedWidth)); err != nil {
			return Outcome{}, err
		}
	}
	var moves []move
	for _, mv := range search.history.Path(search.best()) {
		moves = append(moves, move(mv))
	}
	outcome.Solution, err = writeDown(moves, search.score())
	return outcome, err
}

// advance searches until the game or ctx ends.
func (s Solver) advance(ctx context.Context, search *search, saver *saver) (meanWidth int, err error) {
	const reportInterval = 8
	pace := newPace(time.Now(), s.Deadline, s.Width)
	var steps, widths int64
	for ; !search.done() && ctx.Err() == nil; steps++ {
		if err := saver.saveIfDue(search); err != nil {
			return 0, err
		}
		width := pace.width(time.Now(), len(search.nodes), Pieces-search.played())
		if err := search.step(width); err != nil {
			return 0, err
		}
		widths += int64(width)
		if s.Progress != nil && steps%reportInterval == 0 {
			s.Progress(Progress{search.played(), search.score(), width})
		}
	}
	return int(widths / max(steps, 1)), saver.save(search)
}

func (s Solver) checkpointFile() checkpoint.File {
	width := fmt.Sprint("width ", s.Width)
	if !s.Deadline.IsZero() {
		width = "timed"
	}
	return checkpoint.File{
		Path: s.Checkpoint, Puzzle: "geektetris", Version: snapshotVersion,
		Search: fmt.Sprintf("%s, grounded %t, weights %08x", width, s.Grounded, crc32.ChecksumIEEE(fmt.Append(nil, s.Weights))),
	}
}

// saver saves a search often, but spends only about 1% of the time on it.
type saver struct {
	file checkpoint.File
	due  time.Time
}

func (s *saver) saveIfDue(search *search) error {
	if time.Now().Before(s.due) {
		return nil
	}
	return s.save(search)
}

func (s *saver) save(search *search) error {
	if s.file.Path == "" {
		return nil
	}
	began := time.Now()
	err := s.file.Save(search.snapshot())
	s.due = time.Now().Add(min(max(100*time.Since(began), time.Second/2), 30*time.Second))
	return err
}
