package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"rensa/internal/arena"
	"rensa/internal/cli"
	"rensa/internal/viewer"
)

func init() { register(newTournamentCommand) }

type tournamentFlags struct {
	arenaFlags
	gauntlet bool
}

func newTournamentCommand() *cobra.Command {
	var f tournamentFlags
	cmd := &cobra.Command{
		Use:   "tournament A B [C...]",
		Short: "Rank several bots",
		Long: `Play a match between every two bots, and print a crosstable and ratings. They are
also written as a page. With --out, the same command resumes, and a bot that is
added plays only its own games.`,
		Example: `  rensa tournament champion classic counter bomber --games 20 --nodes 3000
  rensa tournament ./mybot classic counter --gauntlet --clock 10s --out league`,
		RunE: f.run,
	}
	f.add(cmd)
	cmd.Flags().BoolVar(&f.gauntlet, "gauntlet", false, "play only the first bot against each of the rest")
	return cmd
}

func (f *tournamentFlags) run(cmd *cobra.Command, bots []string) error {
	terms, err := f.terms(cmd)
	if err != nil {
		return err
	}
	entrants, err := f.entrants(cmd, bots)
	if err != nil {
		return err
	}
	tournament, err := arena.NewTournament(terms, entrants, f.gauntlet)
	if err != nil {
		return err
	}
	out, err := f.page(cmd, viewer.TournamentPageName, entrants)
	if err != nil {
		return err
	}
	report, err := f.play(cmd, tournament, terms.Games*len(tournament.Matches))
	if err != nil {
		return err
	}
	page, err := viewer.TournamentPage(report.Standings)
	if err == nil {
		err = out.Write(page)
	}
	if err == nil {
		report.Page = out.Path
	}
	return errors.Join(f.print(cmd, report), err)
}

func (f *tournamentFlags) play(cmd *cobra.Command, tournament *arena.Tournament, total int) (tournamentReport, error) {
	ctx, stop := cli.Interruptible(cmd)
	defer stop()
	bar := cli.NewProgress(cmd, "tournament", total)
	defer bar.Close()
	executors, release, err := f.executors(ctx, cmd, bar.Say, tournament.Matches...)
	if err != nil {
		return tournamentReport{}, err
	}
	defer release()
	start, games := time.Now(), 0
	standings, err := tournament.Run(ctx, executors, func() {
		games++
		bar.Set(games, fmt.Sprintf("%d games", games))
	})
	if err != nil && ctx.Err() != nil {
		err = f.interrupted(fmt.Sprintf("%d games", games))
	}
	return tournamentReport{Standings: standings, Seconds: time.Since(start).Seconds()}, err
}
