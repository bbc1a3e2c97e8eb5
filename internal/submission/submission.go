// Package submission builds the zip that the contest takes.
package submission

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"rensa/ai"
	"rensa/internal/config"
)

const maxFileSize = 512 << 20

// The contest's server gives a bot one thread. Not every unzip keeps modes.
const script = `#!/bin/sh
cd "$(dirname "$0")" || exit
[ -x %[1]s ] || chmod +x %[1]s
exec ./%[1]s play --threads 1 --seed %[2]d --config config.toml
`

type entry struct {
	name string
	mode fs.FileMode
	data []byte
}

// Build returns a zip of run.sh, the binary at that path, and the player's
// config with the files that it names. The same input gives the same bytes.
func Build(binaryPath string, player ai.Config, seed uint64) ([]byte, error) {
	binary, err := readFile(binaryPath)
	if err != nil {
		return nil, err
	}
	name := "rensa"
	if forWindows := bytes.HasPrefix(binary, []byte("MZ")); forWindows {
		name += ".exe"
	}
	named, err := bundle(config.Paths(&player))
	if err != nil {
		return nil, err
	}
	settings, err := config.Marshal(player)
	if err != nil {
		return nil, err
	}
	return compress(append([]entry{
		{"run.sh", 0o755, fmt.Appendf(nil, script, name, seed)},
		{"config.toml", 0o644, settings},
		{name, 0o755, binary},
	}, named...))
}

// bundle reads the files at paths, and changes each path to its place in the zip.
func bundle(paths []*string) (entries []entry, _ error) {
	for i, path := range paths {
		data, err := readFile(*path)
		if err != nil {
			return nil, err
		}
		*path = fmt.Sprintf("data/%d-%s", i+1, filepath.Base(*path))
		entries = append(entries, entry{*path, 0o644, data})
	}
	return entries, nil
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() == 0 || info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: want a regular file of 1 to %d bytes", path, maxFileSize)
	}
	return os.ReadFile(path)
}

func compress(entries []entry) ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, file := range entries {
		header := &zip.FileHeader{Name: file.name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(file.mode)
		content, err := writer.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := content.Write(file.data); err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return archive.Bytes(), err
}
