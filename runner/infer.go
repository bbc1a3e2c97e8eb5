package runner

import (
	"errors"
	"fmt"
	"strings"

	"rensa/board"
	"rensa/game"
)

var sideNames = [2]string{"own", "opponent's"}

// outcome is a side after one move, before the exchange.
type outcome struct {
	move   board.Move
	side   game.Side
	effect game.Effect
}

// inferMoves finds the moves that lead from before to after.
func inferMoves(packs []board.Pack, before, after game.State) (moves [2]board.Move, err error) {
	if after.Turn != before.Turn+1 {
		return moves, fmt.Errorf("its number should be %d", before.Turn+1)
	}
	if before.Turn < 0 || before.Turn >= len(packs) {
		return moves, fmt.Errorf("turn %d has no pack", before.Turn)
	}
	var candidates [2][]outcome
	for i, name := range sideNames {
		from, to := before.Sides[i], after.Sides[i]
		if to.Clock > from.Clock {
			return moves, fmt.Errorf("%s clock rose from %d to %d ms", name, from.Clock.Milliseconds(), to.Clock.Milliseconds())
		}
		if candidates[i], err = movesToField(from, packs[before.Turn], to.Field); err != nil {
			return moves, fmt.Errorf("%s field %w", name, err)
		}
	}
	var fewest []string
	for _, own := range candidates[0] {
		for _, other := range candidates[1] {
			state := game.State{Sides: [2]game.Side{own.side, other.side}}
			state.Exchange([2]game.Effect{own.effect, other.effect})
			differences := differingValues(after, state)
			if len(differences) == 0 {
				return [2]board.Move{own.move, other.move}, nil
			}
			if fewest == nil || len(differences) < len(fewest) {
				fewest = differences
			}
		}
	}
	return moves, errors.New(strings.Join(fewest, "; "))
}

// movesToField returns the legal moves that leave target, or an error that
// describes the nearest miss.
func movesToField(side game.Side, pack board.Pack, target board.Field) ([]outcome, error) {
	var matches []outcome
	var nearest outcome
	var nearestCells [][2]int
	for move := board.Move(0); move.Valid(); move++ {
		if !side.Legal(move) {
			continue
		}
		played := outcome{move: move, side: side}
		played.effect = played.side.Play(pack, move)
		if played.side.Field == target {
			matches = append(matches, played)
		} else if cells := differingCells(&played.side.Field, &target); nearestCells == nil || len(cells) < len(nearestCells) {
			nearest, nearestCells = played, cells
		}
	}
	if len(matches) > 0 {
		return matches, nil
	}
	x, y := nearestCells[0][0], nearestCells[0][1]
	return nil, fmt.Errorf("follows from no move: the cell in column %d, row %d from the bottom is %d, and the nearest move (%v) leaves %d",
		x, y+1, target.At(x, y), nearest.move, nearest.side.Field.At(x, y))
}

func differingCells(a, b *board.Field) (cells [][2]int) {
	for y := range max(a.Top(), b.Top()) {
		for x := range board.Width {
			if a.At(x, y) != b.At(x, y) {
				cells = append(cells, [2]int{x, y})
			}
		}
	}
	return cells
}

func differingValues(got, want game.State) (differences []string) {
	for i, side := range sideNames {
		compare := func(value string, got, want int) {
			if got != want {
				differences = append(differences, fmt.Sprintf("%s %s is %d, want %d", side, value, got, want))
			}
		}
		compare("stock", got.Sides[i].Stock, want.Sides[i].Stock)
		compare("gauge", got.Sides[i].Gauge, want.Sides[i].Gauge)
		compare("score", got.Sides[i].Score, want.Sides[i].Score)
	}
	return differences
}
