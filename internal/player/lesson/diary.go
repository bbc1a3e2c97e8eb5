// Package lesson turns what the champion saw in a game, and what came of it, into
// examples for a league. It decides nothing.
package lesson

import (
	"rensa/game"
	"rensa/internal/beam"
	"rensa/internal/player/duel"
	"rensa/internal/player/odds"
	"rensa/internal/player/opponent"
)

// Whims are tastes for one game, in log odds. They last, so that the player
// follows through on lines that it would not have chosen, and learns their worth.
type Whims struct {
	duel.Taste
	ByTurn float64 `json:"by_turn"` // the most by which it favours a firing turn, drawn from Seed
	Seed   uint64  `json:"seed"`
}

// Diary is one player's notes of a game. A nil one notes nothing, and has no whims.
type Diary struct {
	Whims Whims
	days  []day
}

type day struct {
	state    game.State
	signs    []odds.Features
	verdicts [][]duel.Meeting
	chance   float64
}

func (d *Diary) today() *day { return &d.days[len(d.days)-1] }

// NoteTurn begins each turn.
func (d *Diary) NoteTurn(state game.State) {
	if d != nil {
		d.days = append(d.days, day{state: state})
	}
}

// NoteReading notes what the forecast was made from.
func (d *Diary) NoteReading(reading *opponent.Reading) {
	if d != nil {
		d.today().signs = reading.Signs
	}
}

// NoteVerdict notes a line that was chosen.
func (d *Diary) NoteVerdict(verdict *duel.Verdict) {
	if d != nil {
		d.today().verdicts, d.today().chance = append(d.today().verdicts, verdict.Meetings), verdict.Chance
	}
}

// Whim is its taste for a line.
func (d *Diary) Whim(line duel.Line) float64 {
	if d == nil {
		return 0
	}
	const grain = 1 << 10
	luck := float64(beam.Mix(d.Whims.Seed+uint64(d.today().state.Turn+line.Wait()))%(2*grain))/grain - 1
	return d.Whims.For(line) + float64(d.Whims.ByTurn*luck)
}
