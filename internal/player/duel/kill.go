package duel

import (
	"rensa/board"
	"rensa/game"
	"rensa/internal/player/search"
)

// Kills reports whether a search finds no way out for the opponent from a strike
// that fires now, its move on this very turn included.
func (d *Duel) Kills(now search.Strike) bool {
	target, sent := d.at.Sides[foe], d.at.Sent(player, now)
	rows := (target.Stock + sent) / game.GarbageRow
	if rows == target.Stock/game.GarbageRow || target.Field.Top()+rows <= board.Height {
		return false
	}
	if doomed(target) && now.Garbage < search.GoodStrike {
		return false // it adds little, and the blocks are needed if the opponent escapes
	}
	found := d.answersOf(moment{side: target, incoming: now.Incoming(sent)}, d.courseBeyond(-1).Moves)
	d.verify(found)
	for _, answer := range found.Strikes {
		if after, _ := found.Query.PlayOut(answer.Moves); answer.Exists() && !doomed(after) {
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
