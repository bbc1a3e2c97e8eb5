package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"rensa/ai"
	"rensa/internal/arena"
	"rensa/internal/cli"
	"rensa/internal/record"
	"rensa/internal/store"
	"rensa/internal/viewer"
)

func init() { register(newMatchCommand) }

const (
	matchDemoGames  = 4
	matchDemoNodes  = 50_000
	matchDemoReplay = "rensa-replay.html"
)

type matchFlags struct{ arenaFlags }

func newMatchCommand() *cobra.Command {
	var f matchFlags
	cmd := &cobra.Command{
		Use:   "match [A B]",
		Short: "Referee games between two bots",
		Long: `Referee games between two bots. A bot is a style's name, a .toml config, or the
command line of a program that speaks the official protocol. With no bots, two
built-in players play a short match, and a replay is written.`,
		Example: `  rensa match classic counter --games 100 --nodes 20000
  rensa match champion champion --games 100 --nodes 2000,1000
  rensa match mine.toml "java -jar entry.jar" --out results`,
		Args: func(_ *cobra.Command, bots []string) error {
			if len(bots) != 0 && len(bots) != 2 {
				return fmt.Errorf("want two bots or none, got %d: put a command line in quotes", len(bots))
			}
			return nil
		},
		RunE: f.run,
	}
	f.add(cmd)
	return cmd
}

func (f *matchFlags) run(cmd *cobra.Command, bots []string) error {
	isDemo := len(bots) == 0
	if isDemo {
		bots = f.demo(cmd)
	}
	terms, err := f.terms(cmd)
	if err != nil {
		return err
	}
	sides, err := f.entrants(cmd, bots)
	if err != nil {
		return err
	}
	var replay store.Output
	if isDemo {
		if replay, err = f.page(cmd, matchDemoReplay, sides); err != nil {
			return err
		}
	}
	report, first, err := f.play(cmd, terms.Between(sides[0], sides[1]))
	if err != nil {
		return err
	}
	if isDemo {
		if err = writeMatchReplay(first, replay); err == nil {
			report.Replay = replay.Path
		}
	}
	return errors.Join(f.print(cmd, report), err)
}

// play also returns the first games, for a page.
func (f *matchFlags) play(cmd *cobra.Command, match *arena.Match) (_ matchReport, first record.Opening, _ error) {
	ctx, stop := cli.Interruptible(cmd)
	defer stop()
	bar := cli.NewProgress(cmd, "match", match.Games)
	defer bar.Close()
	executors, release, err := f.executors(ctx, cmd, bar.Say, match)
	if err != nil {
		return matchReport{}, first, err
	}
	defer release()
	match.Executors = executors
	match.OnGame = func(played record.Record, so arena.Summary) {
		first.Add(played)
		bar.Set(so.Games(), matchProgressNote(so))
	}
	start := time.Now()
	summary, err := match.Run(ctx)
	if err != nil && ctx.Err() != nil {
		err = f.interrupted(fmt.Sprintf("%d games (%s)", summary.Games(), matchProgressNote(summary)))
	}
	return matchReport{Result: match.Result(summary), Seconds: time.Since(start).Seconds()}, first, err
}

// demo picks two players, and keeps their match short unless flags say otherwise.
func (f *matchFlags) demo(cmd *cobra.Command) (bots []string) {
	given := cmd.Flags().Changed
	if !given("games") {
		f.games = matchDemoGames
	}
	if !given("nodes") && !given("clock") {
		f.nodes.values = []int{matchDemoNodes}
	}
	return []string{ai.DefaultStyle, "classic"}
}

func writeMatchReplay(first record.Opening, to store.Output) error {
	games, err := first.Selection()
	if err != nil {
		return err
	}
	page, err := viewer.MatchPage(games, "match")
	if err != nil {
		return err
	}
	return to.Write(page)
}
