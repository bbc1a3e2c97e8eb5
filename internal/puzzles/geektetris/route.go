package geektetris

import (
	"fmt"
	"slices"
)

// route returns the fewest steps that take a piece from its spawn to a lock,
// none of them blocked, or nil if there are none.
func route(b *board, p piece, to position) []operation {
	type visit struct {
		at     position
		from   int
		letter byte
	}
	const positions = Columns * Rows * orientations
	var seen [Rows][Columns][orientations]bool
	queue := append(make([]visit, 0, positions+1), visit{at: p.spawn()})
	for i := 0; i < len(queue); i++ {
		at := queue[i].at
		if at.x == to.x && at.y == to.y && at.orientation%len(shapes[p.kind]) == to.orientation {
			var operations []operation
			for ; i > 0; i = queue[i].from {
				operations = appendStep(operations, queue[i].letter)
			}
			slices.Reverse(operations)
			return operations
		}
		for _, letter := range []byte("CLRD") {
			next := at.after(letter)
			if next.x < 0 || next.x >= Columns || next.y > to.y || seen[next.y][next.x][next.orientation] {
				continue
			}
			seen[next.y][next.x][next.orientation] = true
			if b.fits(p.kind, next) {
				queue = append(queue, visit{next, i, letter})
			}
		}
	}
	return nil
}

func appendStep(operations []operation, letter byte) []operation {
	if last := len(operations) - 1; last >= 0 && operations[last].letter == letter {
		operations[last].count++
		return operations
	}
	return append(operations, operation{letter, 1})
}

// Solution is a record in the strict subset, and what the referee made of it.
type Solution struct {
	Record string
	Game   Game
}

// writeDown turns a solver's moves into a record, and verifies that it is
// strict and scores what the solver claims.
func writeDown(moves []move, claimed int) (Solution, error) {
	var written record
	b := emptyBoard()
	for n, mv := range moves {
		p := sequence()[n]
		written.pieces = append(written.pieces, route(&b, p, mv.position()))
		b.lock(p.footprint(mv))
	}
	text := written.String()
	game, err := Replay(text)
	switch {
	case err != nil:
		return Solution{}, fmt.Errorf("the solver's record is malformed: %w", err)
	case game.NotStrict != "":
		return Solution{}, fmt.Errorf("the solver's record is not strict: %s", game.NotStrict)
	case game.Score != claimed:
		return Solution{}, fmt.Errorf("the solver's record scores %d, not the %d that it claims", game.Score, claimed)
	}
	return Solution{text, game}, nil
}
