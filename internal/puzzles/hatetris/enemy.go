package hatetris

import (
	"fmt"
	"slices"
	"strings"
)

// Enemy is a rule for dealing pieces. The zero value is the game's default.
type Enemy int

// The game's enemies.
const (
	Hatetris Enemy = iota
	Mild
	Lovetris
	Burgiel
	Brzustowski
)

// EnemyNames lists the names that [ParseEnemy] knows, the default first.
var EnemyNames = []string{"hatetris", "mild", "lovetris", "burgiel", "brzustowski"}

func (e Enemy) String() string { return EnemyNames[e] }

// ParseEnemy finds an enemy by its name, in any letter case.
func ParseEnemy(name string) (Enemy, error) {
	i := slices.Index(EnemyNames, strings.ToLower(name))
	if i < 0 {
		return 0, fmt.Errorf("unknown enemy %q: choose from %s", name, strings.Join(EnemyNames, ", "))
	}
	return Enemy(i), nil
}

// A piece adds 4 cells and a line takes 10, so a well can only come back after
// a multiple of this many pieces.
const period = 5

// visit is a well that the enemy was asked about. Lines of play share the
// visits that they have in common.
type visit struct {
	well      well
	earlier   *visit // one period before
	cells     int16
	mostCells int16 // of this and all earlier visits, which ends a scan early
	number    int32 // how many earlier visits there are
}

// position is a well with what the enemy remembers of the play before it.
type position struct {
	well     well
	visits   [period]*visit // by the number of pieces played, modulo the period
	lines    int32
	phase    uint8 // the number of pieces played, modulo the period
	letter   piece // the next piece of Burgiel and Brzustowski
	flipping bool  // Brzustowski has just swapped its letter
}

func (pos *position) remember() {
	cells := int16(pos.well.cells())
	v := &visit{well: pos.well, earlier: pos.visits[pos.phase], cells: cells, mostCells: cells}
	if v.earlier != nil {
		v.mostCells, v.number = max(cells, v.earlier.mostCells), v.earlier.number+1
	}
	pos.visits[pos.phase] = v
}

func (pos *position) wasHereBefore() bool {
	cells := int16(pos.well.cells())
	for v := pos.visits[pos.phase]; v != nil && v.mostCells >= cells; v = v.earlier {
		if v.well == pos.well {
			return true
		}
	}
	return false
}

// ask updates the enemy's memory for having dealt on this position.
func (e Enemy) ask(pos *position) {
	switch {
	case e == Hatetris:
		pos.remember()
	case e == Burgiel:
		pos.letter ^= pieceS ^ pieceZ
	case e != Brzustowski:
	case pos.flipping:
		pos.flipping, pos.visits = false, [period]*visit{}
	case pos.wasHereBefore():
		pos.letter ^= pieceS ^ pieceZ
		pos.flipping = true
	default:
		pos.remember()
	}
}

// play locks a piece that does not lose, on a position that has been asked.
func (pos *position) play(l lock) {
	pos.lines += int32(pos.well.place(l))
	pos.phase = (pos.phase + 1) % period
}
