package tune

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"
)

// run is a search with its journal open.
type run struct {
	Search
	untimed bool      // a test does not spend the search's time
	began   time.Time // as if every earlier run had led straight into this one

	mutex    sync.Mutex
	journal  *journal
	progress Progress
}

func (s Search) open() (*run, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	journal, err := openJournal(s.Journal, header{
		Version: journalVersion, Problem: s.Problem, Params: s.Params, Seed: s.Seed,
		Population: cmp.Or(s.Population, DefaultPopulation(len(s.Params))), Samples: max(s.Samples, 1),
	})
	if err != nil {
		return nil, err
	}
	s.Population, s.Samples = journal.header.Population, journal.header.Samples
	return &run{Search: s, journal: journal, began: time.Now().Add(-journal.elapsed)}, nil
}

// generation takes one step. Resuming replays the steps from the journal, with
// the points that were scored then: another CPU may round the draws otherwise.
func (r *run) generation(ctx context.Context, strategy strategy) (Generation, error) {
	r.progress.Generation = strategy.Generation()
	number := strategy.Generation() + 1
	batch := fmt.Sprint("generation ", number)
	points, err := strategy.ask()
	if err != nil {
		return Generation{}, err
	}
	if saved := r.journal.points[batch]; saved != nil {
		points = saved
	} else if err := r.record(record{Batch: batch, Points: points}); err != nil {
		return Generation{}, err
	}

	var generation Generation
	for _, point := range points {
		generation.Candidates = append(generation.Candidates, candidateAt(r.Params, point))
	}
	scores, err := r.score(ctx, batch, generation.Candidates, seeds(r.Seed, number, r.Samples))
	if err != nil {
		return Generation{}, err
	}
	for i := range points {
		generation.Scores = append(generation.Scores, stat.Mean(scores[i*r.Samples:(i+1)*r.Samples], nil))
	}
	centre, err := strategy.tell(points, generation.Scores)
	if err != nil {
		return Generation{}, err
	}
	generation.Centre = valuesAt(r.Params, centre)
	return generation, nil
}

func testBatch(name string, values []float64) string {
	digest := sha256.Sum256(fmt.Append(nil, values))
	return fmt.Sprintf("test %s %x", name, digest[:8])
}

// score returns the scores of every candidate in turn on every seed, and runs
// the trials that the journal lacks.
func (r *run) score(ctx context.Context, batch string, candidates [][]float64, seeds []uint64) ([]float64, error) {
	scores := make([]float64, len(candidates)*len(seeds))
	var missing []int
	for i := range scores {
		var done bool
		if scores[i], done = r.journal.scores[trialID{batch, i}]; !done {
			missing = append(missing, i)
		}
	}
	r.progress.Trials += len(scores) - len(missing)

	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(r.Workers, runtime.GOMAXPROCS(0)))
	for _, i := range missing {
		group.Go(func() (err error) {
			if groupCtx.Err() != nil {
				return groupCtx.Err()
			}
			sample := i % len(seeds)
			scores[i], err = r.Objective(groupCtx, Trial{candidates[i/len(seeds)], sample, seeds[sample]})
			// An objective that was interrupted may have scored half a trial.
			if err = cmp.Or(err, groupCtx.Err()); err != nil {
				return err
			}
			return r.finish(trialID{batch, i}, scores[i])
		})
	}
	if err := group.Wait(); err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return scores, nil
}

func (r *run) finish(id trialID, score float64) error {
	if math.IsNaN(score) || math.IsInf(score, 0) {
		return fmt.Errorf("%s: a trial scored %v", id.batch, score)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err := r.record(record{Batch: id.batch, Trial: id.index, Score: &score}); err != nil {
		return err
	}
	r.progress.Trials++
	r.progress.Elapsed = r.journal.elapsed
	if r.Progress != nil {
		r.Progress(r.progress)
	}
	return nil
}

func (r *run) record(line record) error {
	if !r.untimed && (r.Time <= 0 || r.journal.elapsed < r.Time) {
		line.Elapsed = time.Since(r.began)
	}
	return r.journal.append(line)
}
