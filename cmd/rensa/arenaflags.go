package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"rensa/game"
	"rensa/internal/arena"
	"rensa/internal/cli"
	"rensa/internal/record"
	"rensa/internal/store"
)

const (
	defaultGames = 10
	sprtGames    = 100_000
)

// arenaFlags are what match and tournament share.
type arenaFlags struct {
	engineFlags
	cluster          clusterFlags
	limits           record.Limits // but for the clock and the nodes
	clocks           perBot[time.Duration]
	nodes            perBot[int]
	games, jobs      int
	packs, out, sprt string
	json, force      bool
}

// addWorkforce declares the flags that say who plays the games, and how the result is given.
func (f *arenaFlags) addWorkforce(cmd *cobra.Command) {
	f.engineFlags.add(cmd)
	f.cluster.add(cmd)
	flags := cmd.Flags()
	flags.Lookup("threads").Usage = "threads of each built-in player (default 1)"
	flags.IntVar(&f.jobs, "jobs", 0, "games to play here at once; 0 leaves all to workers (default: as many as the cores hold)")
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	cli.AddForce(cmd, &f.force)
}

func (f *arenaFlags) add(cmd *cobra.Command) {
	f.addWorkforce(cmd)
	f.clocks = perBot[time.Duration]{values: []time.Duration{game.DefaultClock}, kind: "duration", parse: time.ParseDuration}
	f.nodes = perBot[int]{values: []int{0}, kind: "int", parse: func(text string) (int, error) {
		nodes, err := strconv.ParseInt(text, 0, 0)
		return int(nodes), err
	}}
	flags := cmd.Flags()
	flags.IntVar(&f.games, "games", defaultGames, "games for each pair of bots; with --sprt, the most to play")
	flags.Var(&f.clocks, "clock", "a bot's time for a game; 10s,5s gives each its own")
	flags.DurationVar(&f.limits.Turn, "turn-limit", 0, "the longest that a turn may take (default: no limit but the clock)")
	flags.Var(&f.nodes, "nodes", "a built-in player's search budget for a turn, in place of the clock; 2000,1000 gives each its own")
	flags.BoolVar(&f.limits.InTurn, "in-turn", false, "have the bots think one after the other, so that a game takes one core")
	flags.StringVar(&f.packs, "packs", "", "packs `FILE` with a line for each game (default: dealt from the seed)")
	flags.StringVar(&f.out, "out", "", "keep the games in this `DIR`, and resume from it")
	flags.StringVar(&f.sprt, "sprt", "", "stop a pair once a sequential test decides between `ELO0,ELO1`")
}

// perBot is a flag with one value for all the bots, or one for each.
type perBot[T any] struct {
	values []T
	kind   string
	parse  func(string) (T, error)
}

func (p *perBot[T]) Type() string { return p.kind }

func (p *perBot[T]) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(p.values), "[]"), " ", ",")
}

func (p *perBot[T]) Set(text string) error {
	p.values = nil
	for part := range strings.SplitSeq(text, ",") {
		// 20,000 is no pair of 20 and 0.
		if len(part) > 1 && part[0] == '0' && strings.Trim(part, "0123456789") == "" {
			return fmt.Errorf("%q begins with a 0: a comma separates the bots' values, not thousands", part)
		}
		value, err := p.parse(strings.TrimSpace(part))
		if err != nil {
			return err
		}
		p.values = append(p.values, value)
	}
	return nil
}

func (p *perBot[T]) of(bot int) T { return p.values[bot%len(p.values)] }

