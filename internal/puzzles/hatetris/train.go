package hatetris

import (
	"context"
	"math/rand/v2"

	"rensa/internal/beam"
	"rensa/internal/store"
)

// DefaultSamples is the length of the full training.
const DefaultSamples = 360_000_000

// Training learns a network from its own searches, by fitted value iteration.
// The result is the same on every CPU and thread count, however often it is resumed.
type Training struct {
	Seed       uint64
	Samples    int    // [DefaultSamples] and seed 1 give the embedded network
	Threads    int    // 0 for one a core
	Checkpoint string // "" for none
	Progress   func(samples int)
}

// Run trains a network and hands it to keep, after which the checkpoint is
// removed. If ctx ends first, it saves the checkpoint and returns ctx's error.
func (t Training) Run(ctx context.Context, keep func(*Network) error) error {
	file, err := store.OpenCheckpoint(t.Checkpoint, t.identity())
	if err != nil {
		return err
	}
	defer file.Close()
	run := &trainer{Training: t, learner: newLearner(rand.New(rand.NewPCG(t.Seed, 0))), playing: new(Network)}
	if err := run.load(file); err != nil {
		return err
	}
	for range min(beam.NewPool(t.Threads), lessonsInRound+1) {
		run.actors = append(run.actors, newActor(run.playing))
	}
	for run.Seen < t.Samples {
		stopped := ctx.Err()
		if stopped != nil || file.Due() {
			if err := run.save(file); err != nil {
				return err
			}
		}
		if stopped != nil {
			return stopped
		}
		run.round()
	}
	run.fit()
	run.learner.round(run.playing)
	if err := keep(run.playing); err != nil {
		return err
	}
	return file.Remove()
}

const (
	lessonsInRound = 48
	memory         = 1_000_000 // the most of the latest samples that are drawn from
)

// trainer is one run of a Training.
type trainer struct {
	Training
	course
	learner *learner
	playing *Network // a copy that stays as it is during a round
	actors  []*actor
}

// course is how far a training has come.
type course struct {
	Rounds, Seen int
	Fitted       int      // the samples that had been seen at the last fit
	Recent       []sample // a ring
	Starts       starts
}

func (t *trainer) random(task int) *rand.Rand {
	return rand.New(rand.NewPCG(beam.Mix(t.Seed), beam.Mix(uint64(t.Rounds)<<8|uint64(task))))
}

// round studies wells while it fits the network to the rounds before.
func (t *trainer) round() {
	t.learner.round(t.playing)
	var lessons [lessonsInRound + 1][]sample
	beam.Pool(len(t.actors)).Run(len(lessons), 1, func(worker, task, _ int) bool {
		if task == 0 {
			t.fit()
		} else {
			lessons[task] = t.actors[worker].study(t.Starts.choose(t.playing, t.random(task)))
		}
		return true
	})
	random := t.random(len(lessons))
	for _, lesson := range lessons[1:] {
		t.remember(lesson)
		t.Starts.add(lesson, random)
	}
	t.Rounds++
	if t.Progress != nil {
		t.Progress(min(t.Seen, t.Samples))
	}
}

func (c *course) remember(samples []sample) {
	for _, s := range samples {
		if c.Seen < memory {
			c.Recent = append(c.Recent, s)
		} else {
			c.Recent[c.Seen%memory] = s
		}
		c.Seen++
	}
}

func (t *trainer) draw(random *rand.Rand) *sample {
	fresh := min(t.Seen, max(t.Seen/16, memory/5), memory) // early samples are soon out of date
	return &t.Recent[(t.Seen-1-random.IntN(fresh))%memory]
}

// fit draws as many samples as are new since the last one.
func (t *trainer) fit() {
	// The rate holds for the first quarter, and then falls to nearly nothing.
	const fullRate, energyMemory = 0.032, 10_000_000
	left := int64(max(0, t.Samples-t.Fitted))
	rate := fullRate * float32(min(10_000, 200+13_000*left/int64(t.Samples))) / 10_000
	random := t.random(0)
	var batch [16]sample // fetched together, since none is in the cache
	for range (t.Seen - t.Fitted) / len(batch) {
		for i := range batch {
			batch[i] = *t.draw(random)
		}
		for i := range batch {
			t.learner.fit(&batch[i], rate)
		}
	}
	t.learner.forget(float32(t.Seen-t.Fitted) / energyMemory)
	t.Fitted = t.Seen
}
