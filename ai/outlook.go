package ai

import (
	"math"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

// outlookOf turns a lead, in garbage, into the chances from -1 to 1. A steeper
// curve makes a setback look nearly as bad as a disaster, and so invites gambles.
func outlookOf(lead float64) float64 {
	const halfWin = 45
	return lead / (halfWin + math.Abs(lead))
}

// outlook is how the defender stands after its best answer to an attacker who
// fired that many turns from now. An answer that had to be searched for is
// taken to send gain times its garbage.
func (d *duel) outlook(defender defence, attacker game.Side, wait int, gain float64) float64 {
	tempo, q := d.config.Champion.Tempo, &defender.query
	attackerTurn := d.Turn + wait + 1
	best := -deadly - d.standing(attacker, attackerTurn)
	if !defender.found.buried {
		// With no answer in sight it has lost the search's turns, and starts about as well as ever.
		unanswered := q.root
		unanswered.Stock += q.incoming.garbage
		const usualLinks = 5
		best += deadly - burden(unanswered) + float64(usualLinks*d.config.Champion.LinkWorth) -
			float64(tempo*float64(d.config.Champion.AnswerDepth-1))
	}
	for _, answer := range defender.found.strikes[min(q.incoming.wait, len(defender.found.strikes)):] {
		lastHope := defender.found.buried && answer.exists()
		if answer.Garbage < leastSpoiler && !lastHope {
			continue
		}
		after, sent := q.playOut(answer.moves)
		if answer.wait() > q.incoming.wait+1 { // nearer ones have been searched exhaustively
			balance := sent + int(float64(answer.Garbage)*(gain-1)) - after.Stock
			sent, after.Stock = max(balance, 0), max(-balance, 0)
		}
		hit := attacker
		hit.Stock += sent
		headStart := defender.played + answer.wait() - wait
		lead := d.standing(after, attackerTurn+headStart) - d.standing(hit, attackerTurn)
		best = max(best, lead-float64(tempo*usefulShare(hit)*float64(headStart)))
	}
	return outlookOf(best)
}

// usefulShare is how much of its head start a side keeps. Garbage buries most of what it built meanwhile.
func usefulShare(side game.Side) float64 {
	const ifBuried = 0.3
	if side.Stock >= 2*game.GarbageRow {
		return ifBuried
	}
	return 1
}

// standing is how well off a side is, in garbage, on the turn after its strike.
func (d *duel) standing(side game.Side, turn int) float64 {
	var score [1]int64
	d.single.Reset()
	d.single.Add(side.Field)
	d.evaluator.Evaluate(d.single, eval.Context{Turn: turn, Packs: d.coming(turn), Left: MaxDepth, Stock: side.Stock}, score[:])
	return float64(d.config.Champion.LinkWorth*float64(score[0])/eval.Unit) - burden(side)
}

// deadly is the burden of a side that tops out.
const deadly = 300

// burden is the garbage that a side has taken or is owed. The field's last rows
// count double, and so do those by which the garbage would lift the highest
// column past the top, but for one dug out.
func burden(side game.Side) float64 {
	const tight, digs = 90, 1
	digits, garbage := side.Field.Count()
	load := garbage + side.Stock
	load += max(load+digits/2-tight, 0) // some of the digits will join a chain
	if excess := side.Field.Top() + side.Stock/game.GarbageRow - board.Height; excess > digs {
		load += 2 * game.GarbageRow * (excess - digs)
	}
	return float64(min(load, deadly))
}
