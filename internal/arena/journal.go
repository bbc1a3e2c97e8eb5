package arena

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"rensa/internal/files"
)

// JournalName is the journal's file in a match's folder.
const JournalName = "games.jsonl"

const (
	maxRecordSize = 4 << 20
	byteOrderMark = "\ufeff"
)

// IsJournal tells a journal from a transcript or a packs file by the start of its text.
func IsJournal(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(text, byteOrderMark+" \t\r\n"), []byte("{"))
}

// ReadJournal calls each for every game in a journal, in the file's order,
// until it returns an error. A torn last line is skipped. Errors give name and
// the line.
func ReadJournal(r io.Reader, name string, each func(Record) error) error {
	_, err := scanJournal(files.Text(r), name, each)
	return err
}

// FirstGame asks [FindGame] for the game with the lowest number.
const FirstGame = -1

// FindGame returns the game of that number from a journal.
func FindGame(r io.Reader, name string, number int) (Record, error) {
	var found *Record
	count := 0
	err := ReadJournal(r, name, func(record Record) error {
		count++
		wanted := record.Game == number || number == FirstGame
		if wanted && (found == nil || record.Game < found.Game) {
			found = &record
		}
		return nil
	})
	switch {
	case err != nil:
		return Record{}, err
	case count == 0:
		return Record{}, fmt.Errorf("%s:1: the journal has no complete game", name)
	case found == nil:
		return Record{}, fmt.Errorf("%s: game %d is not among its %d games", name, number, count)
	}
	return *found, nil
}

// scanJournal returns the offset at which the last complete game's text ends.
func scanJournal(r io.Reader, name string, each func(Record) error) (end int64, err error) {
	reader := bufio.NewReaderSize(r, maxRecordSize)
	var offset int64
	var torn error // forgiven only on the last line
	for number := 1; ; number++ {
		raw, readErr := reader.ReadSlice('\n')
		if errors.Is(readErr, bufio.ErrBufferFull) {
			return 0, fmt.Errorf("%s:%d: the line is longer than the limit of %d bytes", name, number, maxRecordSize)
		}
		if readErr != nil && !errors.Is(readErr, io.EOF) {
			return 0, fmt.Errorf("%s: %w", name, readErr)
		}
		if line := bytes.Trim(raw, byteOrderMark+" \t\r\n"); len(line) > 0 {
			if torn != nil {
				return 0, torn
			}
			record, err := parseRecord(line)
			if err == nil {
				err = each(record)
			}
			switch {
			case err == nil:
				end = offset + int64(len(bytes.TrimRight(raw, "\r\n")))
			case looksTorn(line):
				torn = fmt.Errorf("%s:%d: %w", name, number, err)
			default:
				return 0, fmt.Errorf("%s:%d: %w", name, number, err)
			}
		}
		if offset += int64(len(raw)); readErr != nil {
			return end, nil
		}
	}
}

// looksTorn recognises what a kill leaves, or the zeros that a power cut does.
func looksTorn(line []byte) bool { return (line[0] == '{' || line[0] == 0) && !json.Valid(line) }

// Journal appends games to a folder's journal, and keeps other processes out.
type Journal struct {
	file   *os.File
	lock   *flock.Flock
	synced time.Time
}

// OpenJournal creates or reopens the journal in dir, and calls each for the
// games that it holds. If each refuses one, the file is left as it was.
func OpenJournal(dir string, each func(Record) error) (*Journal, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, JournalName+".lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	} else if !locked {
		return nil, fmt.Errorf("%s is in use by another running match", dir)
	}
	file, err := os.OpenFile(filepath.Join(dir, JournalName), os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	journal := &Journal{file: file, lock: lock}
	if err := journal.resume(each); err != nil {
		return nil, errors.Join(err, journal.Close())
	}
	return journal, nil
}

// resume leaves the file ending in a complete line, ready for the next.
func (j *Journal) resume(each func(Record) error) error {
	end, err := scanJournal(j.file, j.file.Name(), each)
	if err != nil {
		return err
	}
	if end > 0 {
		if _, err := j.file.WriteAt([]byte{'\n'}, end); err != nil {
			return err
		}
		end++
	}
	if err := j.file.Truncate(end); err != nil {
		return err
	}
	_, err = j.file.Seek(end, io.SeekStart)
	return err
}

// Append writes a game's line at once, so that a kill cannot lose it. Against
// power cuts it syncs too, but at most once a second.
func (j *Journal) Append(record Record) error {
	if err := json.NewEncoder(j.file).Encode(record); err != nil {
		return err
	}
	if time.Since(j.synced) < time.Second {
		return nil
	}
	j.synced = time.Now()
	return j.file.Sync()
}

// Close saves the journal and lets other processes open it.
func (j *Journal) Close() error { return errors.Join(j.file.Sync(), j.file.Close(), j.lock.Unlock()) }
