package viewer

import (
	"fmt"
	"strings"
)

// The size of a well.
const (
	wellColumns = 10
	wellRows    = 20
)

// MaxWellPieces bounds a page, which keeps every well of its game in memory.
const MaxWellPieces = 250_000

const tetrominoes = "IJLOSTZ"

// Well is a game of tetrominoes in a well 10 wide and 20 deep that starts empty.
type Well struct {
	Title      string
	Source     string
	ScoreName  string // such as "Lines"
	DeadlyRows int    // rows at the top where a lock ends the game
	Outcome    string // a sentence on how it ended
	Locks      []Lock
}

// Lock is where one piece came to rest. Row 0 is the highest.
type Lock struct {
	Piece   byte      // one of the letters IJLOSTZ
	Cells   [4][2]int // column and row; a cell outside the well is not drawn
	Cleared []int     // the rows that it removed, numbered before they go
	Score   int       // the total after it
}

// wellData is read by replay/well.js; replay/well-data.d.ts describes it.
type wellData struct {
	Source     string            `json:"source"`
	ScoreName  string            `json:"scoreName"`
	DeadlyRows int               `json:"deadlyRows"`
	Outcome    string            `json:"outcome"`
	Pieces     string            `json:"pieces"`
	Cells      []byte            `json:"cells"`
	Clears     map[int]clearData `json:"clears"`
}

type clearData struct {
	Rows   []int `json:"rows,omitempty"`
	Points int   `json:"points"`
}

// outsideWell stands for a cell that is not drawn.
const outsideWell = 255

// WellPage returns a page that plays the game. A piece takes about seven bytes.
func WellPage(well Well) ([]byte, error) {
	if len(well.Locks) > MaxWellPieces {
		return nil, fmt.Errorf("%d pieces: a page holds at most %d", len(well.Locks), MaxWellPieces)
	}
	data := wellData{
		Source: well.Source, ScoreName: well.ScoreName, DeadlyRows: well.DeadlyRows, Outcome: well.Outcome,
		Cells: []byte{}, Clears: map[int]clearData{},
	}
	var pieces strings.Builder
	score := 0
	for i, lock := range well.Locks {
		if strings.IndexByte(tetrominoes, lock.Piece) < 0 {
			return nil, fmt.Errorf("piece %d is %q: want one of %s", i+1, lock.Piece, tetrominoes)
		}
		pieces.WriteByte(lock.Piece)
		for _, cell := range lock.Cells {
			data.Cells = append(data.Cells, wellCellNumber(cell[0], cell[1]))
		}
		if len(lock.Cleared) > 0 || lock.Score != score {
			data.Clears[i] = clearData{lock.Cleared, lock.Score - score}
		}
		score = lock.Score
	}
	data.Pieces = pieces.String()
	return replayPage("well", well.Title, data)
}

func wellCellNumber(column, row int) byte {
	if column < 0 || column >= wellColumns || row < 0 || row >= wellRows {
		return outsideWell
	}
	return byte(row*wellColumns + column)
}
