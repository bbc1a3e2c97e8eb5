package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"
)

const puzzleMaxTime = 365 * 24 * time.Hour

// puzzleFlags are the flags that the puzzles' solve commands share.
type puzzleFlags struct {
	width      int           // after check: the width, or with a time the most that may be picked
	time       time.Duration // 0 for no limit
	threads    int           // 0 for one a core
	checkpoint string
	json       bool

	maxWidth int
}

// add declares the flags on a solve command.
func (f *puzzleFlags) add(cmd *cobra.Command, defaultWidth, maxWidth int) {
	f.maxWidth = maxWidth
	flags := cmd.Flags()
	flags.IntVar(&f.width, "width", defaultWidth, "states kept after each piece; with --time, the most to keep")
	flags.DurationVar(&f.time, "time", 0, "pick the width that fits this time, such as 90s or 5m")
	flags.IntVar(&f.threads, "threads", 0, "threads to search on (default one a core)")
	flags.StringVar(&f.checkpoint, "checkpoint", "", "save the search in this `FILE`, and resume from it")
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
}

// check refuses absurd values, and lifts the default width when --time picks it.
func (f *puzzleFlags) check(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	switch {
	case f.width < 1 || f.width > f.maxWidth:
		return fmt.Errorf("--width must be from 1 to %d, not %d", f.maxWidth, f.width)
	case given("time") && (f.time <= 0 || f.time > puzzleMaxTime):
		return fmt.Errorf("--time must be more than 0 and at most a year, not %v", f.time)
	case f.threads < 0 || f.threads > maxThreads:
		return fmt.Errorf("--threads must be from 0 to %d, not %d", maxThreads, f.threads)
	}
	if given("time") && !given("width") {
		f.width = f.maxWidth
	}
	return nil
}

// deadline is when --time runs out, counted from now; the zero time without it.
func (f *puzzleFlags) deadline() time.Time {
	if f.time == 0 {
		return time.Time{}
	}
	return time.Now().Add(f.time)
}
