// Package league improves the champion's judgement by play. In each generation it
// fits a candidate to the lessons so far, promotes it only if it wins a sequential
// test against the best, and has the best practise against its own past and the
// other styles. The result depends only on the settings.
//
// Products are converted before they are added, so that no CPU fuses the two.
package league

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"rensa"
	"rensa/internal/arena"
	"rensa/internal/beam"
	"rensa/internal/learn/duel"
	"rensa/internal/player/odds"
	"rensa/internal/record"
)

// Settings are what a generation's judgement depends on.
type Settings struct {
	Seed     uint64   `json:"seed"`
	Games    int      `json:"games"` // the most of practice in a generation
	Nodes    int      `json:"nodes"`
	Partners []string `json:"partners,omitempty"`
	Build    string   `json:"build"` // which [Run] fills in
}

func (s *Settings) String() string {
	return fmt.Sprintf("--seed %d --games %d --nodes %d, partners %q, build %s", s.Seed, s.Games, s.Nodes, s.Partners, s.Build)
}

// The defaults, which made the built-in judgement.
const (
	DefaultGenerations = 4
	DefaultGames       = 1600
	DefaultNodes       = 6000
)

// Gate is the test that a candidate has to win.
var Gate = arena.SPRT{Elo0: -10, Elo1: 40}

// Job is a league, and where it is played and kept.
type Job struct {
	Settings    Settings
	Partners    []arena.Bot // as Settings names them
	Generations int
	Dir         string
	Executors   []arena.Executor
	Force       bool // whether to replace a judgement that this league did not write
	// OnProgress, if set, is told how much of the [Job.Work] is done, and OnGeneration of the league after each generation.
	OnProgress   func(generation, done int)
	OnGeneration func(*Report) error
}

// Work is the most games that the league can take.
func (j *Job) Work() int { return j.Settings.workUpTo(j.Generations) }

func (s *Settings) workUpTo(last int) (games int) {
	for generation := 1; generation <= last; generation++ {
		games += s.practiceGames(generation) + s.mostGateGames()
	}
	return games
}

type league struct {
	Job
	journal  *journal
	styles   []member
	promoted []member
	studies  []study
	report   Report
	done     int // of the work
}

// Run plays what the journal lacks. With an error it still reports the generations that are done.
func Run(ctx context.Context, job Job) (_ *Report, err error) {
	job.Settings.Build = rensa.Build()
	l := &league{Job: job}
	if l.styles, err = l.sparringStyles(); err != nil {
		return &l.report, err
	}
	if l.journal, err = openJournal(job.Dir, job.Settings); err != nil {
		return &l.report, err
	}
	l.report.Resumed = len(l.journal.games)
	err = l.output().Check()
	for generation := 0; generation <= job.Generations && err == nil; generation++ {
		if err = l.advance(ctx, generation); err == nil {
			err = l.publish()
		}
	}
	return &l.report, errors.Join(err, l.journal.file.Close())
}

// advance begins with the practice that the generation learns from, so that the last ends with its gate.
func (l *league) advance(ctx context.Context, generation int) error {
	if generation > 0 {
		l.done = l.Settings.workUpTo(generation - 1)
		if _, err := l.play(ctx, generation, l.practice(generation)); err != nil {
			return err
		}
	}
	judgement, err := l.judgementOf(ctx, generation)
	if err != nil {
		return err
	}
	candidate, err := l.pupil(generation, judgement)
	if err != nil {
		return err
	}
	result, games := Generation{Number: generation, Promoted: true}, []played(nil)
	if generation > 0 {
		if result, games, err = l.test(ctx, generation, candidate); err != nil {
			return err
		}
	}
	if result.Promoted {
		l.promoted, l.report.Best, l.report.Judgement = append(l.promoted, candidate), generation, judgement
		l.report.Calibration = duel.Calibration{}
	}
	calibrate(&l.report.Calibration, games, 1-odds.Flag(result.Promoted))
	l.report.Generations = append(l.report.Generations, result)
	l.report.rate()
	return nil
}

// test plays a candidate's gate. Games are judged in whole blocks, so that their order does not matter.
func (l *league) test(ctx context.Context, generation int, candidate member) (result Generation, all []played, _ error) {
	const block = 40
	result = Generation{Number: generation, Lessons: len(l.studies)}
	for result.Test.Accepted == "" && len(all) < l.Settings.mostGateGames() {
		games, err := l.play(ctx, generation, l.gate(generation, candidate, len(all), min(len(all)+block, l.Settings.mostGateGames())))
		if err != nil {
			return result, nil, err
		}
		result.count(games)
		all = append(all, games...)
	}
	return result, all, nil
}

func (l *league) judgementOf(ctx context.Context, generation int) (*odds.Judgement, error) {
	if generation == 0 {
		return &odds.Judgement{Version: odds.Version}, nil
	}
	if known := l.journal.fits[generation]; known != nil {
		return known, nil
	}
	judgement, err := fit(ctx, l.studies, beam.Mix(l.Settings.Seed)+uint64(generation))
	if err != nil {
		return nil, err
	}
	return judgement, l.journal.add(entry{Generation: generation, Judgement: judgement})
}

// play has the fixtures played that the journal lacks, and takes in the results of all, in their order.
func (l *league) play(ctx context.Context, generation int, fixtures []fixture) (games []played, _ error) {
	missing := slices.DeleteFunc(slices.Clone(fixtures), func(f fixture) bool {
		_, known := l.journal.games[f.number]
		return known
	})
	l.done += len(fixtures) - len(missing)
	jobs := func(yield func(arena.Job) bool) {
		for i := range missing {
			if !yield(l.jobOf(&missing[i])) {
				return
			}
		}
	}
	err := arena.Execute(ctx, l.Executors, jobs, func(game record.Record) error {
		if l.done++; l.OnProgress != nil {
			l.OnProgress(generation, l.done)
		}
		if game.Faults != [2]string{} { // a forfeit says nothing of the positions before it
			game.Lessons = [2][]byte{}
		}
		return l.journal.add(entry{Game: game.Game, Points: game.Points(), Lessons: game.Lessons})
	})
	if err != nil {
		return nil, err
	}
	for _, f := range fixtures {
		games = append(games, l.journal.games[f.number])
		l.report.count(f.sides[0].name, f.sides[1].name, games[len(games)-1].points)
	}
	l.studies = append(l.studies, l.studiesOf(fixtures, games)...)
	return games, nil
}

func (l *league) studiesOf(fixtures []fixture, games []played) (studies []study) {
	for i, game := range games {
		edge := l.report.edge(fixtures[i].sides[0].name, fixtures[i].sides[1].name)
		for side, seen := range game.lessons {
			if len(seen.Turns) > 0 {
				terms := terms{edge * float32(1-2*side), float32(odds.Flag(fixtures[i].wide))}
				studies = append(studies, study{seen, float32(game.pointsOf(side)), terms})
			}
		}
	}
	return studies
}
