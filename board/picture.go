package board

import (
	"fmt"
	"strings"
)

// symbols is indexed by cell.
const symbols = ".123456789?#"

// String draws the field from its highest block down, a line a row, with "."
// for an empty cell and "#" for garbage.
func (f Field) String() string {
	var picture strings.Builder
	for y := f.Top() - 1; y >= 0; y-- {
		for x := range Width {
			picture.WriteByte(symbols[f.At(x, y)])
		}
		picture.WriteByte('\n')
	}
	return picture.String()
}

// ParseField reads what [Field.String] draws. Any blanks may part the rows.
func ParseField(picture string) (Field, error) {
	var field Field
	rows := strings.Fields(picture)
	if len(rows) > MaxHeight {
		return Field{}, fmt.Errorf("%d rows: a field has at most %d", len(rows), MaxHeight)
	}
	for y := range rows {
		line := len(rows) - y
		row := rows[line-1]
		if len(row) != Width {
			return Field{}, fmt.Errorf("row %d: want %d cells, got %.20q", line, Width, row)
		}
		for x := range Width {
			cell := Cell(strings.IndexByte(symbols, row[x]))
			if !cell.Valid() {
				return Field{}, fmt.Errorf("row %d: %q is not a cell", line, row[x])
			}
			if cell != Empty && field.ColumnHeight(x) != y {
				return Field{}, fmt.Errorf("row %d: the block in column %d floats", line, x)
			}
			field.Stack(x, cell)
		}
	}
	return field, nil
}
