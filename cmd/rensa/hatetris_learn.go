package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"rensa/internal/cli"
	"rensa/internal/puzzles/hatetris"
	"rensa/internal/tune"
)

type hatetrisTrain struct {
	learnFlags
	samples    int
	checkpoint string
}

func newHatetrisTrainCommand() *cobra.Command {
	var train hatetrisTrain
	cmd := &cobra.Command{
		Use:   "train --out FILE",
		Short: "Train the learned evaluation; the defaults reproduce the embedded one",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return train.run(cmd) },
	}
	train.add(cmd)
	cmd.Flags().IntVar(&train.samples, "samples", hatetris.DefaultSamples, "wells to search and learn from")
	cmd.Flags().StringVar(&train.checkpoint, "checkpoint", "", "keep the run in this `FILE` until it ends, and resume from it (default: --out plus .checkpoint)")
	return cmd
}

func (t *hatetrisTrain) run(cmd *cobra.Command) error {
	if t.checkpoint == "" && !t.out.IsStream() {
		t.checkpoint = t.out.Path + ".checkpoint"
	}
	if err := cmp.Or(cli.InRange("samples", t.samples, 1, 2_000_000_000), t.check(cmd, t.checkpoint)); err != nil {
		return err
	}
	ctx, stop := cli.Interruptible(cmd)
	defer stop()
	bar := cli.NewProgress(cmd, "train", t.samples)
	training := hatetris.Training{Seed: t.seed, Samples: t.samples, Threads: t.threads, Checkpoint: t.checkpoint}
	training.Progress = func(samples int) { bar.Set(samples, "") }
	var name string
	err := training.Run(ctx, func(network *hatetris.Network) error {
		name = network.String()
		stored, err := network.MarshalBinary()
		if err != nil {
			return err
		}
		return t.out.Write(stored)
	})
	bar.Close()
	if err != nil {
		return explainStop(ctx, err, t.checkpoint)
	}
	if t.json {
		return cli.PrintJSON(cmd, map[string]any{"network": name, "out": t.out.Path})
	}
	cli.Printf(cmd, "wrote %s (%s)\n", t.out.Path, name)
	return nil
}

type hatetrisTune struct {
	learnFlags
	width, trials int
	journal       string
}

func newHatetrisTuneCommand() *cobra.Command {
	var t hatetrisTune
	cmd := &cobra.Command{
		Use:   "tune --out FILE",
		Short: "Tune the article's evaluation, from its published weights",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return t.run(cmd) },
	}
	t.add(cmd)
	flags := cmd.Flags()
	flags.IntVar(&t.width, "width", 100, "of each trial's beam")
	flags.IntVar(&t.trials, "trials", 400, "the most games to play")
	flags.StringVar(&t.journal, "journal", "", "keep every score in this `FILE`, and resume from it")
	return cmd
}

func (t *hatetrisTune) run(cmd *cobra.Command) error {
	err := cmp.Or(cli.InRange("width", t.width, 1, 100_000), cli.InRange("trials", t.trials, 1, puzzleMaxTrials), t.check(cmd, t.journal))
	if err != nil {
		return err
	}
	ctx, stop := cli.Interruptible(cmd)
	defer stop()
	bar := cli.NewProgress(cmd, "tune", t.trials)
	tuned, err := hatetris.TuneArticle(ctx, tune.Search{
		Seed: t.seed, Trials: t.trials, Workers: t.threads, Journal: t.journal,
		Progress: func(p tune.Progress) { bar.Set(p.Trials, "") },
	}, t.width)
	bar.Close()
	if err != nil {
		return explainStop(ctx, err, t.journal)
	}
	text, err := tuned.Weights.TOML()
	if err != nil {
		return err
	}
	if err := t.out.Write(text); err != nil {
		return err
	}
	if t.json {
		return cli.PrintJSON(cmd, tuned)
	}
	cli.Printf(cmd, "%smean lines on %d unseen openings: %.1f published, %.1f tuned\n",
		text, tuned.Openings, tuned.PublishedLines, tuned.TunedLines)
	return nil
}
