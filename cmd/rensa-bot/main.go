// Command rensa-bot only plays, by the official protocol on standard input and
// output. It is the small program that `rensa package` submits.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"rensa/ai"
	"rensa/internal/config"
	"rensa/internal/files"
	"rensa/runner"
)

const maxThreads = 1024

func main() {
	if err := play(os.Args[1:], os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "rensa-bot:", files.Printable(err.Error()))
		os.Exit(1)
	}
}

func play(args []string, in io.Reader, out io.Writer) error {
	// One run.sh starts either this program or rensa.
	if len(args) > 0 && args[0] == "play" {
		args = args[1:]
	}
	var options ai.Options
	flags := flag.NewFlagSet("rensa-bot", flag.ExitOnError)
	style := flags.String("style", "", "the player (default: the config's, or "+ai.DefaultStyle+")")
	path := flags.String("config", "", "TOML `FILE` of parameters, as \"rensa config\" prints")
	flags.IntVar(&options.Threads, "threads", 1, "threads to search with (0: one for each core)")
	flags.Uint64Var(&options.Seed, "seed", 1, "the player's seed")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return errors.New("it takes only flags: see --help")
	}
	if options.Threads < 0 || options.Threads > maxThreads {
		return fmt.Errorf("--threads is %d: want 0 to %d", options.Threads, maxThreads)
	}
	settings, err := config.Load(*path, *style)
	if err != nil {
		return err
	}
	if notice := config.Notice(*path, settings); notice != "" {
		fmt.Fprintln(flags.Output(), "rensa-bot:", files.Printable(notice))
	}
	player, err := ai.New(settings, options)
	if err != nil {
		return err
	}
	return runner.Serve(player, in, out)
}
