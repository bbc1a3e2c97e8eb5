package opponent

import (
	"rensa/game"
	"rensa/internal/player/search"
)

// Habits is what the opponent's moves in this game say about its next ones.
type Habits struct {
	Held     int // turns since its last strike on which its next was near, and came no nearer
	Declined int // the longest chain that it could have fired since then
	Clearing int // the percentage of its recent turns that cleared a little
	Raised   int // grows on turns on which its trigger is raised for garbage, and shrinks on others

	near       int // the packs that its next strike took on the last turn; 0 if it was far
	sinceFired int // turns
	lastFired  int // the garbage of that strike
	records    []record
}

// record is the most links that a side has been seen to have for one turn, and for how many turns it has had them.
type record struct{ links, age int }

// observe notes one turn of the opponent, and the strikes that it had on it.
func (h *Habits) observe(before, now *game.Side, strikes search.Book) {
	const memory = 6
	if search.HasStruck(before, now) {
		*h = Habits{Clearing: h.Clearing, lastFired: (now.Score - before.Score) / 2}
		return
	}
	h.sinceFired++
	if h.advanceRecords(strikes); search.WasStruck(before, now) {
		h.records = nil
	}
	h.Declined = max(h.Declined, search.WorthInLinks(strikes.At(0).Effect))
	packs := len(strikes.FirstOver(search.GoodStrike + before.Stock).Moves)
	if packs == 1 || h.near > 0 && packs >= h.near {
		h.Held++
	}
	if h.near = packs; packs >= search.CounterDepth {
		h.near = 0
	}
	if now.Stock >= game.GarbageRow { // it can no longer choose its moment
		h.Held, h.Declined, h.Raised = 0, 0, 0
	}
	h.Clearing += (100*min(now.Score-before.Score, 1) - h.Clearing) / memory
}

func (h *Habits) noteTrigger(t trigger) {
	if t.raised() {
		h.Raised++
	} else {
		h.Raised /= 2
	}
}

func (h *Habits) recordAt(wait int) record {
	if wait >= len(h.records) {
		return record{}
	}
	return h.records[wait]
}

// advanceRecords moves on by a turn, and takes that turn's strikes in.
func (h *Habits) advanceRecords(strikes search.Book) {
	var next []record
	for wait := 1; wait < max(len(h.records), len(strikes)); wait++ {
		r := h.recordAt(wait)
		switch links := search.WorthInLinks(strikes.At(wait).Effect); {
		case links > r.links:
			r = record{links: links}
		case links == r.links:
			r.age++
		}
		next = append(next, r)
	}
	h.records = next
}
