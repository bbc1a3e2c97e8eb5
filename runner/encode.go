package runner

import (
	"strconv"

	"rensa/board"
	"rensa/game"
)

// AppendPacks appends the bytes that the runner sends before the first turn.
func AppendPacks(text []byte, packs []board.Pack) []byte {
	for _, pack := range packs {
		text = appendRow(text, pack[:2])
		text = appendRow(text, pack[2:])
		text = append(text, "END\n"...)
	}
	return text
}

// AppendTurn appends the bytes that the runner sends to the player of
// state.Sides[0]. Clocks are cut to whole milliseconds.
func AppendTurn(text []byte, state game.State) []byte {
	text = appendNumber(text, int64(state.Turn))
	for _, side := range state.Sides {
		text = appendNumber(text, side.Clock.Milliseconds())
		text = appendNumber(text, int64(side.Stock))
		text = appendNumber(text, int64(side.Gauge))
		text = appendNumber(text, int64(side.Score))
		for y := board.Height - 1; y >= 0; y-- {
			var row [board.Width]board.Cell
			for x := range row {
				row[x] = side.Field.At(x, y)
			}
			text = appendRow(text, row[:])
		}
		text = append(text, "END\n"...)
	}
	return text
}

func appendNumber(text []byte, number int64) []byte {
	return append(strconv.AppendInt(text, number, 10), '\n')
}

func appendRow(text []byte, row []board.Cell) []byte {
	for x, cell := range row {
		if x > 0 {
			text = append(text, ' ')
		}
		text = strconv.AppendInt(text, int64(cell), 10)
	}
	return append(text, '\n')
}
