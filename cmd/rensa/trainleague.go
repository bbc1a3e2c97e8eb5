package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"rensa/internal/arena"
	"rensa/internal/cli"
	"rensa/internal/learn/league"
	"rensa/internal/record"
	"rensa/internal/store"
	"rensa/internal/viewer"
)

type leagueFlags struct {
	arenaFlags
	settings    league.Settings
	generations int
}

func newTrainLeagueCommand() *cobra.Command {
	var f leagueFlags
	cmd := &cobra.Command{
		Use:   "league",
		Short: "Learn the champion's judgement by playing duels",
		Long: `Learn which line to play, from nothing. Each generation is fitted to the games so far, is promoted only if
it wins a sequential test against the best, and the best practises against its past, the other styles and any partners.
The same command resumes after a kill, and more --generations go on from the end.`,
		Example: `  rensa train league --generations 3 --games 100
  rensa train league --partner "./mybot --nodes {nodes}" --listen :4222`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	f.addWorkforce(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "league", "keep the league in this `DIR`, and resume from it")
	flags.IntVar(&f.generations, "generations", league.DefaultGenerations, "candidates to fit and test")
	flags.IntVar(&f.settings.Games, "games", league.DefaultGames, "practice games before the fifth generation and each later one; earlier ones get fewer, and a test at most half")
	flags.IntVar(&f.settings.Nodes, "nodes", league.DefaultNodes, "the champion's search budget for a turn")
	flags.StringArrayVar(&f.settings.Partners, "partner", nil, "one more `BOT` to practise against; {nodes} in a command stands for its budget")
	return cmd
}

// leagueResult is what --json prints.
type leagueResult struct {
	*league.Report
	Judgement string `json:"judgement"`
	Page      string `json:"page"`
}

func (f *leagueFlags) run(cmd *cobra.Command, _ []string) error {
	f.settings.Seed = f.seed
	partners, err := parseBots(cmd, f.settings.Partners)
	if err := cmp.Or(err,
		cli.InRange("generations", f.generations, 1, league.MaxGenerations),
		cli.InRange("games", f.settings.Games, 1, league.MaxGames),
		cli.InRange("nodes", f.settings.Nodes, 1, record.MaxNodes/league.MostNodesFactor),
	); err != nil {
		return err
	}
	job := league.Job{Settings: f.settings, Partners: partners, Generations: f.generations, Dir: f.out, Force: f.force}
	entrants := make([]arena.Entrant, len(partners))
	for i, partner := range partners {
		entrants[i].Bot = partner
	}
	page, err := f.page(cmd, viewer.LeaguePageName, entrants)
	if err != nil {
		return err
	}
	report, err := f.play(cmd, job, page)
	if err != nil {
		return err
	}
	result := leagueResult{report, filepath.Join(f.out, league.JudgementName), page.Path}
	if f.json {
		return cli.PrintJSON(cmd, result)
	}
	result.print(cmd)
	return nil
}

func (f *leagueFlags) play(cmd *cobra.Command, job league.Job, out store.Output) (_ *league.Report, err error) {
	ctx, stop := cli.Interruptible(cmd)
	defer stop()
	bar := cli.NewProgress(cmd, "league", job.Work())
	defer bar.Close()
	var release func()
	if job.Executors, release, err = f.executors(ctx, cmd, bar.Say, job.Matches()...); err != nil {
		return nil, err
	}
	defer release()
	job.OnProgress = func(generation, done int) { bar.Set(done, fmt.Sprint("generation ", generation)) }
	job.OnGeneration = func(report *league.Report) error {
		if last := &report.Generations[len(report.Generations)-1]; last.Number > 0 {
			bar.Say(fmt.Sprintf("%s: %s, %v–%v at the gate", last.Name(), last.Verdict(), last.Gate.Points(), last.Gate.Swapped().Points()))
		}
		page, err := viewer.LeaguePage(report)
		if err != nil {
			return err
		}
		return out.Write(page)
	}
	report, err := league.Run(ctx, job)
	if err != nil && ctx.Err() != nil {
		err = f.interrupted(fmt.Sprintf("generation %d", max(len(report.Generations)-1, 0)))
	}
	return report, err
}

func (r leagueResult) print(cmd *cobra.Command) {
	cli.Printf(cmd, "Generation  Lessons       Gate    Elo\n")
	for _, g := range r.Generations {
		cli.Printf(cmd, "%10d  %7d  %9s  %5v  %s\n", g.Number, g.Lessons, fmt.Sprintf("%v–%v", g.Gate.Points(), g.Gate.Swapped().Points()), g.Elo, g.Verdict())
	}
	cli.Printf(cmd, "\n%d games (%d resumed). The page is %s.\n", r.Games, r.Resumed, r.Page)
	if r.Best == 0 {
		cli.Printf(cmd, "No generation won its test, so there is no judgement yet. Give more --generations, or more --games in another folder.\n")
		return
	}
	cli.Printf(cmd, "The chances that generation %d gave itself in %d games that it had not learned from:\n\n", r.Best, r.Calibration.Games)
	printCalibration(cmd, &r.Calibration)
	cli.Printf(cmd, "\nTo use it, put this in a config:\n\n[champion]\njudgement = %q\n", r.Judgement)
}
