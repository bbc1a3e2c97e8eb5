package lesson

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"

	"rensa/internal/player/duel"
	"rensa/internal/player/odds"
	"rensa/internal/player/search"
)

// Of a long game only the end is kept, or a few stalemates would outweigh the rest.
const mostTurns = 100

// Lesson is what one player's game teaches.
type Lesson struct {
	// Turns has, for each turn with a choice, the views of the meetings that came to
	// pass. The last of a turn is the best informed.
	Turns   [][]odds.Features
	Chances []float32 // that the player gave itself on those turns
	// The signs of the turns on which the opponent did strike, and did not.
	Struck, Held []odds.Features
}

// Lesson sums the diary up once the game is over.
func (d *Diary) Lesson() (l Lesson) {
	for today := max(len(d.days)-mostTurns, 0); today < len(d.days); today++ {
		wait, byFoe := d.nextStrike(today)
		for turn, signs := range d.days[today].signs {
			switch {
			case turn == wait && byFoe:
				l.Struck = append(l.Struck, signs)
			case turn <= wait:
				l.Held = append(l.Held, signs)
			}
		}
		var views []odds.Features
		for _, meetings := range d.days[today].verdicts {
			views = append(views, cameToPass(meetings, wait, byFoe).Views...)
		}
		if len(views) > 0 {
			l.Turns, l.Chances = append(l.Turns, views), append(l.Chances, float32(d.days[today].chance))
		}
	}
	return l
}

// nextStrike is the wait for either side's next strike, or for the last turn whose end it saw.
func (d *Diary) nextStrike(today int) (wait int, byFoe bool) {
	for wait = 0; today+wait+1 < len(d.days); wait++ {
		before, after := &d.days[today+wait].state.Sides, &d.days[today+wait+1].state.Sides
		if byFoe = search.HasStruck(&before[1], &after[1]); byFoe || search.HasStruck(&before[0], &after[0]) {
			return wait, byFoe
		}
	}
	return wait - 1, false
}

func cameToPass(meetings []duel.Meeting, wait int, byFoe bool) *duel.Meeting {
	if i := slices.IndexFunc(meetings, func(m duel.Meeting) bool { return byFoe && m.Wait >= wait }); i >= 0 {
		return &meetings[i]
	}
	return &meetings[len(meetings)-1]
}

// Bytes is the lesson as it travels and is stored.
func (l Lesson) Bytes() []byte {
	var out bytes.Buffer
	_ = gob.NewEncoder(&out).Encode(l) // slices of numbers always encode
	return out.Bytes()
}

// Parse undoes [Lesson.Bytes].
func Parse(stored []byte) (l Lesson, err error) {
	if err := gob.NewDecoder(bytes.NewReader(stored)).Decode(&l); err != nil {
		return Lesson{}, fmt.Errorf("not a lesson: %w", err)
	}
	misfit := func(all []odds.Features, size int) bool {
		return slices.ContainsFunc(all, func(f odds.Features) bool { return len(f) != size })
	}
	badTurn := func(views []odds.Features) bool { return len(views) == 0 || misfit(views, odds.OutcomeInputs) }
	if slices.ContainsFunc(l.Turns, badTurn) || misfit(l.Struck, odds.ForecastInputs) || misfit(l.Held, odds.ForecastInputs) {
		return Lesson{}, errors.New("a lesson has other features than this program's")
	}
	return l, nil
}
