package checkpoint

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

type state struct{ Moves []int32 }

func newFile(t *testing.T) File {
	return File{Path: filepath.Join(t.TempDir(), "run"), Puzzle: "chess", Version: 2, Search: "width 5"}
}

func TestLoadReturnsTheLastSave(t *testing.T) {
	file := newFile(t)
	var got state
	found, err := file.Load(&got)
	require.NoError(t, err)
	require.False(t, found)

	require.NoError(t, file.Save(state{[]int32{1}}))
	require.NoError(t, file.Save(state{[]int32{2, 3}}))
	found, err = file.Load(&got)
	require.NoError(t, err)
	require.True(t, found)
	require.Equal(t, []int32{2, 3}, got.Moves)
}

func TestNoPathStoresNothing(t *testing.T) {
	require.NoError(t, File{}.Save(state{}))
	found, err := File{}.Load(new(state))
	require.NoError(t, err)
	require.False(t, found)
}

func TestOthersCheckpointsAreRefused(t *testing.T) {
	file := newFile(t)
	require.NoError(t, file.Save(state{}))
	for want, reader := range map[string]File{
		"of chess, not of go":      {file.Path, "go", 2, "width 5"},
		"version 2 is newer":       {file.Path, "chess", 1, "width 5"},
		"version 2 is older":       {file.Path, "chess", 3, "width 5"},
		"another search (width 5)": {file.Path, "chess", 2, "width 6"},
	} {
		_, err := reader.Load(new(state))
		require.ErrorContains(t, err, want)
	}
}

func TestEveryCutAndChangedByteIsNoticed(t *testing.T) {
	file := newFile(t)
	require.NoError(t, file.Save(state{[]int32{4, 5, 6}}))
	good, err := os.ReadFile(file.Path)
	require.NoError(t, err)
	for i := 1; i < len(good); i++ {
		changed := append([]byte(nil), good...)
		changed[i] ^= 1
		for _, bad := range [][]byte{good[:i], changed} {
			require.NoError(t, os.WriteFile(file.Path, bad, 0o600))
			_, err := file.Load(new(state))
			require.ErrorContains(t, err, file.Path)
		}
	}
}

func TestOtherFilesAreNeverReplaced(t *testing.T) {
	file := newFile(t)
	const notes = "notes that took all of a week to write"
	require.NoError(t, os.WriteFile(file.Path, []byte(notes), 0o600))
	_, err := file.Load(new(state))
	require.ErrorContains(t, err, "not a checkpoint")
	require.ErrorContains(t, file.Save(state{}), "not a checkpoint")
	kept, err := os.ReadFile(file.Path)
	require.NoError(t, err)
	require.Equal(t, notes, string(kept))

	require.ErrorContains(t, File{Path: t.TempDir()}.Save(state{}), "not a checkpoint")
}
