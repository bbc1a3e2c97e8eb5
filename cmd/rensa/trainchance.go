package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"rensa/internal/cli"
	"rensa/internal/learn/duel"
)

type trainChanceFlags struct {
	engineFlags
	games int
	out   cli.Out
	json  bool
}

func newTrainChanceCommand() *cobra.Command {
	var flags trainChanceFlags
	cmd := &cobra.Command{
		Use:   "chance",
		Short: "Learn the chance of winning that analyze shows",
		Long: "Learn the chance of winning from duels between the built-in players.\n" +
			"It keeps a checkpoint beside --out, from which the same command resumes after a kill.",
		Args: cobra.NoArgs,
		RunE: flags.run,
	}
	flags.add(cmd)
	flags.out.Add(cmd, "chance.json", "`FILE` to write")
	cmd.Flags().IntVar(&flags.games, "games", duel.DefaultGames, "games to play, of which every fifth only tests the result")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one JSON object")
	return cmd
}

func (f *trainChanceFlags) run(cmd *cobra.Command, _ []string) error {
	options, err := f.options()
	if err := cmp.Or(err, cli.InRange("games", f.games, 1, duel.MaxGames), f.out.Prepare(cmd)); err != nil {
		return err
	}
	ctx, stop := cli.Interruptible(cmd)
	defer stop()
	bar := cli.NewProgress(cmd, "training", f.games+1) // the last step is the fit
	result, err := duel.Train(ctx, duel.Job{
		Games: f.games, Seed: f.seed, Out: f.out.Output, Threads: options.Threads, Kernel: options.Kernel,
		OnGames: func(done int) { bar.Set(done, fmt.Sprintf("%d games", done)) },
	})
	bar.Close()
	if err != nil {
		return err
	}
	if f.json {
		return cli.PrintJSON(cmd, map[string]any{"weights": f.out.Path, "games": f.games, "resumed": result.Resumed, "unseen": result.Unseen})
	}
	if result.Resumed > 0 {
		cli.Printf(cmd, "Resumed after game %d.\n", result.Resumed)
	}
	cli.Printf(cmd, "Wrote %s. On %d unseen games its log-loss is %.3f, where a coin's is 0.693.\n\n", f.out.Path, result.Unseen.Games, result.Unseen.LogLoss)
	printCalibration(cmd, &result.Unseen)
	return nil
}

func printCalibration(cmd *cobra.Command, calibration *duel.Calibration) {
	cli.Printf(cmd, "  Chance  Positions    Mean     Won\n")
	for i, tenth := range calibration.Tenths {
		cli.Printf(cmd, "%8s  %9d  %5.1f%%  %5.1f%%\n", fmt.Sprintf("%d-%d%%", 10*i, 10*i+10), tenth.Positions, 100*tenth.Chance, 100*tenth.Won)
	}
}
