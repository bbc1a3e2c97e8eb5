package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"rensa/internal/analysis"
	"rensa/internal/cli"
	"rensa/internal/record"
	"rensa/internal/store"
	"rensa/internal/viewer"
)

func init() { register(newAnalyzeCommand) }

type analyzeFlags struct {
	engineFlags
	game        gameFlag
	turn, nodes int
	time        time.Duration
	out         cli.Out
	json        bool
}

func newAnalyzeCommand() *cobra.Command {
	var flags analyzeFlags
	cmd := &cobra.Command{
		Use:     "analyze FILE",
		Aliases: []string{"analyse"},
		Short:   "Find where a game was lost, and the better moves",
		Long: `Give, turn by turn, the chance of winning, each side's best move with its line, and
what the move that was played cost. Mark the mistakes, and name the turn that decided.

FILE is a match's folder, a journal, a transcript or a position; "-" is standard input.
Of several games, without --game or --turn, it sums up how each bot loses.`,
		Example: "  rensa analyze match\n  rensa analyze match --game 3 --out game.html\n  rensa analyze position.txt --time 5s",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := flags.budget(cmd)
			if err != nil {
				return err
			}
			return readRecord(cmd, args[0], func(file *record.File) error { return flags.run(cmd, file, options) })
		},
	}
	flags.add(cmd)
	flags.game.add(cmd)
	cmd.Flag("game").Usage = "the game's number in a journal or transcript (default: all, or with --turn the first)"
	cmd.Flags().IntVar(&flags.turn, "turn", 0, "the one turn to analyse (default: all)")
	cmd.Flags().DurationVar(&flags.time, "time", 0, fmt.Sprintf("time for each turn (default %v, or for a whole match the least search)", analysis.DefaultTime))
	cmd.Flags().IntVar(&flags.nodes, "nodes", 0,
		fmt.Sprintf("fields to search for each turn in place of --time, which repeats exactly; the least search is %d", analysis.LeastNodes))
	flags.out.Add(cmd, "", "write the replay page, with the analysis, to `FILE`")
	flags.out.Replaceable = store.IsPage
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one JSON object")
	return cmd
}

func (f *analyzeFlags) budget(cmd *cobra.Command) (analysis.Options, error) {
	options, err := f.analysisOptions(f.nodes)
	options.Time = f.time
	switch timed, counted := cmd.Flags().Changed("time"), cmd.Flags().Changed("nodes"); {
	case timed && counted:
		err = errors.New("--time and --nodes are both budgets for a turn: give one")
	case timed:
		err = cmp.Or(err, cli.InRange("time", f.time, time.Millisecond, time.Hour))
	case counted:
		err = cmp.Or(err, cli.InRange("nodes", f.nodes, 1, analysis.MostNodes))
	}
	return options, err
}

func (f *analyzeFlags) run(cmd *cobra.Command, file *record.File, options analysis.Options) error {
	if cmd.Flags().Changed("out") {
		if err := preparePage(cmd, &f.out, f.json, file); err != nil {
			return err
		}
	}
	if cmd.Flags().Changed("game") || cmd.Flags().Changed("turn") {
		played, err := f.game.find(cmd, file)
		if err != nil {
			return err
		}
		return f.analyzeGame(cmd, file, played, options)
	}
	games, more, err := file.Games()
	switch {
	case err != nil:
		return err
	case len(games) == 1:
		return f.analyzeGame(cmd, file, games[0], options)
	case more:
		fmt.Fprintf(cmd.ErrOrStderr(), "Only the first %d games are analysed.\n", len(games))
	}
	return f.analyzeMatch(cmd, file, games, options)
}

func (f *analyzeFlags) analyzeGame(cmd *cobra.Command, file *record.File, played record.Game, options analysis.Options) error {
	if _, err := chosenTurn(cmd, file, played, f.turn); err != nil {
		return err
	}
	ctx, stop := cli.Interruptible(cmd)
	defer stop()
	var report analysis.Report
	var err error
	if cmd.Flags().Changed("turn") {
		report, err = analysis.OneTurn(ctx, played, f.turn, options)
	} else {
		bar := cli.NewProgress(cmd, "analysing", len(played.States))
		report, err = analysis.Game(ctx, played, options, func(done, total int) { bar.Set(done, fmt.Sprintf("%d of %d turns", done, total)) })
		bar.Close()
	}
	if err != nil {
		return analysisError(file, played, err)
	}
	return f.deliver(cmd, report, describeAnalysis(played, report), func() ([]byte, error) {
		return viewer.AnalysisPage(played, filepath.Base(file.Name), report)
	})
}

// analyzeMatch sums up the games that it has done, even if it is stopped.
func (f *analyzeFlags) analyzeMatch(cmd *cobra.Command, file *record.File, games []record.Game, options analysis.Options) error {
	if options.Nodes == 0 && options.Time == 0 {
		options.Nodes = analysis.LeastNodes
	}
	ctx, stop := cli.Interruptible(cmd)
	defer stop()
	const steps = 100
	bar := cli.NewProgress(cmd, "analysing", steps*len(games))
	var match matchAnalysis
	var failure error
	for i, played := range games {
		report, err := analysis.Game(ctx, played, options, func(done, total int) {
			bar.Set(steps*i+steps*done/total, fmt.Sprintf("game %d of %d", i+1, len(games)))
		})
		if err != nil {
			failure = analysisError(file, played, err)
			break
		}
		match.Games = append(match.Games, report)
	}
	bar.Close()
	if len(match.Games) == 0 {
		return failure
	}
	match.Bots = analysis.Summarise(match.Games)
	return cmp.Or(f.deliver(cmd, match, match.describe(len(games)), func() ([]byte, error) {
		return viewer.AnalysedMatchPage(record.FirstHundred(games), filepath.Base(file.Name), match.Games)
	}), failure)
}

func analysisError(file *record.File, played record.Game, err error) error {
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("stopped in game %d", played.Number)
	}
	return fmt.Errorf("game %d of %s: %w", played.Number, file.Name, err)
}

// deliver prints the result before it writes the page, so that a failed write loses only that.
func (f *analyzeFlags) deliver(cmd *cobra.Command, object any, text string, render func() ([]byte, error)) error {
	switch {
	case f.json:
		if err := cli.PrintJSON(cmd, object); err != nil {
			return err
		}
	case f.out.Path != "-":
		cli.Printf(cmd, "%s", text)
	}
	if f.out.Path == "" {
		return nil
	}
	page, err := render()
	if err != nil {
		return err
	}
	return writePage(cmd, &f.out, f.json, page)
}
