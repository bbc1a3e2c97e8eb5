package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"rensa/ai"
	"rensa/board"
	"rensa/internal/analysis"
	"rensa/internal/arena"
	"rensa/internal/cli"
	"rensa/internal/config"
	"rensa/internal/files"
)

const (
	defaultSeed = 1
	maxThreads  = 1024
)

// engineFlags say how searches run.
type engineFlags struct {
	threads int
	kernel  string
	seed    uint64
}

func (f *engineFlags) add(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.threads, "threads", 0, "threads to search with (0: one for each core)")
	cmd.Flags().StringVar(&f.kernel, "kernel", "auto", "simulator: auto, avx512, avx2, neon or portable")
	cmd.Flags().Uint64Var(&f.seed, "seed", defaultSeed, "seed of everything random")
}

func (f *engineFlags) options() (ai.Options, error) {
	if err := cli.InRange("threads", f.threads, 0, maxThreads); err != nil {
		return ai.Options{}, err
	}
	kernel, err := board.KernelNamed(f.kernel)
	if err != nil {
		return ai.Options{}, fmt.Errorf("--kernel: %w", err)
	}
	return ai.Options{Threads: f.threads, Kernel: kernel, Seed: f.seed}, nil
}

// analysisOptions are the same for an analysis with that budget of nodes for a turn.
func (f *engineFlags) analysisOptions(nodes int) (analysis.Options, error) {
	engine, err := f.options()
	return analysis.Options{Nodes: nodes, Threads: engine.Threads, Kernel: engine.Kernel, Seed: engine.Seed}, err
}

// styleFlags choose a built-in player.
type styleFlags struct {
	style      string
	configFile string
	cmd        *cobra.Command
}

func (f *styleFlags) add(cmd *cobra.Command) {
	f.cmd = cmd
	cmd.Flags().StringVar(&f.style, "style", "",
		fmt.Sprintf("player: %s (default: the config's, or %s)", strings.Join(ai.Styles(), ", "), ai.DefaultStyle))
	cmd.Flags().StringVar(&f.configFile, "config", "", "TOML file of parameters, as \"rensa config\" prints")
}

func (f *styleFlags) config() (ai.Config, error) { return loadConfig(f.cmd, f.configFile, f.style) }

func loadConfig(cmd *cobra.Command, path, style string) (ai.Config, error) {
	loaded, err := config.Load(path, style)
	noteRetiredKeys(cmd, path, loaded)
	return loaded, err
}

func parseBots(cmd *cobra.Command, texts []string) ([]arena.Bot, error) {
	bots, err := arena.ParseBots(texts)
	for _, bot := range bots {
		if bot.BuiltIn() {
			noteRetiredKeys(cmd, bot.Label, *bot.Config)
		}
	}
	return bots, err
}

func noteRetiredKeys(cmd *cobra.Command, path string, loaded ai.Config) {
	if notice := config.Notice(path, loaded); notice != "" {
		cmd.PrintErrln("rensa:", files.Printable(notice))
	}
}

// playerFlags are all the flags of a command that runs one built-in player.
type playerFlags struct {
	engineFlags
	styleFlags
}

func (f *playerFlags) add(cmd *cobra.Command) {
	f.engineFlags.add(cmd)
	f.styleFlags.add(cmd)
}

func (f *playerFlags) load() (ai.Config, ai.Options, error) {
	options, err := f.options()
	if err != nil {
		return ai.Config{}, ai.Options{}, err
	}
	loaded, err := f.config()
	return loaded, options, err
}
