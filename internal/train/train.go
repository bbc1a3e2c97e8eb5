// Package train learns the champion's value network by fitted value iteration:
// in each round the network plays, and is then fitted to what it saw one pack
// further on. The result depends only on the settings.
package train

import (
	"context"
	"math/rand/v2"
	"slices"

	"rensa/board"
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
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
	Round    int      `json:"round"` // rounds done
	Loss     float32  `json:"loss"`  // mean squared error of the last, in links
	Model    *model   `json:"model"`
}

// Network returns the network as trained so far.
func (r *Run) Network() *network.Network {
	if r.Model == nil {
		return network.New(network.Weights{Version: network.Version}) // the erase probe alone
	}
	return r.Model.network()
}

// Step does the next round, or nothing if ctx ends first.
func (r *Run) Step(ctx context.Context, pool beam.Pool, kernel board.Kernel) error {
	seed := beam.Mix(beam.Mix(r.Settings.Seed) + uint64(r.Round))
	samples := r.play(ctx, seed, pool, kernel)
	if err := ctx.Err(); err != nil {
		return err
	}
	rng := rand.New(rand.NewPCG(seed, 2))
	rng.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	if r.Model == nil {
		r.Model = newModel(rng, samples)
	}
	r.fit(samples, pool)
	r.Round++
	return nil
}

func (r *Run) play(ctx context.Context, seed uint64, pool beam.Pool, kernel board.Kernel) []sample {
	current := r.Network()
	players := make([]player, pool)
	for i := range players {
		players[i] = player{network: current, parents: board.NewBatch(kernel), children: board.NewBatch(kernel)}
	}
	episodes := make([][]sample, r.Settings.Episodes)
	pool.Run(len(episodes), 1, func(worker, episode, _ int) bool {
		episodes[episode] = players[worker].episode(beam.Mix(seed + uint64(episode)))
		return ctx.Err() == nil
	})
	return slices.Concat(episodes...)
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
