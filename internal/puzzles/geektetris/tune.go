package geektetris

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rensa/internal/tune"
)

// Tuning describes the trials by which weights are compared. Each plays a
// stretch of the game's pieces, picked by its seed, from an empty board.
type Tuning struct {
	Start    Weights
	Width    int
	Pieces   int // in a stretch, at most [Pieces]
	Grounded bool
}

// Search returns a search for better weights, to which the caller adds limits.
// Its score is points for each piece.
func (t Tuning) Search() tune.Search {
	params := slices.Clone(weightRanges[:wellColumn])
	for i := range params {
		params[i].Start = t.Start[i]
	}
	return tune.Search{
		Params:    params,
		Objective: t.play,
		Problem: fmt.Sprintf("geektetris: width %d, %d pieces, grounded %t, well in column %v",
			t.Width, t.Pieces, t.Grounded, t.Start[wellColumn]),
	}
}

// Weights returns the weights that a search's values stand for.
func (t Tuning) Weights(values []float64) Weights {
	weights := t.Start
	copy(weights[:wellColumn], values)
	return weights
}

func (t Tuning) play(ctx context.Context, trial tune.Trial) (float64, error) {
	weights := t.Weights(trial.Values)
	first := trial.Seed % uint64(Pieces-t.Pieces+1)
	s := newSearch(sequence()[first:][:t.Pieces], &weights, t.Grounded, 1)
	for !s.done() {
		if err := cmp.Or(ctx.Err(), s.step(t.Width)); err != nil {
			return 0, err
		}
	}
	return float64(s.score()) / float64(t.Pieces), nil
}
