package search

import (
	"rensa/board"
	"rensa/game"
)

// Book is the strongest known strike of one side for each firing turn. It
// outlives the search that filled it, so a wide search is not lost on the
// narrower ones after it. Element d fires d turns from now.
type Book []Strike

// Advanced returns what the lines still achieve a turn later, from the side as
// it then really is.
func (b Book) Advanced(side game.Side, packs []board.Pack) (next Book) {
	for _, line := range b {
		if len(line.Moves) > 1 {
			next.Add(line.After(1).From(side, packs, Incoming{}))
		}
	}
	return next
}

// Add keeps each strike that beats the one known for its turn.
func (b *Book) Add(strikes ...Strike) {
	for _, s := range strikes {
		if !s.Exists() {
			continue
		}
		for len(*b) < len(s.Moves) {
			*b = append(*b, Strike{})
		}
		if known := &(*b)[s.Wait()]; s.Beats(known) {
			*known = s
		}
	}
}

// At returns the strike that fires that many turns from now, if there is one.
func (b Book) At(wait int) Strike {
	if wait < 0 || wait >= len(b) {
		return Strike{}
	}
	return b[wait]
}

// After is the part of the book from that wait on. Its lines still start now.
func (b Book) After(wait int) Book { return b[min(wait, len(b)):] }

// FirstOver returns the earliest strike that sends more than that, if there is one.
func (b Book) FirstOver(garbage int) Strike {
	for _, s := range b {
		if s.Garbage > garbage {
			return s
		}
	}
	return Strike{}
}

// BiggestBy returns the earliest of the strikes that send the most within that
// wait, if any sends garbage.
func (b Book) BiggestBy(wait int) (biggest Strike) {
	for _, s := range b[:max(min(len(b), wait+1), 0)] {
		if s.Garbage > biggest.Garbage {
			biggest = s
		}
	}
	return biggest
}

// Goal weighs each strike's size against the wait for it, with no opponent in view.
func (b Book) Goal() (best Strike) {
	const blocksWorth, decisive, patience = 25, 150, 0.75
	most := 0.0
	for _, s := range b {
		if worth := float64(min(s.Garbage, decisive)-blocksWorth) * Power(patience, s.Wait()); worth > most {
			best, most = s, worth
		}
	}
	if !best.Exists() {
		return b.BiggestBy(MaxDepth)
	}
	return best
}
