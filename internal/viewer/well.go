package viewer

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const wellColumns = 10

// MaxWellPieces bounds a page, which keeps every well of its game in memory.
const MaxWellPieces = 250_000

const tetrominoes = "IJLOSTZ"

// Well is a game of tetrominoes in a well 10 wide and 20 deep that starts empty.
type Well struct {
	Title      string
	Source     string
	ScoreName  string // such as "Lines"
	DeadlyRows int    // rows at the top where a lock ends the game
	Ending     string // why the game stopped
	Locks      []Lock
}

// Lock is where one piece came to rest. Row 0 is the highest.
type Lock struct {
	Piece   string   // one of the letters IJLOSTZ
	Cells   [][2]int // column and row of those inside the well, four at most
	Cleared []int    // the rows that it removed, numbered before they go
	Score   int      // the total after it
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

// WellPage returns a page that plays the game.
func WellPage(well Well) ([]byte, error) {
	if len(well.Locks) > MaxWellPieces {
		return nil, fmt.Errorf("%d pieces: a page holds at most %d", len(well.Locks), MaxWellPieces)
	}
	data := wellData{
		Source: well.Source, ScoreName: well.ScoreName, DeadlyRows: well.DeadlyRows,
		Cells: []byte{}, Clears: map[int]clearData{},
	}
	var pieces strings.Builder
	score := 0
	for i, lock := range well.Locks {
		if len(lock.Piece) != 1 || !strings.Contains(tetrominoes, lock.Piece) {
			return nil, fmt.Errorf("piece %d is %q: want one of %s", i+1, lock.Piece, tetrominoes)
		}
		pieces.WriteString(lock.Piece)
		cells := [4]byte{outsideWell, outsideWell, outsideWell, outsideWell}
		for j, cell := range lock.Cells {
			cells[j] = byte(cell[1]*wellColumns + cell[0])
		}
		data.Cells = append(data.Cells, cells[:]...)
		if len(lock.Cleared) > 0 || lock.Score != score {
			data.Clears[i] = clearData{lock.Cleared, lock.Score - score}
		}
		score = lock.Score
	}
	data.Pieces = pieces.String()
	data.Outcome = message.NewPrinter(language.English).Sprintf("%s at the end: %d (%s)", well.ScoreName, score, well.Ending)
	return replayPage("well", well.Title, data)
}
