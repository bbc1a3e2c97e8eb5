package files

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestLogKeepsWholeLinesAndDropsATornOne(t *testing.T) {
	const first = `{"a":1}`
	for _, text := range []string{first, first + "\n", first + "\n" + `{"a`, "\ufeff" + first + "\r\n\r\n"} {
		path := filepath.Join(t.TempDir(), "log")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		for _, want := range [][]string{{first}, {first, `{"b":2}`}} {
			var lines []string
			log, err := OpenLog(path, func(line []byte) error {
				lines = append(lines, string(line))
				return nil
			})
			require.NoError(t, err)
			require.Equal(t, want, lines)
			_, err = OpenLog(path, nil)
			require.ErrorContains(t, err, "in use")
			require.NoError(t, log.Append(map[string]int{"b": 2}))
			require.NoError(t, log.Close())
		}
	}
}
