package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

type outcome struct {
	code           int
	stdout, stderr string
}

// rensa runs the program in this process.
func rensa(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	code := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

func TestErrorsCannotControlTheTerminal(t *testing.T) {
	got := rensa(t, "", "--\x1b[2J")
	require.Equal(t, 1, got.code)
	require.Contains(t, got.stderr, "unknown flag")
	require.NotContains(t, got.stderr, "\x1b")
}