// entrants reads the bots, and gives each its budget.
func (f *arenaFlags) entrants(cmd *cobra.Command, texts []string) ([]arena.Entrant, error) {
	for flag, count := range map[string]int{"clock": len(f.clocks.values), "nodes": len(f.nodes.values)} {
		if count != 1 && count != len(texts) {
			return nil, fmt.Errorf("--%s has %d values: want one, or one for each of the %d bots", flag, count, len(texts))
		}
	}
	bots, err := parseBots(cmd, texts)
	entrants := make([]arena.Entrant, len(bots))
	for i, bot := range bots {
		entrants[i] = arena.Entrant{Bot: bot, Budget: record.Budget{Clock: f.clocks.of(i), Nodes: f.nodes.of(i)}}
		if err := entrants[i].Budget.Validate(); err != nil {
			return nil, err
		}
	}
	return entrants, err
}

// terms is a match without its bots and their budgets.
func (f *arenaFlags) terms(cmd *cobra.Command) (terms arena.Match, err error) {
	terms = arena.Match{Games: f.games, Seed: f.seed, Limits: f.limits, Dir: f.out}
	if cmd.Flags().Changed("sprt") {
		test, err := arena.ParseSPRT(f.sprt)
		if err != nil {
			return terms, fmt.Errorf("--sprt %w", err)
		}
		terms.SPRT = &test
		if !cmd.Flags().Changed("games") {
			terms.Games = sprtGames
		}
	}
	if err := cli.InRange("games", terms.Games, 1, arena.MaxGames); err != nil || f.packs == "" {
		return terms, err
	}
	terms.Sequences, err = record.LoadPacks(f.packs)
	return terms, err
}

// page is a page of that name in the folder of the games, or else the current one.
func (f *arenaFlags) page(cmd *cobra.Command, name string, entrants []arena.Entrant) (store.Output, error) {
	page := store.Output{
		Path: filepath.Join(f.out, name), Inputs: []string{f.packs}, Stdin: cmd.InOrStdin(), Force: f.force, Replaceable: store.IsPage,
	}
	for _, entrant := range entrants {
		page.Inputs = append(page.Inputs, entrant.Bot.Inputs()...)
	}
	if err := os.MkdirAll(filepath.Dir(page.Path), 0o777); err != nil {
		return page, err
	}
	return page, page.Check()
}

// executors say who plays the matches: this machine, and any workers. Call release afterwards.
func (f *arenaFlags) executors(ctx context.Context, cmd *cobra.Command, say func(string), matches ...*arena.Match) (_ []arena.Executor, release func(), _ error) {
	options, err := f.options()
	if err != nil {
		return nil, nil, err
	}
	referee := arena.Referee{Threads: options.Threads, Kernel: options.Kernel, Secret: f.cluster.network.Token}
	heaviest := referee.Heaviest(matches)
	local := arena.Local{Referee: referee, Jobs: f.jobs}
	if !cmd.Flags().Changed("jobs") {
		local.Jobs = referee.JobsThatFit(heaviest.Bots, heaviest.Limits)
	}
	if err := f.cluster.checkJobs(local.Jobs); err != nil {
		return nil, nil, err
	}
	atOnce := arena.Local{Referee: referee, Jobs: min(local.Jobs, heaviest.Games*len(matches))}
	if warning := atOnce.Crowding(heaviest.Bots, heaviest.Limits); warning != "" {
		say("warning: " + warning)
	}
	if !f.cluster.hasWorkers() {
		return []arena.Executor{local}, func() {}, nil
	}
	var bots []arena.Bot
	for _, match := range matches {
		bots = append(bots, match.Bots[:]...)
	}
	coordinator, err := f.cluster.coordinate(ctx, say, bots, heaviest.Limits, local)
	if err != nil {
		return nil, nil, err
	}
	return []arena.Executor{coordinator}, coordinator.Close, nil
}

func (f *arenaFlags) print(cmd *cobra.Command, report fmt.Stringer) error {
	if f.json {
		return cli.PrintJSON(cmd, report)
	}
	cli.Printf(cmd, "%s", report)
	return nil
}

func (f *arenaFlags) interrupted(after string) error {
	advice := "with --out, it can be resumed"
	if f.out != "" {
		advice = "the same command resumes"
	}
	return fmt.Errorf("interrupted after %s; %s", after, advice)
}
