package main

import (
	"archive/zip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/internal/config"
)

func TestPackageRunsFromAnyFolderOnOneThread(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("run.sh needs a shell")
	}
	binary := playWriteFile(t, "echo", "#!/bin/sh\ntest -f config.toml && echo \"$@\"\n")
	settings := playWriteFile(t, "mine.toml", "[search]\nwidth = 77\n")
	out, unpacked := filepath.Join(t.TempDir(), "bot.zip"), filepath.Join(t.TempDir(), "a bot")
	got := rensa(t, "", "package", "--out", out, "--binary", binary, "--config", settings, "--seed", "9")
	require.Equal(t, 0, got.code, got.stderr)

	archive, err := zip.OpenReader(out)
	require.NoError(t, err)
	defer archive.Close()
	require.NoError(t, os.CopyFS(unpacked, archive))
	require.NoError(t, os.Chmod(filepath.Join(unpacked, "rensa"), 0o644))
	printed, err := exec.Command(filepath.Join(unpacked, "run.sh")).CombinedOutput()
	require.NoError(t, err)
	require.Equal(t, "play --threads 1 --seed 9 --config config.toml\n", string(printed))
	packed, err := config.Load(filepath.Join(unpacked, "config.toml"), "")
	require.NoError(t, err)
	require.Equal(t, 77, packed.Search.Width)
}

func TestPackageRefusesBadPaths(t *testing.T) {
	binary, out := playWriteFile(t, "rensa", "binary"), filepath.Join(t.TempDir(), "bot.zip")
	for want, args := range map[string][]string{
		"--out is missing":    {},
		"would overwrite":     {"--out", binary, "--binary", binary},
		"want a regular file": {"--out", out, "--binary", t.TempDir()},
	} {
		got := rensa(t, "", append([]string{"package"}, args...)...)
		require.Equal(t, 1, got.code)
		require.Contains(t, got.stderr, want)
		require.NoFileExists(t, out)
	}
}
