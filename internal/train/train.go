// Package train learns the champion's value network by fitted value iteration:
// in each round the network plays, and is then fitted to what it saw one pack
// further on. In the last rounds a policy also learns which drops that network's
// beam keeps. The result depends only on the settings.
package train

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"

	"rensa/board"
	"rensa/eval"
	"rensa/internal/beam"
	"rensa/internal/network"
)

// Settings are what the weights depend on.
type Settings struct {
	Seed     uint64  `json:"seed"`
	Rounds   int     `json:"rounds"`
	Episodes int     `json:"episodes"` // in each round
	Optimism float32 `json:"optimism"` // how much worse too low a value is than too high a one
}

// Defaults made the built-in weights.
var Defaults = Settings{Seed: 1, Rounds: 100, Episodes: 24, Optimism: 4}

// Run is a training run, and as JSON its checkpoint.
type Run struct {
	Version  int          `json:"version"`
	Settings Settings     `json:"settings"`
	Round    int          `json:"round"` // rounds done
	Loss     float32      `json:"loss"`  // mean squared error of the last, in links
	Model    *model       `json:"model"`
	Policy   *policyModel `json:"policy,omitempty"`
}

// Network returns the network as trained so far.
func (r *Run) Network() *network.Network {
	if r.Model == nil {
		return network.New(network.Weights{Version: network.Version}) // the erase probe alone
	}
	weights := r.Model.rounded()
	if r.Policy != nil {
		weights.Policies = r.Policy.policies()
	}
	return network.New(weights)
}

// Step does the next round, or nothing if ctx ends first.
func (r *Run) Step(ctx context.Context, pool beam.Pool, kernel board.Kernel) error {
	seed := beam.Mix(beam.Mix(r.Settings.Seed) + uint64(r.Round))
	samples := r.play(ctx, seed, pool, kernel)
	lessons, err := r.demonstrate(ctx, ^seed, pool, kernel)
	if err != nil {
		return err
	}
	rng := rand.New(rand.NewPCG(seed, 2))
	rng.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	if r.Model == nil {
		r.Model = newModel(rng, samples)
	}
	r.fit(samples, pool)
	rng.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
	r.teach(lessons, kernel)
	r.Round++
	return nil
}

// gather joins what some episodes yield, in their order. Each thread gets a collector of its own.
func gather[T any](ctx context.Context, seed uint64, episodes int, pool beam.Pool, newCollector func() func(seed uint64) []T) []T {
	collectors := make([]func(uint64) []T, pool)
	for i := range collectors {
		collectors[i] = newCollector()
	}
	yields := make([][]T, episodes)
	pool.Run(episodes, 1, func(worker, episode, _ int) bool {
		yields[episode] = collectors[worker](beam.Mix(seed + uint64(episode)))
		return ctx.Err() == nil
	})
	return slices.Concat(yields...)
}

func (r *Run) play(ctx context.Context, seed uint64, pool beam.Pool, kernel board.Kernel) []sample {
	current := r.Network()
	return gather(ctx, seed, r.Settings.Episodes, pool, func() func(uint64) []sample {
		return (&sampler{episode: newEpisode(kernel), network: current}).collect
	})
}

// demonstrate returns a round's lessons for the policy, or why ctx ended. There
// are none until the last third of the rounds, when the values have nearly settled.
func (r *Run) demonstrate(ctx context.Context, seed uint64, pool beam.Pool, kernel board.Kernel) ([]lesson, error) {
	if r.Round < 2*r.Settings.Rounds/3 {
		return nil, ctx.Err()
	}
	var weights eval.Weights
	text, err := json.Marshal(r.Network())
	if err == nil {
		err = json.Unmarshal(text, &weights)
	}
	if err != nil {
		return nil, err
	}
	evaluator := eval.NewLearned(weights, eval.DefaultLearnedParams())
	return gather(ctx, seed, (r.Settings.Episodes+1)/2, pool, func() func(uint64) []lesson {
		return (&tutor{episode: newEpisode(kernel), evaluator: evaluator}).collect
	}), ctx.Err()
}

func (r *Run) teach(lessons []lesson, kernel board.Kernel) {
	const rate = 0.05
	batch := board.NewBatch(kernel)
	for i := range lessons {
		if r.Policy == nil {
			r.Policy = new(policyModel)
		}
		r.Policy.learn(&lessons[i], batch, rate)
	}
}

func (r *Run) fit(samples []sample, pool beam.Pool) {
	// A batch is cut into the same shards on any threads, since sums of floats depend on their order.
	const batchSize, shards, firstRate = 256, 2, 0.004
	left := float32(r.Settings.Rounds-r.Round) / float32(r.Settings.Rounds)
	rate := firstRate * max(left*left, 0.01)
	var loss float32
	for batch := range slices.Chunk(samples, batchSize) {
		var gradients [shards]parameters
		var losses [shards]float32
		pool.Run(shards, 1, func(_, shard, _ int) bool {
			for i := shard; i < len(batch); i += shards {
				losses[shard] += r.Model.accumulate(&gradients[shard], &batch[i], r.Settings.Optimism)
			}
			return true
		})
		for row := range gradients[0] {
			addScaled(&gradients[0][row], &gradients[1][row], 1)
		}
		loss += losses[0] + losses[1]
		r.Model.step(&gradients[0], rate)
	}
	r.Loss = loss / float32(len(samples))
}
