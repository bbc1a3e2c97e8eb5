package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"rensa/game"
	"rensa/internal/arena"
	"rensa/internal/cli"
	"rensa/internal/tune"
	"rensa/internal/tune/coach"
	"rensa/internal/viewer"
)

func init() { register(newTuneCommand) }

const (
	tuneDefaultStyle = "classic"
	tuneDefaultTime  = time.Hour
	tuneDefaultNodes = 20_000
	tuneMaxTime      = 365 * 24 * time.Hour
	tuneMaxFinal     = 1_000_000
	// The queue holds back all but the games that workers have room for.
	tuneQueuedJobs = 1 << 14
)

type tuneFlags struct {
	playerFlags
	cluster         clusterFlags
	session         coach.Session
	params, against []string
	objective, bot  string
	json            bool
}

func newTuneCommand() *cobra.Command {
	var f tuneFlags
	cmd := &cobra.Command{
		Use:   "tune [--bot TEMPLATE] [--against BOT...]",
		Short: "Search for a player's best parameters by playing games",
		Long: `Search for the best parameters of a built-in player, or of your own program,
then play the tuned values against the start on unseen sequences. DIR/best.toml
holds them if they win, and DIR/report.html says what to do next. Killed at any
moment, the same command resumes.`,
		Example: `  rensa tune --time 10m
  rensa tune --params all --against classic counter --games 20000 --out run
  rensa tune --bot "python3 bot.py --fire {fire} --greed {greed}" --params fire=3:14@8,greed=0.0:1.0`,
		Args: func(cmd *cobra.Command, bots []string) error {
			if len(bots) > 0 && !cmd.Flags().Changed("against") {
				return fmt.Errorf("unexpected %q: bots follow --against, and commas separate the keys of --params", bots[0])
			}
			return nil
		},
		RunE: f.run,
	}
	f.add(cmd)
	f.cluster.add(cmd)
	flags, session := cmd.Flags(), &f.session
	flags.Lookup("threads").Usage = "threads of each built-in player (default 1)"
	flags.Lookup("style").Usage = "player to start from (default: the config's, or " + tuneDefaultStyle + ")"
	flags.StringVar(&f.bot, "bot", "", "tune a program: a `COMMAND` with {NAME} where each number goes")
	cmd.MarkFlagsMutuallyExclusive("bot", "style")
	cmd.MarkFlagsMutuallyExclusive("bot", "config")
	flags.StringSliceVar(&f.params, "params", nil,
		"what to tune: all, or a list of tables and `KEYS`, each KEY or KEY=LOW:HIGH[@START] (default: scale, or the champion's or bomber's table)")
	flags.StringArrayVar(&f.against, "against", nil, "one or more opponents, each a `BOT` as for match (default: the candidates play each other)")
	flags.StringVar(&f.objective, "objective", string(coach.Games), "score of a candidate: games, or strike for its first strike alone")
	flags.IntVar(&session.Games, "games", 0, "the most games that the search plays")
	flags.DurationVar(&session.Time, "time", 0, "time for the search and the final match (default 1h, without --games)")
	flags.StringVar(&session.Dir, "out", "tuning", "`DIR` for the journal, best.toml and report.html")
	flags.IntVar(&session.Limits.Nodes, "nodes", tuneDefaultNodes, "built-in players' search budget for a turn; 0, or --clock alone, plays by the clock")
	flags.DurationVar(&session.Limits.Clock, "clock", game.DefaultClock, "time for a game, of each bot that plays by the clock")
	flags.DurationVar(&session.Limits.Turn, "turn-limit", 0, "the longest that a turn may take (default: no limit but the clock)")
	flags.IntVar(&session.Population, "population", 0, "candidates in play at once (default: about 64, by the size of the search)")
	flags.IntVar(&session.Sequences, "sequences", 0, "games of each candidate (default 1)")
	flags.IntVar(&session.FinalGames, "final-games", 0, "the most games of the final match (default: 2000 or more, within --time)")
	flags.IntVar(&session.Jobs, "jobs", 0, "games to play here at once; 0 leaves all to workers (default: as many as the cores hold)")
	cli.AddForce(cmd, &session.Force)
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	return cmd
}

