package ai

import (
	"rensa/board"
	"rensa/game"
)

// book is the strongest known strike of one side for each firing turn. It
// outlives the search that filled it, so a wide search is not lost on the
// narrower ones after it. Element d fires d turns from now.
type book []strike

// replay plays a line out, and returns the strike that it makes, if it ends
// with one and survives, and the side after it.
func replay(side game.Side, packs []board.Pack, moves []board.Move) (strike, game.Side) {
	var effect game.Effect
	for i, move := range moves {
		if i >= len(packs) || !side.Legal(move) {
			return strike{}, side
		}
		if effect = side.PlayAlone(packs[i], move); side.Field.ToppedOut() {
			return strike{}, side
		}
	}
	if effect.Score == 0 {
		return strike{}, side
	}
	return strike{moves: moves, Effect: effect}, side
}

// after is the strike once that many of its moves have been played.
func (s strike) after(played int) strike {
	s.moves = s.moves[played:]
	return s
}

// from returns what the line achieves from a side that may not be the one it was found for.
func (s strike) from(side game.Side, packs []board.Pack) strike {
	still, _ := replay(side, packs, s.moves)
	if still.Effect == s.Effect {
		still.residue = s.residue
	}
	return still
}

// advanced returns what the lines still achieve a turn later, from the side as
// it then really is.
func (b book) advanced(side game.Side, packs []board.Pack) (next book) {
	for _, line := range b {
		if len(line.moves) > 1 {
			next.add(line.after(1).from(side, packs))
		}
	}
	return next
}

func (b *book) add(strikes ...strike) {
	for _, s := range strikes {
		if !s.exists() {
			continue
		}
		for len(*b) < len(s.moves) {
			*b = append(*b, strike{})
		}
		if known := &(*b)[s.wait()]; s.beats(known) {
			*known = s
		}
	}
}

// at returns the strike that fires that many turns from now, if there is one.
func (b book) at(wait int) strike {
	if wait < 0 || wait >= len(b) {
		return strike{}
	}
	return b[wait]
}

// firstOver returns the earliest strike that sends more than that, if there is one.
func (b book) firstOver(garbage int) strike {
	for _, s := range b {
		if s.Garbage > garbage {
			return s
		}
	}
	return strike{}
}

// biggestBy returns the earliest of the strikes that send the most within that
// wait, if any sends garbage.
func (b book) biggestBy(wait int) (biggest strike) {
	for _, s := range b[:max(min(len(b), wait+1), 0)] {
		if s.Garbage > biggest.Garbage {
			biggest = s
		}
	}
	return biggest
}

// fastestGrowing returns the chain that is furthest ahead of ordinary growth.
func (b book) fastestGrowing() (best strike) {
	lead := func(s strike) int { return 10*s.Chain - 6*s.wait() }
	for _, s := range b {
		if s.Garbage >= leastSpoiler && (!best.exists() || lead(s) >= lead(best)) {
			best = s
		}
	}
	return best
}

// records returns the strikes that send more than every earlier one.
func (b book) records() (records []strike) {
	most := 0
	for _, s := range b {
		if s.Garbage > most {
			records, most = append(records, s), s.Garbage
		}
	}
	return records
}
