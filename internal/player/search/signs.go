package search

import (
	"rensa/board"
	"rensa/game"
)

// What is usual for a good builder of chains.
const (
	UsualDepth = 13 // the packs within which it has its next strike
	GoodStrike = 40 // the garbage above which it stops building and fires
	// CounterDepth is the packs searched just after a strike on it. A deeper search
	// would give up the chain that is there for a later one.
	CounterDepth = 7
	// ExhaustiveDepth is the packs within which any search finds the best strike, or nearly.
	ExhaustiveDepth = 2
	// Beyond is the packs past a plan that a search for its alternatives looks at.
	Beyond = 3
)

// HasStruck reports whether a side has fired more than a spoiler between two of its states.
func HasStruck(before, now *game.Side) bool { return now.Score-before.Score >= 2*LeastSpoiler }

// WasStruck reports whether it has been sent garbage that will land.
func WasStruck(before, now *game.Side) bool {
	return now.Stock >= game.GarbageRow && now.Stock > before.Stock
}

// Crowded reports whether the field, with the garbage owed to it, is about to top out.
func Crowded(side *game.Side) bool {
	digits, garbage := side.Field.Count()
	return digits+garbage+side.Stock >= board.Width*board.Height*3/4
}