func (f *tuneFlags) run(cmd *cobra.Command, moreBots []string) error {
	session, local, err := f.prepare(cmd, moreBots)
	if err != nil {
		return err
	}
	ctx, stop := cli.Interruptible(cmd)
	defer stop()
	display := newTuneDisplay(cmd)
	defer display.Close()
	if warning := session.Crowding(local); warning != "" {
		display.Say(warning)
	}
	session.Progress, session.Page = display.show, viewer.Tuning
	session.Play, session.Jobs = local.Play, local.Jobs
	if f.cluster.hasWorkers() {
		coordinator, err := f.cluster.coordinate(ctx, display.Say, session.Bots(), session.Limits, local)
		if err != nil {
			return err
		}
		defer coordinator.Close()
		session.Play, session.Jobs = coordinator.Play, tuneQueuedJobs
	}
	outcome, err := session.Run(ctx)
	display.Close()
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted; the same command resumes")
	} else if err != nil {
		return err
	}
	return reportTuning(cmd, outcome, f.json)
}

// prepare returns the session that the flags describe, and this machine's share of it.
func (f *tuneFlags) prepare(cmd *cobra.Command, moreBots []string) (session coach.Session, local arena.Local, err error) {
	session, given := f.session, cmd.Flags().Changed
	session.Seed, session.Objective = f.seed, coach.Objective(strings.ToLower(f.objective))
	if !given("games") && !given("time") {
		session.Time = tuneDefaultTime
	}
	if given("clock") && !given("nodes") {
		session.Limits.Nodes = 0
	}
	if err := checkTuneFlags(session, given); err != nil {
		return session, local, err
	}
	options, err := f.options()
	if err != nil {
		return session, local, err
	}
	if session.Subject, err = f.subject(given); err != nil {
		return session, local, err
	}
	session.Inputs = []string{f.configFile}
	if session.Against, err = parseBots(f.cmd, slices.Concat(f.against, moreBots)); err != nil {
		return session, local, err
	}
	local = arena.Local{Referee: arena.Referee{Threads: options.Threads, Kernel: options.Kernel}, Jobs: session.Jobs}
	local.Secret = clusterToken(f.cluster.network.Token)
	if !given("jobs") {
		local.Jobs = session.JobsThatFit(local.Referee)
	}
	return session, local, f.cluster.checkJobs(local.Jobs)
}

func (f *tuneFlags) subject(given func(flag string) bool) (coach.Subject, error) {
	if given("bot") {
		template, err := arena.ParseBot(f.bot)
		if err != nil {
			return coach.Subject{}, fmt.Errorf("--bot: %w", err)
		}
		return coach.ProgramSubject(template, f.params)
	}
	if f.style == "" && f.configFile == "" {
		f.style = tuneDefaultStyle
	}
	start, err := f.config()
	if err != nil {
		return coach.Subject{}, err
	}
	return coach.StyleSubject(start, f.params)
}

func checkTuneFlags(session coach.Session, given func(flag string) bool) error {
	for flag, err := range map[string]error{
		"games":       cli.InRange("games", session.Games, tune.MinPopulation, arena.MaxGames),
		"time":        cli.InRange("time", session.Time, time.Millisecond, tuneMaxTime),
		"population":  cli.InRange("population", session.Population, tune.MinPopulation, tune.MaxPopulation),
		"sequences":   cli.InRange("sequences", session.Sequences, 1, tune.MaxSamples),
		"final-games": cli.InRange("final-games", session.FinalGames, 1, tuneMaxFinal),
	} {
		if given(flag) && err != nil {
			return err
		}
	}
	switch {
	case session.Objective != coach.Games && session.Objective != coach.Strike:
		return fmt.Errorf("--objective is %q: want %s or %s", session.Objective, coach.Games, coach.Strike)
	case session.Objective == coach.Strike && given("against"):
		return errors.New("--objective strike plays alone, so it takes no --against")
	case session.Objective == coach.Strike && given("bot"):
		return errors.New("--objective strike is for built-in players, so it takes no --bot")
	case session.Dir == "":
		return errors.New("--out is empty: want a folder")
	}
	return session.Limits.Validate()
}
