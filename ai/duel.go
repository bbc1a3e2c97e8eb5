package ai

import (
	"math"
	"slices"

	"rensa/board"
	"rensa/game"
)

// duel plays out exchanges from one position.
type duel struct {
	*champion
	*position
	threats []strike
	share   float64 // of the clock, for each search
}

// weigh returns the outlook, from -1 to 1, of following a line. The opponent
// may strike first, strike on the same turn, or wait and answer. Here and below
// products are converted before they are added, so that no CPU fuses the two.
func (d *duel) weigh(option strike, needsGarbage bool) float64 {
	outcomes := []float64{0} // a line that counts on garbage has no use without it
	if !needsGarbage {
		outcomes[0] = d.strikeFirst(option)
	}
	for _, threat := range d.threats {
		if threat.wait() < option.wait() {
			outcomes = append(outcomes, d.strikeSecond(option, threat))
		}
	}
	sum := 0.0
	for _, outcome := range outcomes {
		sum += outcome
	}
	caution := d.config.Champion.Caution
	return float64(caution*slices.Min(outcomes)) + float64((1-caution)*sum/float64(len(outcomes)))
}

// strikeFirst is the outlook if the opponent has not fired before the option
// does. It builds until then, and answers from that very turn on.
func (d *duel) strikeFirst(option strike) float64 {
	foe, wait := d.Sides[1], option.wait()
	line := d.found[1].quiet
	for _, s := range d.books[1].records() {
		if s.wait() >= wait {
			line = s.moves
			break
		}
	}
	played := min(wait, len(line))
	_, foe = replay(foe, d.ahead, line[:played])
	own, sent := d.fired(d.Sides[0], option)
	answer := d.answer(foe, played, line[played:], incoming{wait - played, sent})
	return -d.outlook(answer, own, wait)
}

// strikeSecond is the outlook if the threat fires while the option is still
// being built.
func (d *duel) strikeSecond(option, threat strike) float64 {
	foe, sent := d.fired(d.Sides[1], threat)
	played := threat.wait() + 1
	_, own := replay(d.Sides[0], d.ahead, option.moves[:played])
	own.Stock += sent
	own.Gauge = max(own.Gauge-game.Drain(threat.Chain), 0)
	defender := d.answer(own, played, option.moves[played:], incoming{})
	if played == 1 {
		d.keepLeads(defender.found.strikes, 0)
	}
	return d.outlook(defender, foe, threat.wait())
}

// withShare returns the same duel with more time for each search.
func (d *duel) withShare(share float64) *duel {
	wider := *d
	wider.share = share
	return &wider
}

// fired returns a side after its strike, and the garbage that gets past its own stock.
func (d *duel) fired(side game.Side, s strike) (after game.Side, sent int) {
	_, before := replay(side, d.ahead, s.moves[:s.wait()])
	after = before
	after.PlayAlone(d.ahead[s.wait()], s.moves[s.wait()])
	before.LandGarbage()
	return after, max(s.Garbage-before.Stock, 0)
}

// defence is a search of a side under attack.
type defence struct {
	query  query
	found  findings
	played int // turns from the position to the search's root
}

func (d *duel) answer(side game.Side, played int, pinned []board.Move, attack incoming) defence {
	q := d.query(side, d.Turn+played, attack.wait+d.config.Champion.AnswerDepth)
	q.pinned, q.incoming = pinned, attack
	return defence{q, d.search(d.position, q, d.share), played}
}

// outlook is how the defender stands after its best answer to an attacker who
// fired that many turns from now.
func (d *duel) outlook(defender defence, attacker game.Side, wait int) float64 {
	tempo, q := d.config.Champion.Tempo, &defender.query
	unanswered := q.root
	unanswered.Stock += q.incoming.garbage
	best := burden(attacker) - burden(unanswered) + float64(tempo*float64(wait))
	if defender.found.buried {
		best = burden(attacker) - deadly
	}
	for _, answer := range defender.found.strikes[min(q.incoming.wait, len(defender.found.strikes)):] {
		lastHope := defender.found.buried && answer.exists()
		if answer.Garbage < leastSpoiler && !lastHope {
			continue
		}
		after, sent := q.playOut(answer.moves)
		if answer.wait() > q.incoming.wait+1 { // nearer ones have been searched exhaustively
			gain := int(float64(answer.Garbage) * (d.config.Champion.AnswerGain - 1))
			balance := sent + gain - after.Stock
			sent, after.Stock = max(balance, 0), max(-balance, 0)
		}
		hit := attacker
		hit.Stock += sent
		headStart := defender.played + answer.wait() - wait
		best = max(best, burden(hit)-burden(after)-float64(tempo*float64(headStart)))
	}
	const even = 60 // the lead, in garbage, that counts as half a win
	return best / (even + math.Abs(best))
}

// deadly is the burden of a side that tops out.
const deadly = 300

// burden is how badly off a side is, in garbage. Digits count half, since some
// will join a chain. The last rows count double, and so do those by which the
// garbage would lift the highest column past the top, but for one dug out.
func burden(side game.Side) float64 {
	const tight, digs = 90, 1
	digits, garbage := side.Field.Count()
	load := garbage + side.Stock + digits/2
	load += max(load-tight, 0)
	if excess := side.Field.Top() + side.Stock/game.GarbageRow - board.Height; excess > digs {
		load += 2 * game.GarbageRow * (excess - digs)
	}
	return float64(min(load, deadly))
}
