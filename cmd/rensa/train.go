package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"rensa/internal/cli"
	"rensa/internal/learn/builder"
)

func init() { register(newTrainCommand) }

type trainFlags struct {
	engineFlags
	settings builder.Settings
	out      cli.Out
	json     bool
}

func newTrainCommand() *cobra.Command {
	flags := trainFlags{settings: builder.Defaults}
	cmd := &cobra.Command{
		Use:   "train",
		Short: "Learn the champion's value network, or its judgement in a league",
		Long: "Learn the champion's value network from dealt sequences. With no flags it reproduces the built-in weights.\n" +
			"It keeps a checkpoint beside --out, from which the same command resumes after a kill.\n" +
			"That network builds chains. \"rensa train league\" learns which to fire, by playing duels.",
		Args: cobra.NoArgs,
		RunE: flags.run,
	}
	flags.add(cmd)
	flags.out.Add(cmd, "weights.json", "`FILE` to write, for champion.weights in a config")
	cmd.Flags().IntVar(&flags.settings.Rounds, "rounds", flags.settings.Rounds, "rounds of playing and fitting")
	cmd.Flags().IntVar(&flags.settings.Episodes, "episodes", flags.settings.Episodes, "sequences played in each round")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one JSON object")
	cmd.AddCommand(newTrainLeagueCommand(), newTrainChanceCommand())
	return cmd
}

func (f *trainFlags) run(cmd *cobra.Command, _ []string) error {
	result, err := f.train(cmd)
	if err != nil {
		return err
	}
	if f.json {
		return cli.PrintJSON(cmd, map[string]any{"weights": f.out.Path, "rounds": f.settings.Rounds, "resumed": result.Resumed, "loss": result.Loss})
	}
	if result.Resumed > 0 {
		cli.Printf(cmd, "Resumed after round %d.\n", result.Resumed)
	}
	cli.Printf(cmd, "Trained for %d rounds, to a mean squared error of %.3f. To use it, put this in a config:\n\n[champion]\nweights = %q\n",
		f.settings.Rounds, result.Loss, f.out.Path)
	return nil
}

func (f *trainFlags) train(cmd *cobra.Command) (builder.Result, error) {
	options, err := f.options()
	if err := cmp.Or(err,
		cli.InRange("rounds", f.settings.Rounds, 1, builder.MaxRounds),
		cli.InRange("episodes", f.settings.Episodes, 1, builder.MaxEpisodes),
	); err != nil {
		return builder.Result{}, err
	}
	f.settings.Seed = f.seed
	ctx, stop := cli.Interruptible(cmd)
	defer stop()
	bar := cli.NewProgress(cmd, "training", f.settings.Rounds)
	defer bar.Close()
	return builder.Train(ctx, builder.Job{
		Settings: f.settings, Out: f.out.Output, Threads: options.Threads, Kernel: options.Kernel,
		OnRound: func(round int, loss float32) { bar.Set(round, fmt.Sprintf("error %.3f", loss)) },
	})
}
