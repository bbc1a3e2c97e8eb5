package opponent

import (
	"slices"

	"rensa/board"
	"rensa/internal/player/search"
)

// The rows of garbage for which a trigger is raised.
const fewestLiftRows, mostLiftRows = 4, 6

// trigger holds the longest chain that one digit fires, for each number of rows
// of garbage that may stop it above its column.
type trigger [mostLiftRows + 1]int

func triggerOf(at *search.Position, side int) (t trigger) {
	batch := at.Batch(at.Sides[side].Field)
	for rows := range t {
		t[rows] = batch.ProbeDrops(board.DropProbe{Lift: rows})[0].Chain
	}
	return t
}

// lifted is the most links that it fires under several rows.
func (t trigger) lifted() int { return slices.Max(t[fewestLiftRows:]) }

// raised reports whether that is about as long a chain as any drop fires now.
func (t trigger) raised() bool { return t.lifted() > 2 && t.lifted() >= t[0]-1 }
