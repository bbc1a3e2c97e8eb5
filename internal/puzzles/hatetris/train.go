package hatetris

import (
	"context"
	"math/rand/v2"

	"rensa/internal/beam"
)

// stage is a part of the training. Shares are in thousandths.
type stage struct {
	samples              int
	players, width       int // the actors that play whole games
	drillers, drillWidth int // the actors that start from random shafts
	strata               int32

	discount int64 // what is left of a line that is one piece further away
	// Paid each piece on the tidy cells, as if they were lines. Without it the
	// network settles for quick lines and never builds the tall shafts that pay later.
	interest int64
	trust    int64 // how much of a searched child's correction its parent gets

	firstRate, lastRate int
	// The share of the rate at which values come down. A beam follows the best
	// of the wells that look alike, so the network should lean towards those.
	pessimism int
}

// curriculum goes from narrow beams, which learn fast, to wide ones, whose
// wells are more like those of a solve.
var curriculum = []stage{
	{
		samples: 2_500_000, players: 8, width: 32, drillers: 32, drillWidth: 8, strata: 1,
		discount: 970, interest: 60, trust: 500, firstRate: 200, lastRate: 100, pessimism: 500,
	},
	{
		samples: 8_000_000, players: 12, width: 96, drillers: 24, drillWidth: 16, strata: 1,
		discount: 980, interest: 40, trust: 600, firstRate: 150, lastRate: 80, pessimism: 400,
	},
	{
		samples: 4_000_000, players: 8, width: 160, drillers: 8, drillWidth: 32, strata: maxStrata,
		discount: 970, interest: 45, trust: 800, firstRate: 200, lastRate: 120, pessimism: 200,
	},
	{
		samples: 11_000_000, players: 8, width: 300, drillers: 8, drillWidth: 32, strata: maxStrata,
		discount: 975, interest: 45, trust: 850, firstRate: 200, lastRate: 100, pessimism: 120,
	},
}

// Training learns a network from its own searches, by fitted value iteration.
// The result is the same on every CPU and thread count.
type Training struct {
	Seed     uint64
	Samples  int                            // spread over the curriculum; [DefaultSamples] and seed 1 give the embedded network
	Threads  int                            // 0 for one a core
	Progress func(samples int, games []int) // the samples so far, and the lines of the games that just ended
}

// DefaultSamples is the length of the full training.
func DefaultSamples() (samples int) {
	for _, st := range curriculum {
		samples += st.samples
	}
	return samples
}

// Run trains a network, unless ctx ends first.
func (t Training) Run(ctx context.Context) (*Network, error) {
	l := newLearner(rand.New(rand.NewPCG(t.Seed, 0)))
	seen := 0
	report := func(samples int, games []int) {
		if seen += samples; t.Progress != nil {
			t.Progress(seen, games)
		}
	}
	for i, st := range curriculum {
		if seen >= t.Samples {
			break // a stage ends only with a round, which may be more than was asked for
		}
		st.samples = st.samples * t.Samples / DefaultSamples()
		if err := st.run(ctx, l, rand.New(rand.NewPCG(t.Seed, uint64(i+1))), beam.NewPool(t.Threads), report); err != nil {
			return nil, err
		}
	}
	return l.network, nil
}

// memory is how many of the latest samples are drawn from.
const memory = 200_000

// run alternates between searching with the network and fitting it. It calls
// report after each round, with the new samples and the games that ended.
func (st *stage) run(ctx context.Context, l *learner, random *rand.Rand, pool beam.Pool, report func(samples int, games []int)) error {
	var actors []*actor
	for i := range st.players + st.drillers {
		actors = append(actors, newActor(l.network, st, i >= st.players, random.Uint64()))
	}
	recent := make([]sample, memory)
	for seen := 0; seen < st.samples; {
		if err := ctx.Err(); err != nil {
			return err
		}
		pool.Run(len(actors), 1, func(_, i, _ int) bool {
			actors[i].play()
			return true
		})
		before := seen
		var games []int
		for _, a := range actors {
			for _, s := range a.samples {
				recent[seen%memory] = s
				seen++
			}
			games, a.finished = append(games, a.finished...), nil
		}
		rate := st.firstRate + (st.lastRate-st.firstRate)*before/st.samples
		up, down := float32(rate)/1e3, float32(rate*st.pessimism)/1e6
		for range seen - before {
			l.fit(&recent[random.IntN(min(seen, memory))], up, down)
		}
		report(seen-before, games)
	}
	return nil
}
