// Package tune searches for the parameters that score highest on a noisy
// objective, by CMA-ES. It knows no game, and resumes after a kill.
package tune

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// Limits of a generation.
const (
	MinPopulation = 4
	MaxPopulation = 256
	MaxSamples    = 1 << 16
)

// Param is one number to search for.
type Param struct {
	Name    string  `json:"name"`
	Start   float64 `json:"start"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Integer bool    `json:"integer,omitempty"`
}

// Trial is one candidate on one sample.
type Trial struct {
	Values []float64 // one for each [Param]; not to be changed
	Sample int       // from 0
	Seed   uint64    // the same for a whole generation's trials of this sample, and never again
}

// Objective scores a trial; higher is better. It is called from several
// goroutines at once, and should return promptly once ctx ends.
type Objective func(ctx context.Context, trial Trial) (float64, error)

// Search describes a search. Only Params, Objective and a limit are required.
type Search struct {
	Params    []Param
	Objective Objective
	Seed      uint64

	// A resumed search keeps the Population and Samples with which it began.
	Population int // candidates in a generation; 0 picks by the number of Params
	Samples    int // trials of each candidate; 0 is 1

	// The limits count earlier runs too, so raising one continues a search.
	Trials int           // only whole generations are run, and at least one
	Time   time.Duration // a generation that it cuts short is left out

	Journal string // file that keeps every score; "" keeps none
	Problem string // all else that scores depend on; another problem's journal is refused

	Workers  int            // trials at once; 0 is one a core
	Progress func(Progress) // called after each trial, never concurrently
}

// Progress is how far a search or a test has come.
type Progress struct {
	Generation int // from 0
	Trials     int
	Elapsed    time.Duration
}

// Generation is one step of a search.
type Generation struct {
	Candidates [][]float64
	Scores     []float64 // each candidate's mean over the samples
	Centre     []float64 // where the search moved to; integers are not yet rounded
}

// Result is the outcome of a search.
type Result struct {
	// Best is the mean of the last few centres. Under noise that beats the
	// candidate with the highest score, which is mostly the luckiest.
	Best        []float64
	Generations []Generation
	Samples     int
	Trials      int // in Generations
	Elapsed     time.Duration
}

// DefaultPopulation is the usual size of a generation for so many parameters.
func DefaultPopulation(params int) int { return 4 + int(3*math.Log(float64(params))) }

// Run searches until a limit is reached or the search has converged. Under a
// limit of Trials, neither Workers nor a kill changes the result.
func (s Search) Run(ctx context.Context) (Result, error) {
	if s.Trials <= 0 && s.Time <= 0 {
		return Result{}, errors.New("a search needs a limit of trials or time")
	}
	run, err := s.open()
	if err != nil {
		return Result{}, err
	}
	defer run.journal.close()
	strategy, err := newStrategy(run.Params, run.Population, run.Seed)
	if err != nil {
		return Result{}, err
	}
	if s.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, s.Time-run.journal.elapsed, errTimeUp)
		defer cancel()
	}

	result, size := Result{Samples: run.Samples}, run.Population*run.Samples
	for !strategy.converged() && (s.Trials <= 0 || result.Trials+size <= max(s.Trials, size)) {
		generation, err := run.generation(ctx, strategy)
		if errors.Is(err, errTimeUp) {
			if err := run.record(record{}); err != nil { // so that a rerun finds the time spent
				return Result{}, err
			}
			break
		}
		if err != nil {
			return Result{}, err
		}
		result.Generations = append(result.Generations, generation)
		result.Trials += size
	}
	result.Best, result.Elapsed = best(s.Params, result.Generations), run.journal.elapsed
	return result, nil
}

// Test scores values on samples that Run never uses: the same ones in every
// test. The journal keeps the scores under name, which stands for the Objective.
func (s Search) Test(ctx context.Context, name string, values []float64, samples int) ([]float64, error) {
	run, err := s.open()
	if err != nil {
		return nil, err
	}
	defer run.journal.close()
	run.untimed = true
	const testStream = 0
	return run.score(ctx, testBatch(name, values), [][]float64{values}, seeds(s.Seed, testStream, samples))
}

var errTimeUp = errors.New("the time is up")

// seeds returns the samples of a stream. Each generation has a stream of its own.
func seeds(seed uint64, stream, count int) []uint64 {
	rng := rand.New(rand.NewPCG(seed, uint64(stream)))
	drawn := make([]uint64, count)
	for i := range drawn {
		drawn[i] = rng.Uint64()
	}
	return drawn
}

func best(params []Param, generations []Generation) []float64 {
	const shareAveraged = 5 // the last fifth
	last := generations[len(generations)-(len(generations)+shareAveraged-1)/shareAveraged:]
	values := make([]float64, len(params))
	for i, param := range params {
		values[i] = param.Start
		if len(last) > 0 {
			sum := 0.0
			for _, generation := range last {
				sum += generation.Centre[i]
			}
			values[i] = param.settle(sum / float64(len(last)))
		}
	}
	return values
}

func (s Search) validate() error {
	switch {
	case len(s.Params) == 0:
		return errors.New("there are no parameters to tune")
	case s.Population != 0 && (s.Population < MinPopulation || s.Population > MaxPopulation):
		return fmt.Errorf("the population is %d: want %d to %d", s.Population, MinPopulation, MaxPopulation)
	case s.Samples < 0 || s.Samples > MaxSamples:
		return fmt.Errorf("there are %d samples a candidate: want 1 to %d", s.Samples, MaxSamples)
	}
	if i := slices.IndexFunc(s.Params, Param.isInvalid); i >= 0 {
		p := s.Params[i]
		return fmt.Errorf("%s starts at %v in the range %v to %v: want a range that holds the start", p.Name, p.Start, p.Low, p.High)
	}
	return nil
}
