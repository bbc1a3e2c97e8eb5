package ai

import (
	"rensa/board"
	"rensa/game"
)

// hold looks for a line that plans no strike, but keeps the best answer ready
// for whenever the garbage comes. The book has no such line, since it keeps only
// what sends the most if no garbage does.
func (d *duel) hold(bestOutlook float64) (strike, bool) {
	const goodEnough = 0.25
	if !d.mayHold() || bestOutlook >= goodEnough {
		return strike{}, false
	}
	needed := 0 // moves, to outlast every threat by one
	for _, threat := range d.threats {
		needed = max(needed, threat.wait()+2)
	}
	// The beam serves the likeliest threat's turn, and a narrow one goes on from there.
	line := d.guardedLine(d.Sides[0], d.Turn, d.threats[0].wait()+1, exchangeShare/3)
	if len(line) < needed {
		_, side := replay(d.Sides[0], d.ahead, line)
		line = append(line, d.guardedLine(side, d.Turn+len(line), needed-len(line), exchangeShare/10)...)
	}
	return strike{moves: line}, len(line) >= needed
}

// mayHold reports whether a threat is in sight. In a standoff, holding would cost the links that decide it.
func (d *duel) mayHold() bool {
	return d.config.Champion.Hold && len(d.threats) > 0 && !d.overdue() && !d.foe.waits()
}

// guardedLine is that many moves of a side that expects garbage on every turn,
// or fewer if it tops out.
func (d *duel) guardedLine(side game.Side, turn, moves int, share float64) []board.Move {
	q := d.query(side, turn, moves+1)
	const answerPacks = 3 // an answer is built while the rows land
	q.evaluator, q.threatFrom, q.tidy, q.slack = d.guarded, 1, false, answerPacks
	return d.search(d.position, q, share).quiet
}
