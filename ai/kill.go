package ai

import (
	"rensa/board"
	"rensa/game"
)

// takeKill fires a strike of any size at once if a search then finds no way out
// for the opponent, its move on this very turn included.
func (c *champion) takeKill(p *position) (game.Plan, bool) {
	if !c.config.Champion.Kill || len(c.books[0]) == 0 || !c.books[0][0].exists() {
		return game.Plan{}, false
	}
	now, foe := c.books[0][0], p.Sides[1]
	d := duel{champion: c, position: p, share: exchangeShare / 2}
	_, sent := d.fired(p.Sides[0], now)
	rows := (foe.Stock + sent) / game.GarbageRow
	if rows == foe.Stock/game.GarbageRow || foe.Field.Top()+rows <= board.Height {
		return game.Plan{}, false
	}
	if doomed(foe) && now.Garbage <= c.config.Champion.StrikeCost {
		return game.Plan{}, false // it adds little, and the blocks are needed if the opponent escapes
	}
	defender := d.answer(foe, 0, p.goals[1].moves, incoming{garbage: sent, drain: game.Drain(now.Chain)})
	for _, answer := range defender.found.strikes {
		if after, _ := defender.query.playOut(answer.moves); answer.exists() && !doomed(after) {
			return game.Plan{}, false
		}
	}
	return now.plan("kill"), defender.found.buried || sent >= board.Width*board.Height
}

// doomed reports whether the garbage owed to a side would reach past the top
// even if it could dig out a row.
func doomed(side game.Side) bool {
	return side.Field.Top()+side.Stock/game.GarbageRow > board.Height+1
}
