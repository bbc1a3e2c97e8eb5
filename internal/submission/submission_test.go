package submission

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/ai"
)

func TestAWindowsBinaryKeepsItsSuffixAndTheZipRepeats(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "built")
	require.NoError(t, os.WriteFile(binary, []byte("MZ program"), 0o600))
	player, err := ai.Defaults(ai.DefaultStyle)
	require.NoError(t, err)
	first, err := Build(binary, player, 1)
	require.NoError(t, err)
	second, err := Build(binary, player, 1)
	require.NoError(t, err)
	require.Equal(t, first, second)

	archive, err := zip.NewReader(bytes.NewReader(first), int64(len(first)))
	require.NoError(t, err)
	run, err := fs.ReadFile(archive, "run.sh")
	require.NoError(t, err)
	require.Contains(t, string(run), "exec ./rensa.exe play")
	packed, err := fs.ReadFile(archive, "rensa.exe")
	require.NoError(t, err)
	require.Equal(t, "MZ program", string(packed))
}

func TestNamedFilesMoveIntoTheZip(t *testing.T) {
	path := filepath.Join(t.TempDir(), "weights.bin")
	require.NoError(t, os.WriteFile(path, []byte("weights"), 0o600))
	entries, err := bundle([]*string{&path})
	require.NoError(t, err)
	require.Equal(t, "data/1-weights.bin", path)
	require.Equal(t, []entry{{path, 0o644, []byte("weights")}}, entries)
}
