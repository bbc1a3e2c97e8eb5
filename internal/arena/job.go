// Package arena referees games between bots, keeps a journal of them, and says
// what the results are worth.
package arena

import (
	"fmt"
	"time"

	"rensa/board"
	"rensa/game"
	"rensa/internal/beam"
	"rensa/runner"
)

// Job is all that decides one game. It can travel as JSON.
type Job struct {
	Game   int       `json:"game"` // from 1; it comes back in the record
	Bots   [2]Bot    `json:"bots"`
	Packs  Packs     `json:"packs"`
	Seeds  [2]uint64 `json:"seeds"` // of built-in players
	Limits Limits    `json:"limits"`
	Solo   bool      `json:"solo,omitempty"` // A plays alone, until its first strike
}

// NewJob deals game number n of the series that seed names, and gives each
// seat a seed of its own.
func NewJob(seed uint64, n int, bots [2]Bot, limits Limits) Job {
	base := beam.Mix(beam.Mix(seed) + uint64(n))
	return Job{
		Game:   n,
		Bots:   bots,
		Packs:  game.Deal(base),
		Seeds:  [2]uint64{beam.Mix(base + 1), beam.Mix(base + 2)},
		Limits: limits,
	}
}

// Packs is a game's packs, written as a line of a packs file.
type Packs []board.Pack

// MarshalText writes the line.
func (p Packs) MarshalText() ([]byte, error) { return []byte(runner.FormatPacks(p)), nil }

// UnmarshalText reads the line.
func (p *Packs) UnmarshalText(text []byte) (err error) {
	*p, err = runner.ParsePacks(string(text))
	return err
}

// Bounds of [Limits].
const (
	MaxClock = 24 * time.Hour
	MaxNodes = 1_000_000_000
)

// Limits say how long the bots may think.
type Limits struct {
	Clock time.Duration `json:"clock_ns"`                // for the whole game
	Turn  time.Duration `json:"turn_limit_ns,omitempty"` // 0 for no limit but the clock
	// Nodes, if above 0, replaces both for built-in players; see [ai.Options].
	Nodes int `json:"nodes,omitempty"`
	// InTurn has the bots think one after the other, so that a game takes one core.
	InTurn bool `json:"in_turn,omitempty"`
}

// Validate refuses limits under which no game can be played.
func (l Limits) Validate() error {
	switch {
	case l.Clock < time.Millisecond || l.Clock > MaxClock:
		return fmt.Errorf("the clock is %v: want 1ms to %v", l.Clock, MaxClock)
	case l.Turn < 0 || l.Turn > MaxClock:
		return fmt.Errorf("the turn limit is %v: want 0 for none, or up to %v", l.Turn, MaxClock)
	case l.Nodes < 0 || l.Nodes > MaxNodes:
		return fmt.Errorf("the budget is %d nodes: want 0 for none, or up to %d", l.Nodes, MaxNodes)
	}
	return nil
}

// allowance is the longest that a turn may take with that much time left.
func (l Limits) allowance(clock time.Duration) time.Duration {
	if l.Turn > 0 {
		return min(l.Turn, clock)
	}
	return clock
}

// timed reports whether the bot plays by the clock.
func (l Limits) timed(bot Bot) bool { return l.Nodes == 0 || !bot.BuiltIn() }
