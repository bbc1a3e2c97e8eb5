// Package board is one player's field in CODE VS Reborn: cells, packs, moves
// and chains, for a single [Field] or for a [Batch] of them at vector speed.
// Column 0 is the leftmost and row 0 the lowest.
package board

import (
	"fmt"
	"strconv"
	"strings"
)

// Cell is [Empty], a digit from 1 to 9, or [Garbage].
type Cell uint8

// The cells that are not digits, numbered as in the protocol.
const (
	Empty   Cell = 0
	Garbage Cell = 11
)

// IsDigit reports whether the cell is one of 1 to 9.
func (c Cell) IsDigit() bool { return c >= 1 && c <= 9 }

// Valid reports whether the cell is empty, a digit or garbage.
func (c Cell) Valid() bool { return c <= 9 || c == Garbage }

// Pack is a 2×2 piece: top left, top right, bottom left, bottom right.
type Pack [4]Cell

// Rotated returns the pack after that many clockwise quarter turns.
func (p Pack) Rotated(turns int) Pack {
	for range turns & 3 {
		p = Pack{p[2], p[0], p[3], p[1]}
	}
	return p
}

// Move is a pack's position and rotation, or [Skill]. The drops are the moves
// from 0 to Drops-1.
type Move uint8

// The number of positions and of ways to drop a pack.
const (
	Positions = Width - 1
	Drops     = Positions * 4
)

// Skill explodes every five in place of dropping the pack.
const Skill Move = Drops

const noMove Move = 255

// Drop is the move that puts the pack's left column at position 0-8 after 0-3
// clockwise quarter turns. Other arguments give a move that is not valid.
func Drop(position, rotation int) Move {
	if position < 0 || position >= Positions || rotation < 0 || rotation > 3 {
		return noMove
	}
	return Move(position*4 + rotation)
}

// Valid reports whether the move is a drop or the skill.
func (m Move) Valid() bool { return m <= Skill }

// Position is the column of a drop's left half.
func (m Move) Position() int { return int(m / 4) }

// Rotation is a drop's number of clockwise quarter turns.
func (m Move) Rotation() int { return int(m % 4) }

// String writes the move as the protocol does: "3 1" or "S".
func (m Move) String() string {
	if m == Skill {
		return "S"
	}
	return strconv.Itoa(m.Position()) + " " + strconv.Itoa(m.Rotation())
}

// ParseMove reads what [Move.String] writes, with any blanks around the words.
func ParseMove(text string) (Move, error) {
	words := strings.Fields(text)
	if len(words) == 1 && words[0] == "S" {
		return Skill, nil
	}
	if len(words) == 2 {
		position, positionErr := strconv.Atoi(words[0])
		rotation, rotationErr := strconv.Atoi(words[1])
		if move := Drop(position, rotation); positionErr == nil && rotationErr == nil && move.Valid() {
			return move, nil
		}
	}
	return noMove, fmt.Errorf("%.40q is not a move: want a position 0-8 and a rotation 0-3, or S", text)
}

// MarshalText writes the move as [Move.String] does.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads the move as [ParseMove] does.
func (m *Move) UnmarshalText(text []byte) (err error) {
	*m, err = ParseMove(string(text))
	return err
}
