package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/pkg/profile"
	"github.com/spf13/cobra"
)

var profileKinds = map[string]struct {
	mode       func(*profile.Profile)
	file, tool string
}{
	"cpu":   {profile.CPUProfile, "cpu.pprof", "pprof -http=localhost:0"},
	"mem":   {profile.MemProfileAllocs, "mem.pprof", "pprof -http=localhost:0"},
	"trace": {profile.TraceProfile, "trace.out", "trace"},
}

// addProfileFlag gives --profile to a command whose RunE is already set.
func addProfileFlag(cmd *cobra.Command) {
	name := cmd.Flags().String("profile", "", "record a profile: cpu, mem or trace")
	work := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *name == "" {
			return work(cmd, args)
		}
		kind, known := profileKinds[strings.ToLower(*name)]
		if !known {
			return fmt.Errorf("--profile is %q: want cpu, mem or trace", *name)
		}
		dir, err := os.MkdirTemp("", "rensa-profile-")
		if err != nil {
			return err
		}
		recording := profile.Start(kind.mode, profile.ProfilePath(dir), profile.NoShutdownHook, profile.Quiet)
		err = work(cmd, args)
		recording.Stop()
		cmd.PrintErrf("Open the profile with: go tool %s %s\n", kind.tool, filepath.Join(dir, kind.file))
		return err
	}
}
