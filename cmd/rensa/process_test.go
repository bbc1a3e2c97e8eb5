package main

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// asProgram, as the first argument, makes the test binary run as rensa.
const asProgram = "as-rensa"

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == asProgram {
		os.Args = os.Args[1:]
		main()
	}
	os.Exit(m.Run())
}

// rensaProcess runs the program as a process of its own, and returns a function
// that kills it without warning. The test's end does that too.
func rensaProcess(t *testing.T, args ...string) (kill func()) {
	t.Helper()
	process := exec.Command(os.Args[0], append([]string{asProgram}, args...)...)
	process.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	require.NoError(t, process.Start())
	kill = func() {
		_ = process.Process.Kill() // it may have ended already
		_ = process.Wait()
	}
	t.Cleanup(kill)
	return kill
}

// awaitLines waits until a file has at least so many lines.
func awaitLines(t *testing.T, path string, count int) {
	t.Helper()
	require.Eventually(t, func() bool {
		text, _ := os.ReadFile(path)
		return bytes.Count(text, []byte("\n")) >= count
	}, time.Minute, 5*time.Millisecond)
}
