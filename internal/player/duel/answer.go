package duel

import (
	"slices"

	"rensa/board"
	"rensa/game"
	"rensa/internal/player/chance"
	"rensa/internal/player/search"
)

// warning is how many moves the opponent is taken to make with the player's strike in
// mind. It sees the pile, and a guess at those moves would seldom be the ones that save it.
const warning = 2

// moment is a side, some turns from now, and the garbage that it expects.
type moment struct {
	side     game.Side
	played   int
	incoming search.Incoming
}

// answers are what searches find from a moment.
type answers struct {
	chance.Prospects
	verified bool
}

// lookCloser searches for a new course for the side that the meeting has upset.
func (d *Duel) lookCloser(m *Meeting) {
	own, other, next := &m.stances[player], &m.stances[foe], m.Wait+1
	switch {
	case other.hitBy(own):
		from := min(max(next-warning, 0), len(other.course.Moves))
		incoming := search.Incoming{Wait: m.Wait - from, Garbage: own.sent, Drain: game.Drain(own.effect.Chain)}
		d.reroute(m, foe, moment{d.sideAfter(foe, other.course, from), from, incoming})
	case own.hitBy(other) || m.line.IsBraced():
		if incoming := m.threat.Incoming(); incoming.Wait >= next && incoming.Wait <= d.params.Sight {
			incoming.Wait -= next
			guards := d.answersOf(moment{own.after, next, incoming}, own.course.Moves[next:])
			own.guard = linksOf(guards.BestAnswer(other.after, incoming.Wait+1).Strike)
		}
		d.reroute(m, player, moment{side: own.after, played: next})
	default:
		return
	}
	d.judge(m)
}

// reroute has a side leave its course at that moment, for its best answer or else a quiet line.
func (d *Duel) reroute(m *Meeting, side int, from moment) {
	s, forewarned := &m.stances[side], m.Wait+1-from.played
	s.found = d.answersOf(from, s.course.Moves[from.played:])
	s.later = s.found.Strikes.After(forewarned)
	best := s.found.BestAnswer(m.stances[1-side].after, forewarned).Strike
	if !best.Exists() {
		best.Moves = s.found.Quiet
	}
	if len(best.Moves) >= forewarned {
		best.Moves = slices.Concat(s.course.Moves[:from.played], best.Moves)
		s.course = best
	}
}

func (d *Duel) answersOf(at moment, pinned []board.Move) *answers {
	if known := d.searched[at]; known != nil {
		return known
	}
	q := d.at.Query(at.side, at.played, at.incoming.Wait+d.params.AnswerDepth)
	q.Incoming, q.Pinned, q.Tidy = at.incoming, pinned, false
	found := d.at.Search(q, d.params.AnswerShare)
	a := &answers{Prospects: chance.Prospects{Query: q, Strikes: found.Strikes, Quiet: found.Quiet, Buried: found.Buried}}
	if q.Pinned = nil; d.params.Farming && search.MayFarm(&at.side) {
		a.Strikes.Add(d.at.Search(q.Farming(d.params.GaugeWeight), d.params.AnswerShare).Strikes...)
	}
	d.searched[at] = a
	return a
}

// Verify searches widely for the opponent's answer to a line that fires soon, and
// reports whether that is new. The line that looks best is often one whose answer was missed.
func (d *Duel) Verify(v *Verdict) bool {
	known := v.Meetings[len(v.Meetings)-1].stances[foe].found
	return v.Wait() <= d.params.VerifySight && known != nil && d.verify(known)
}

func (d *Duel) verify(known *answers) (searched bool) {
	if known.verified || d.params.VerifyShare == 0 {
		return false
	}
	found := d.at.SearchAnswers(known.Query, d.params.VerifyShare/float64(1+2*known.Query.Incoming.Wait))
	if known.Strikes.Add(found.Strikes...); !found.Buried {
		known.Quiet, known.Buried = found.Quiet, false
	}
	known.verified = true
	return true
}
