package duel

import (
	"rensa/game"
	"rensa/internal/player/odds"
	"rensa/internal/player/opponent"
	"rensa/internal/player/search"
)

// The sides of a duel.
const (
	player = iota
	foe
)

// Meeting is a line of each side, played up to the turn on which one or both fire,
// or on which a braced line finds that they have not.
type Meeting struct {
	Wait       int     // for that turn
	Likelihood float64 // by the forecast
	// Views are what the network was shown: at a glance, and then after any searches.
	Views   []odds.Features
	logOdds float64

	line    Line
	threat  opponent.Threat
	stances [2]stance
}

// stance is one side of a meeting.
type stance struct {
	course search.Strike // from now on: as it was meant, until a search finds it an answer
	after  game.Side     // the meeting's turn
	effect game.Effect   // of its move on that turn
	sent   int           // past its own stock

	found *answers    // nil at a glance
	later search.Book // those that come after the meeting
	guard int         // links of a braced line's answer to the next threat, if the first has not come
}

func (s *stance) fired() bool { return s.effect.Garbage >= search.LeastSpoiler }

// hitBy reports whether it has yet to fire, and the other has sent it garbage that will land.
func (s *stance) hitBy(other *stance) bool {
	return !s.fired() && other.sent > 0 && s.after.Stock >= game.GarbageRow
}

func (d *Duel) meet(line Line, threat opponent.Threat, wait int, likelihood float64) Meeting {
	m := Meeting{Wait: wait, Likelihood: likelihood, line: line, threat: threat}
	m.stances[player].course, m.stances[foe].course = line.Strike, threat.Strike
	d.judge(&m)
	return m
}

// play takes both sides along their courses to the end of the meeting's turn.
func (d *Duel) play(m *Meeting) {
	var state game.State
	var effects [2]game.Effect
	for i := range m.stances {
		s := &m.stances[i]
		if state.Sides[i] = d.sideAfter(i, s.course, m.Wait); m.Wait < len(s.course.Moves) {
			effects[i] = state.Sides[i].Play(d.at.Ahead[m.Wait], s.course.Moves[m.Wait])
		}
		s.effect, s.sent = effects[i], max(effects[i].Garbage-state.Sides[i].Stock, 0)
	}
	state.Exchange(effects)
	m.stances[player].after, m.stances[foe].after = state.Sides[player], state.Sides[foe]
}

// sideAfter is a side after that many moves of a course, or all that it has.
func (d *Duel) sideAfter(side int, course search.Strike, moves int) game.Side {
	q := d.at.Query(d.at.Sides[side], 0, 0)
	after, _ := q.PlayOut(course.Moves[:min(moves, len(course.Moves))])
	return after
}
