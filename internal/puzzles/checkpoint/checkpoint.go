// Package checkpoint stores the state of a puzzle's search, so that it can resume.
//
// A file is a magic line, a line of JSON that says whose state it holds, the
// state in gob, and the CRC-32 of all that.
package checkpoint

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"rensa/internal/files"
)

const (
	magic    = "rensa checkpoint\n"
	maxBytes = 2 << 30
)

// File is where one search keeps its state. With no Path it stores nothing.
type File struct {
	Path    string `json:"-"`
	Puzzle  string `json:"puzzle"`
	Version int    `json:"version"` // of the state's layout
	Search  string `json:"search"`  // in words, the settings that a resumed search must share
}

// Load reads the stored state into what state points to, and reports whether
// there was one: a missing or empty file holds none. The checksum catches
// accidents only, so callers still check the indexes that they load.
func (f File) Load(state any) (found bool, err error) {
	if f.Path == "" {
		return false, nil
	}
	data, err := f.read(maxBytes)
	if err != nil || len(data) == 0 {
		return false, err
	}
	body, sum := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	if crc32.ChecksumIEEE(body) != binary.BigEndian.Uint32(sum) {
		return false, f.Damaged(errors.New("wrong checksum"))
	}
	header, payload, _ := bytes.Cut(bytes.TrimPrefix(body, []byte(magic)), []byte("\n"))
	if err := f.checkHeader(header); err != nil {
		return false, err
	}
	if err := gob.NewDecoder(bytes.NewReader(payload)).Decode(state); err != nil {
		return false, f.Damaged(err)
	}
	return true, nil
}

// Save replaces the stored state, whole or not at all. It refuses to replace a
// file that is not a checkpoint.
func (f File) Save(state any) error {
	if f.Path == "" {
		return nil
	}
	if _, err := f.read(int64(len(magic))); err != nil {
		return err
	}
	data := bytes.NewBufferString(magic)
	if err := errors.Join(json.NewEncoder(data).Encode(f), gob.NewEncoder(data).Encode(state)); err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	if data.Len()+crc32.Size > maxBytes {
		return fmt.Errorf("%s: the checkpoint would pass the limit of %d bytes", f.Path, int64(maxBytes))
	}
	return files.WriteAtomic(f.Path, binary.BigEndian.AppendUint32(data.Bytes(), crc32.ChecksumIEEE(data.Bytes())))
}

// Damaged is the error for a stored state that makes no sense.
func (f File) Damaged(cause error) error {
	return fmt.Errorf("%s: damaged checkpoint (%w); delete it to start again", f.Path, cause)
}

// read returns up to limit bytes of a file that starts as a checkpoint does,
// and none of a missing or empty one.
func (f File) read(limit int64) ([]byte, error) {
	info, err := os.Stat(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > maxBytes:
		return nil, f.foreign()
	case info.Size() == 0:
		return nil, nil
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	start := make([]byte, len(magic))
	if _, err := file.ReadAt(start, 0); err != nil || string(start) != magic {
		return nil, f.foreign()
	}
	data := make([]byte, min(limit, info.Size()))
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return data, nil
}

func (f File) foreign() error {
	return fmt.Errorf("%s: not a checkpoint, so it is left as it is", f.Path)
}

func (f File) checkHeader(header []byte) error {
	var stored File
	if err := json.Unmarshal(header, &stored); err != nil {
		return f.Damaged(err)
	}
	switch {
	case stored.Puzzle != f.Puzzle:
		return fmt.Errorf("%s: a checkpoint of %s, not of %s", f.Path, stored.Puzzle, f.Puzzle)
	case stored.Version > f.Version:
		return fmt.Errorf("%s: checkpoint version %d is newer than this program's %d", f.Path, stored.Version, f.Version)
	case stored.Version < f.Version:
		return fmt.Errorf("%s: checkpoint version %d is older than this program's %d", f.Path, stored.Version, f.Version)
	case stored.Search != f.Search:
		return fmt.Errorf("%s: a checkpoint of another search (%s), not of this one (%s)", f.Path, stored.Search, f.Search)
	}
	return nil
}
