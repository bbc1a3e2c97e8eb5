package hatetris

import (
	"errors"
	"fmt"

	"rensa/internal/store"
)

// trainingVersion covers the way of learning too: a run cannot go on under another.
const trainingVersion = 2

func (t Training) identity() store.Identity {
	return store.Identity{Kind: "hatetris train", Version: trainingVersion, Search: fmt.Sprintf("seed %d, %d samples", t.Seed, t.Samples)}
}

// trainingState is all that one round hands to the next.
type trainingState struct {
	Course  course
	Learner *learner
}

func (t *trainer) save(file *store.Checkpoint) error {
	if t.Rounds == 0 {
		return nil // nothing to lose yet
	}
	return file.Save(&trainingState{t.course, t.learner})
}

// load goes on from the checkpoint, if there is one.
func (t *trainer) load(file *store.Checkpoint) error {
	var state trainingState
	if found, err := file.Load(&state); !found {
		return err
	}
	c := state.Course
	if c.Fitted < 0 || c.Fitted > c.Seen || len(c.Recent) != min(c.Seen, memory) || len(c.Starts) == 0 || state.Learner == nil {
		return file.Damaged(errors.New("it does not fit this training"))
	}
	t.course, t.learner = c, state.Learner
	return nil
}
