package ai

import (
	"rensa/board"
	"rensa/game"
)

// takeKill fires a strike of any size at once if the opponent then tops out
// whatever it plays, its move on this very turn included.
func (c *champion) takeKill(p *position) (game.Plan, bool) {
	if !c.config.Champion.Kill || len(c.books[0]) == 0 || !c.books[0][0].exists() {
		return game.Plan{}, false
	}
	now, foe := c.books[0][0], p.Sides[1]
	d := duel{champion: c, position: p, share: exchangeShare / 2}
	_, sent := d.fired(p.Sides[0], now)
	if foe.Field.Top()+(foe.Stock+sent)/game.GarbageRow <= board.Height || sent == 0 {
		return game.Plan{}, false
	}
	defender := d.answer(foe, 0, p.goals[1].moves, incoming{garbage: sent})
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
