// Package testenv finds what tests need from outside the repository, and
// skips them with a message where it is absent.
package testenv

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Root is the folder that holds go.mod.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Shared returns a path in the shared data folder beside the checkout.
func Shared(tb testing.TB, path string) string {
	tb.Helper()
	full := filepath.Join(Root(), "..", "shared", filepath.FromSlash(path))
	if _, err := os.Stat(full); err != nil {
		tb.Skipf("../shared/%s is absent", path)
	}
	return full
}
