// Package arena referees games between bots, keeps a journal of them, and says
// what the results are worth.
package arena

import (
	"time"

	"rensa/game"
	"rensa/internal/beam"
	"rensa/internal/player/lesson"
	"rensa/internal/record"
)

// Job is all that decides one game. It can travel as JSON.
type Job struct {
	Game   int           `json:"game"` // from 1; it comes back in the record
	Bots   [2]Bot        `json:"bots"`
	Packs  record.Packs  `json:"packs"`
	Seeds  [2]uint64     `json:"seeds"` // of built-in players
	Limits record.Limits `json:"limits"`
	Solo   bool          `json:"solo,omitempty"` // A plays alone, until its first strike
	// KeepStderr has the record hold outside bots' standard error by turn.
	KeepStderr bool `json:"keep_stderr,omitempty"`
	// Whims has a champion in that seat follow them, and leave its lesson in the record.
	Whims [2]*lesson.Whims `json:"whims,omitzero"`
}

// NewJob deals game number n of the series that seed names, and gives each
// seat a seed of its own.
func NewJob(seed uint64, n int, bots [2]Bot, limits record.Limits) Job {
	base := beam.Mix(beam.Mix(seed) + uint64(n))
	return Job{
		Game:   n,
		Bots:   bots,
		Packs:  game.Deal(base),
		Seeds:  [2]uint64{beam.Mix(base + 1), beam.Mix(base + 2)},
		Limits: limits,
	}
}

// allowance is the longest that a turn may take with that much time left.
func allowance(l record.Limits, clock time.Duration) time.Duration {
	if l.Turn > 0 {
		return min(l.Turn, clock)
	}
	return clock
}

// Timed reports whether either bot plays by the clock.
func Timed(bots [2]Bot, limits record.Limits) bool {
	return bots[0].timed(limits.Of(0)) || bots[1].timed(limits.Of(1))
}

// timed reports whether the bot plays by the clock: nodes bind only built-in players.
func (b Bot) timed(budget record.Budget) bool { return budget.Nodes == 0 || !b.BuiltIn() }

func (j *Job) timed(side int) bool { return j.Bots[side].timed(j.Limits.Of(side)) }
