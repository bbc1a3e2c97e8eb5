// Package bench holds fixed workloads. They measure a kernel's speed, and
// their checksum is the same on every kernel, CPU and number of threads.
package bench

import (
	"context"
	"time"

	"rensa/ai"
	"rensa/board"
	"rensa/game"
	"rensa/internal/beam"
)

// Result is what one kernel achieved.
type Result struct {
	// Resolutions are probes that start a chain, from setting each up to
	// reading its result, on one thread.
	ResolutionsPerSecond float64
	// Nodes are the fields of the classic opening search: dropped on,
	// resolved, probed and ranked.
	NodesPerSecond float64
	Checksum       uint64
}

// Run measures the workloads with the kernel and threads of options. The seed
// is always the same.
func Run(ctx context.Context, options ai.Options) (Result, error) {
	options = ai.Options{Kernel: options.Kernel, Threads: options.Threads}
	fields, err := Fields(ctx, options)
	if err != nil {
		return Result{}, err
	}
	var result Result
	result.probe(fields, options.Kernel)
	err = result.search(ctx, options)
	return result, err
}

func (r *Result) add(value uint64) { r.Checksum = beam.Mix(r.Checksum + value + 1) }

func solveClassic(ctx context.Context, options ai.Options, problem ai.Problem) (ai.Solution, error) {
	config, err := ai.Defaults("classic")
	if err != nil {
		return ai.Solution{}, err
	}
	solution, err := ai.Solve(ctx, config, options, problem)
	if err == nil {
		err = ctx.Err()
	}
	return solution, err
}

// Fields returns the fields that [Run] probes: the children of every step on
// the way to the chains that a narrow classic search finds.
func Fields(ctx context.Context, options ai.Options) ([]board.Field, error) {
	const sequences, width, fireChain = 12, 100, 3
	var fields []board.Field
	for seed := range uint64(sequences) {
		packs := game.Deal(seed)
		solution, err := solveClassic(ctx, options, ai.Problem{Packs: packs, Width: width})
		if err != nil {
			return nil, err
		}
		var parent board.Field
		for turn, played := range solution.Moves {
			for move := range board.Move(board.Drops) {
				if child := parent; child.Drop(packs[turn], move) < fireChain && !child.ToppedOut() {
					fields = append(fields, child)
				}
			}
			parent.Drop(packs[turn], played)
		}
	}
	return fields, nil
}

// probe drops every digit on every column of the fields.
func (r *Result) probe(fields []board.Field, kernel board.Kernel) {
	const rounds = 20
	batch := board.NewBatch(kernel)
	var probes []board.Probe
	start := time.Now()
	for range rounds {
		batch.Reset()
		for _, field := range fields {
			batch.Add(field)
		}
		probes = batch.ProbeDrops(board.DropProbe{})
	}
	seconds := time.Since(start).Seconds()
	r.ResolutionsPerSecond = float64(rounds*resolutions(fields)) / seconds
	for _, probe := range probes {
		r.add(uint64(probe.Chain))
	}
}

// resolutions counts the probes that start a chain: one for each different
// digit around the top of each column.
func resolutions(fields []board.Field) (count int) {
	for _, field := range fields {
		for x := range board.Width {
			y := field.ColumnHeight(x)
			var seen [board.Garbage + 1]bool
			for i := range 9 {
				if cell := field.At(x-1+i%3, y-1+i/3); cell.IsDigit() && !seen[cell] {
					seen[cell] = true
					count++
				}
			}
		}
	}
	return count
}

func (r *Result) search(ctx context.Context, options ai.Options) error {
	start := time.Now()
	solution, err := solveClassic(ctx, options, ai.Problem{Packs: game.Deal(1)})
	r.NodesPerSecond = float64(solution.Nodes) / time.Since(start).Seconds()
	for _, move := range solution.Moves {
		r.add(uint64(move))
	}
	r.add(uint64(solution.Chain))
	return err
}
