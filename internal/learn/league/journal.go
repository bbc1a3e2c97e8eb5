package league

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"

	"rensa/internal/player/lesson"
	"rensa/internal/player/odds"
	"rensa/internal/store"
)

// JournalName is the file in a league's folder that holds all its work.
const JournalName = "league.jsonl"

const journalVersion = 1

// entry is a line of the journal. It has the settings, a game, or a fit.
type entry struct {
	Version  int       `json:"version"`
	Settings *Settings `json:"league,omitempty"`

	Game    int       `json:"game,omitempty"`
	Points  float64   `json:"points,omitempty"` // of its first side
	Lessons [2][]byte `json:"lessons,omitzero"`

	Generation int             `json:"generation,omitempty"`
	Judgement  *odds.Judgement `json:"judgement,omitempty"`
}

// played is what a league keeps of a game.
type played struct {
	points  float64
	lessons [2]lesson.Lesson
}

func (p *played) pointsOf(side int) float64 { return [...]float64{p.points, 1 - p.points}[side] }

// journal is the games and the fits so far. A league depends on its settings
// alone, so it resumes by starting again, and finding here what it has done.
type journal struct {
	file     *store.Journal
	settings Settings
	begun    bool
	games    map[int]played
	fits     map[int]*odds.Judgement
}

func openJournal(dir string, settings Settings) (j *journal, err error) {
	j = &journal{settings: settings, games: map[int]played{}, fits: map[int]*odds.Judgement{}}
	if j.file, err = store.OpenJournal(filepath.Join(dir, JournalName), j.read); err != nil || j.begun {
		return j, err
	}
	if err := j.add(entry{Settings: &settings}); err != nil {
		return nil, errors.Join(err, j.file.Close())
	}
	return j, nil
}

func (j *journal) read(line []byte) error {
	var e entry
	switch err := json.Unmarshal(line, &e); {
	case err != nil:
		return fmt.Errorf("not a line of a league's journal: %w", err)
	case e.Version != journalVersion:
		return fmt.Errorf("the journal has version %d: this program reads version %d", e.Version, journalVersion)
	case !j.begun && e.Settings == nil:
		return errors.New("not a league's journal, so it is left as it is")
	}
	return j.take(e)
}

func (j *journal) take(e entry) (err error) {
	switch {
	case e.Settings != nil && !reflect.DeepEqual(*e.Settings, j.settings):
		return fmt.Errorf("it is of another league (%v), not of this one (%v): choose another --out", e.Settings, &j.settings)
	case e.Settings != nil:
		j.begun = true
	case e.Judgement != nil:
		j.fits[e.Generation] = e.Judgement
	case e.Game < 1 || e.Points < 0 || e.Points > 1:
		return errors.New("it is neither a game nor a generation")
	default:
		game := played{points: e.Points}
		for side := 0; side < len(e.Lessons) && err == nil; side++ {
			if len(e.Lessons[side]) > 0 {
				game.lessons[side], err = lesson.Parse(e.Lessons[side])
			}
		}
		j.games[e.Game] = game
	}
	return err
}

func (j *journal) add(e entry) error {
	e.Version = journalVersion
	if err := j.take(e); err != nil {
		return err
	}
	return j.file.Append(e)
}
