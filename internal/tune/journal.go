package tune

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"rensa/internal/files"
)

const journalVersion = 1

// header is a journal's first line.
type header struct {
	Version    int     `json:"version"`
	Problem    string  `json:"problem"`
	Params     []Param `json:"params"`
	Seed       uint64  `json:"seed"`
	Population int     `json:"population"`
	Samples    int     `json:"samples"`
}

// record is any later line: a generation's points, a trial's score, or just the time.
type record struct {
	Batch   string        `json:"batch,omitempty"`
	Points  [][]float64   `json:"points,omitempty"`
	Trial   int           `json:"trial,omitempty"`
	Score   *float64      `json:"score,omitempty"`
	Elapsed time.Duration `json:"elapsed_ns,omitempty"`
}

type trialID struct {
	batch string
	index int
}

// journal holds what earlier runs found, and appends what this one finds.
type journal struct {
	log     *files.Log // nil if nothing is kept
	header  header
	points  map[string][][]float64
	scores  map[trialID]float64
	elapsed time.Duration
}

func openJournal(path string, want header) (*journal, error) {
	j := &journal{header: want, points: map[string][][]float64{}, scores: map[trialID]float64{}}
	if path == "" {
		return j, nil
	}
	read, fresh := j.readHeader, true
	log, err := files.OpenLog(path, func(line []byte) error {
		err := read(line)
		read, fresh = j.readRecord, false
		return err
	})
	if err != nil {
		return nil, err
	}
	if fresh {
		if err := log.Append(want); err != nil {
			return nil, errors.Join(err, log.Close())
		}
	}
	j.log = log
	return j, nil
}

func (j *journal) readHeader(line []byte) error {
	var saved header
	err := json.Unmarshal(line, &saved)
	const advice = "choose another place for this one"
	switch want := j.header; {
	case saved.Version > journalVersion:
		return fmt.Errorf("version is %d, but this rensa reads up to version %d", saved.Version, journalVersion)
	case err != nil || saved.Version < 1 || saved.Population < 1 || saved.Samples < 1:
		return errors.New("not the journal of a tuning run")
	case saved.Seed != want.Seed:
		return fmt.Errorf("holds a different search, with seed %d: %s", saved.Seed, advice)
	case saved.Problem != want.Problem:
		return fmt.Errorf("holds a different search (%.300s): %s", saved.Problem, advice)
	case !slices.Equal(saved.Params, want.Params):
		return fmt.Errorf("holds a different search, with other parameters: %s", advice)
	}
	j.header = saved
	return Search{Params: saved.Params, Population: saved.Population, Samples: saved.Samples}.validate()
}

func (j *journal) readRecord(line []byte) error {
	var saved record
	if err := json.Unmarshal(line, &saved); err != nil {
		return err
	}
	j.elapsed = max(j.elapsed, saved.Elapsed)
	if saved.Score != nil {
		j.scores[trialID{saved.Batch, saved.Trial}] = *saved.Score
	}
	if saved.Points != nil {
		if len(saved.Points) != j.header.Population || slices.ContainsFunc(saved.Points, j.isOffTheCube) {
			return errors.New("the points do not fit the search")
		}
		j.points[saved.Batch] = saved.Points
	}
	return nil
}

func (j *journal) isOffTheCube(point []float64) bool {
	return len(point) != len(j.header.Params) || slices.Min(point) < 0 || slices.Max(point) > 1
}

func (j *journal) append(line record) error {
	j.elapsed = max(j.elapsed, line.Elapsed)
	if j.log == nil || line.Batch == "" && line.Elapsed == 0 {
		return nil
	}
	return j.log.Append(line)
}

func (j *journal) close() {
	if j.log != nil {
		j.log.Close()
	}
}
