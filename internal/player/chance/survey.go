package chance

import (
	"rensa/board"
	"rensa/game"
	"rensa/internal/player/search"
)

// Survey is what the searches found in a position.
type Survey struct {
	game.State
	Views [2]View // empty if the game is over
	Over  bool
	// Proven is whether the end is certain. Winner is then 0, 1 or [game.Draw].
	Proven bool
	Winner int
}

// View is what one side can do.
type View struct {
	*Prospects               // if no more garbage comes
	Goal       search.Strike // the strike that is most worth waiting for
	Best       Answer        // to the garbage that it is owed already
	Now, Soon  Attack        // its strongest at once, and the one most worth a few turns
	Pressed    bool          // whether garbage is landing on it, or it is about to top out
	promise    int
}

// Prospects are one side's lines.
type Prospects struct {
	Strikes search.Book
	Quiet   []board.Move // the best line that fires nothing
	Buried  bool         // every such line tops out
	Query   search.Query // that they were searched by
}

// Attack is a strike, played out. The zero value is none.
type Attack struct {
	search.Strike
	Sent    int        // past the attacker's own stock
	Defence *Prospects // of the other side, under that garbage
	Answer  Answer
	promise int // of the field that it leaves
}

// Answer is a side's best strike under garbage, if it has one.
type Answer struct {
	search.Strike
	Trapped bool // no line that was found keeps the side from topping out
	Lead    int  // in garbage, over the other side afterwards
}

// BestAnswer picks among the strikes from that wait on, against a side as it stands by then.
func (p *Prospects) BestAnswer(foe game.Side, wait int) Answer {
	const turnWorth = 4
	unanswered := p.Query.Root
	unanswered.Stock += p.Query.Incoming.Garbage
	best := Answer{Trapped: p.Buried, Lead: burden(foe) - burden(unanswered) - turnWorth*farDepth}
	if p.Buried {
		best.Lead = burden(foe) - deadly - turnWorth*farDepth
	}
	for _, s := range p.Strikes.After(wait) {
		if !s.Exists() || s.Garbage < search.LeastSpoiler && !p.Buried {
			continue
		}
		after, sent := p.Query.PlayOut(s.Moves)
		hit := foe
		hit.Stock += sent
		best.Trapped = best.Trapped && room(after) < -1 // a row can often be dug out
		if lead := burden(hit) - burden(after) - turnWorth*(s.Wait()-wait); lead > best.Lead {
			best.Strike, best.Lead = s, lead
		}
	}
	return best
}

// room is the rows left above the highest column once the stock has landed.
func room(side game.Side) int {
	return board.Height - side.Field.Top() - side.Stock/game.GarbageRow
}

// deadly is the burden of a side that tops out.
const deadly = 300

// burden is the garbage that a side has taken or is owed. Rows past the top count thrice.
func burden(side game.Side) int {
	_, garbage := side.Field.Count()
	return min(garbage+side.Stock+2*game.GarbageRow*max(-room(side), 0), deadly)
}
