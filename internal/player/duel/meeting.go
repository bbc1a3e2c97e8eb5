package duel

import (
	"rensa/board"
	"rensa/game"
	"rensa/internal/player/chance"
	"rensa/internal/player/odds"
	"rensa/internal/player/opponent"
	"rensa/internal/player/search"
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
	before, after game.Side     // the last turn
	effect        game.Effect   // of its move on that turn
	sent          int           // past its own stock
	rest          search.Strike // of its line, as it was meant; none if it has fired
}

// moment is a side, some turns from now.
type moment struct {
	side     game.Side
	played   int
	incoming search.Incoming
}

func (d *Duel) meet(line Line, threat opponent.Threat, wait int, likelihood float64) Meeting {
	m := Meeting{Wait: wait, Likelihood: likelihood, line: line, threat: threat}
	var state game.State
	var effects [2]game.Effect
	for i, course := range [2]search.Strike{line.Strike, threat.Strike} {
		s, q := &m.stances[i], d.at.Query(d.at.Sides[i], 0, 0)
		s.before, _ = q.PlayOut(course.Moves[:min(wait, len(course.Moves))])
		if state.Sides[i] = s.before; wait < len(course.Moves) {
			s.effect, s.rest = state.Sides[i].Play(d.at.Ahead[wait], course.Moves[wait]), course.After(wait+1)
		}
		effects[i], s.sent = s.effect, max(s.effect.Garbage-state.Sides[i].Stock, 0)
	}
	state.Exchange(effects)
	for i := range m.stances {
		m.stances[i].after = state.Sides[i]
	}
	d.judge(&m, [2]*answers{}, nil)
	return m
}

// lookCloser searches for the strikes of a side whose line the meeting has upset.
func (d *Duel) lookCloser(m *Meeting) {
	var found [2]*answers
	var forewarned *answers
	for i, s := range m.stances {
		other := m.stances[1-i]
		hit := other.sent > 0 && s.after.Stock >= game.GarbageRow
		if s.effect.Garbage >= search.LeastSpoiler || !hit && (i == 1 || !m.line.IsBraced()) {
			continue
		}
		found[i] = d.answersOf(moment{side: s.after, played: m.Wait + 1}, s.rest.Moves)
		if i == 1 && m.Wait == 0 { // firing cannot be undone, and its move on this turn is only a guess
			forewarned = d.answersOf(moment{side: s.before, incoming: m.line.Incoming(other.sent)}, m.threat.Moves)
		}
	}
	if found != [2]*answers{} {
		d.judge(m, found, forewarned)
	}
}

// answers are what searches find for a side under attack.
type answers = chance.Prospects

func (d *Duel) answersOf(at moment, pinned []board.Move) *answers {
	if known := d.searched[at]; known != nil {
		return known
	}
	q := d.at.Query(at.side, at.played, d.params.AnswerDepth)
	q.Incoming, q.Pinned, q.Tidy = at.incoming, pinned, false
	found := d.at.Search(q, d.params.AnswerShare)
	a := &answers{Query: q, Strikes: found.Strikes, Buried: found.Buried}
	if q.Pinned = nil; d.params.Farming && search.MayFarm(&at.side) {
		a.Strikes.Add(d.at.Search(q.Farming(d.params.GaugeWeight), d.params.AnswerShare).Strikes...)
	}
	d.searched[at] = a
	return a
}
