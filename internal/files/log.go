package files

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const maxLogLine = 4 << 20

// Log is an append-only file of JSON lines, which one process holds at a time.
type Log struct {
	file *os.File
	lock *flock.Flock
}

// OpenLog opens or creates a log, and passes each line that it holds to read.
// A last line that a kill has torn is removed.
func OpenLog(path string, read func(line []byte) error) (*Log, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	// A file of its own, because on Windows a lock would stop our own writes.
	lock := flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"))
	if held, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !held {
		return nil, fmt.Errorf("%s is in use by another run", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	log := &Log{file, lock}
	if err := log.replay(read); err != nil {
		return nil, errors.Join(err, log.Close())
	}
	return log, nil
}

func (l *Log) replay(read func(line []byte) error) error {
	reader := bufio.NewReaderSize(l.file, maxLogLine)
	var end int64
	for number := 1; ; number++ {
		raw, err := reader.ReadSlice('\n')
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return fmt.Errorf("%s:%d: cannot read a line of up to %d bytes: %w", l.file.Name(), number, maxLogLine, err)
		}
		line := bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\ufeff")))
		if last && isTorn(line) {
			if err := l.file.Truncate(end); err != nil {
				return err
			}
			_, err = l.file.Seek(end, io.SeekStart)
			return err
		}
		if len(line) > 0 {
			if err := read(line); err != nil {
				return fmt.Errorf("%s:%d: %w", l.file.Name(), number, err)
			}
		}
		if last {
			_, err = l.file.WriteString("\n")
			return err
		}
		end += int64(len(raw))
	}
}

// isTorn tells the start of an object from a whole one, and from text that no log holds.
func isTorn(line []byte) bool {
	return len(line) == 0 || line[0] == 0 || line[0] == '{' && !json.Valid(line)
}

// Append adds one line, in a single write.
func (l *Log) Append(object any) error { return json.NewEncoder(l.file).Encode(object) }

// Close flushes the log to disk and lets another process open it.
func (l *Log) Close() error { return errors.Join(l.file.Sync(), l.file.Close(), l.lock.Close()) }
