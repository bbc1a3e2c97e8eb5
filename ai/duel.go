package ai

import (
	"rensa/board"
	"rensa/game"
)

// duel plays out exchanges from one position.
type duel struct {
	*champion
	*position
	threats forecast
	guard   []board.Move // how the opponent builds while it does not fire
	share   float64      // of the clock, for each search
}

// weigh returns the outlook of following a line, less any initiative lost. The opponent
// may strike first, strike on the same turn, or wait and answer. Here and below
// products are converted before they are added, so that no CPU fuses the two.
func (d *duel) weigh(option strike, needsGarbage bool) float64 {
	const wastedTurn = 0.2 // a line that counts on garbage has no use without it
	first := d.stalemate() - wastedTurn
	if !needsGarbage {
		first = d.believed(d.strikeFirst(option), option.wait())
	}
	worst, mean := first, first
	for _, threat := range d.threats {
		var outcome float64
		switch {
		case threat.wait() < option.wait():
			outcome = d.strikeSecond(option, threat.strike) - d.initiative()
		case threat.wait() == option.wait() && !needsGarbage:
			outcome = d.strikeTogether(option, threat.strike) - d.initiative()/3
		default:
			continue
		}
		outcome = d.feared(outcome, threat.wait())
		worst, mean = min(worst, outcome), mean+float64(threat.chance*(outcome-first))
	}
	caution := d.config.Champion.Caution
	return float64(caution*worst) + float64((1-caution)*mean)
}

// initiative is the outlook that it loses by firing second in a race. Games
// favour the first strike by more than the garbage that the searches count.
func (d *duel) initiative() float64 {
	if !d.races() {
		return 0
	}
	return d.config.Champion.Initiative
}

// strikeTogether is the outlook if both fire on the same turn.
func (d *duel) strikeTogether(option, threat strike) float64 {
	own, sent := d.fired(d.Sides[0], option)
	foe, taken := d.fired(d.Sides[1], threat)
	own.Stock, foe.Stock = own.Stock+max(taken-sent, 0), foe.Stock+max(sent-taken, 0)
	turn := d.Turn + len(option.moves)
	return outlookOf(d.standing(own, turn) - d.standing(foe, turn))
}

// strikeFirst is the outlook if the opponent has not fired before the option
// does. It builds until then, and answers from that very turn on.
func (d *duel) strikeFirst(option strike) float64 {
	foe, wait := d.Sides[1], option.wait()
	line := d.guard
	if wait == 0 {
		line = d.goals[1].moves
	}
	own, sent := d.fired(d.Sides[0], option)
	played := min(max(wait-1, 0), len(line)) // its last move is left open, or one unlucky line would flatter the option
	_, foe = replay(foe, d.ahead, line[:played])
	answer := d.answer(foe, played, line[played:], incoming{wait - played, sent, game.Drain(option.Chain)})
	chainGain, blastGain := d.answerGains(sent + foe.Stock)
	outlook := d.outlook(answer, own, wait, chainGain)
	if d.readsSkill() {
		answer.query = d.farming(answer.query)
		answer.found = d.search(d.position, answer.query, d.share)
		outlook = max(outlook, d.outlook(answer, own, wait, blastGain))
	}
	return -outlook
}

// answerGains are how much more the opponent's chain and its blast are expected
// to send than a short search finds. Both keep growing while the garbage that
// it is owed leaves them room.
func (d *duel) answerGains(owed int) (chain, blast float64) {
	const roomForChain, roomForBlast = 3 * game.GarbageRow, 10 * game.GarbageRow
	chain, blast = d.config.Champion.AnswerGain, 1
	if owed < roomForChain {
		chain *= 1.5
	}
	if owed < roomForBlast {
		blast = 1.8
	}
	return chain, blast
}

// guarding is the opponent's line if it keeps an answer ready. Its line to a
// strike of its own would flatter an attack, which often buries that trigger.
func (d *duel) guarding() []board.Move {
	return d.guardedLine(d.Sides[1], d.Turn, d.config.Champion.sight()+beyondGoal-1, readShare)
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
	return d.outlook(defender, foe, threat.wait(), 1)
}

// withShare returns the same duel with more time for each search.
func (d *duel) withShare(share float64) *duel {
	wider := *d
	wider.share = share
	return &wider
}

// defence is a search of a side under attack.
type defence struct {
	query  query
	found  findings
	played int // turns from the position to the search's root
}

func (d *duel) answer(side game.Side, played int, pinned []board.Move, attack incoming) defence {
	q := d.query(side, d.Turn+played, attack.wait+d.config.Champion.AnswerDepth)
	q.pinned, q.incoming, q.tidy = pinned, attack, false
	return defence{q, d.search(d.position, q, d.share), played}
}
