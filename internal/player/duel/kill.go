package duel

import (
	"rensa/board"
	"rensa/game"
	"rensa/internal/player/search"
)

// Kills reports whether a search finds no way out for the opponent from a strike
// that fires now, its move on this very turn included.
func (d *Duel) Kills(now search.Strike, share float64) bool {
	foe := d.at.Sides[1]
	_, sent := d.at.Fired(0, now)
	rows := (foe.Stock + sent) / game.GarbageRow
	if rows == foe.Stock/game.GarbageRow || foe.Field.Top()+rows <= board.Height {
		return false
	}
	if doomed(foe) && now.Garbage < search.GoodStrike {
		return false // it adds little, and the blocks are needed if the opponent escapes
	}
	q := d.at.Query(foe, 0, d.params.AnswerDepth)
	q.Incoming, q.Pinned, q.Tidy = now.Incoming(sent), d.courseBeyond(-1).Moves, false
	found := d.at.Search(q, share)
	for _, answer := range found.Strikes {
		if after, _ := q.PlayOut(answer.Moves); answer.Exists() && !doomed(after) {
			return false
		}
	}
	return found.Buried || sent >= board.Width*board.Height
}

// doomed reports whether the garbage owed to a side would reach past the top
// even if it could dig out a row.
func doomed(side game.Side) bool {
	return side.Field.Top()+side.Stock/game.GarbageRow > board.Height+1
}
