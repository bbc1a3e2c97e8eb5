package train

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"rensa/internal/files"
	"rensa/internal/network"
)

const (
	checkpointVersion = network.Version // the model has the inputs and policies of those weights
	maxCheckpointSize = 4 << 20
)

// Limits of the settings.
const (
	MaxRounds   = 100_000
	MaxEpisodes = 1000
)

// Open resumes the run in a checkpoint, or begins one if there is no such file.
func Open(path string, settings Settings) (*Run, error) {
	switch {
	case settings.Rounds < 1 || settings.Rounds > MaxRounds:
		return nil, fmt.Errorf("--rounds is %d: want 1 to %d", settings.Rounds, MaxRounds)
	case settings.Episodes < 1 || settings.Episodes > MaxEpisodes:
		return nil, fmt.Errorf("--episodes is %d: want 1 to %d", settings.Episodes, MaxEpisodes)
	}
	text, err := files.ReadText(path, maxCheckpointSize)
	if errors.Is(err, fs.ErrNotExist) {
		return &Run{Version: checkpointVersion, Settings: settings}, nil
	}
	if err != nil {
		return nil, err
	}
	run, err := parseCheckpoint(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if run.Settings != settings {
		return nil, fmt.Errorf("%s holds a different run (%+v): delete it or choose another --out", path, run.Settings)
	}
	return run, nil
}

func parseCheckpoint(text []byte) (*Run, error) {
	run := new(Run)
	if err := json.Unmarshal(text, run); err != nil {
		return nil, fmt.Errorf("not a training checkpoint: %w", err)
	}
	if run.Version < 1 || run.Version > checkpointVersion {
		return nil, fmt.Errorf("the checkpoint has version %d: this program reads versions 1 to %d", run.Version, checkpointVersion)
	}
	if run.Model != nil {
		run.Model.widenFrom(network.InputsIn(run.Version))
	}
	if run.Round < 0 || (run.Model == nil) != (run.Round == 0) || run.Model != nil && slices.Contains(run.Model.Spread[:], 0) {
		return nil, errors.New("the checkpoint is damaged")
	}
	run.Version = checkpointVersion
	return run, nil
}

// Save writes the checkpoint.
func (r *Run) Save(path string) error { return writeJSON(path, r) }

// SaveWeights writes the file that a config can name.
func (r *Run) SaveWeights(path string) error { return writeJSON(path, r.Network()) }

func writeJSON(path string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return files.WriteAtomic(path, append(text, '\n'))
}
