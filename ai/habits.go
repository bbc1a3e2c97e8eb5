package ai

import "rensa/game"

// habits is what the opponent's moves in this game say about its next ones.
type habits struct {
	built int // turns since its last strike
	held  int // those of them on which a good strike was near, and came no nearer
	near  int // the packs that its next good strike took on the last of them; 0 if it was far
	// clearing is the share of its recent turns that cleared a little, in thousandths.
	clearing int
}

// observe notes one turn of the opponent, and the first good strike that it had on it.
func (h *habits) observe(before, now *game.Side, threat strike) {
	const memory, farOff = 6, 5
	if hasStruck(before, now) {
		h.built, h.held, h.near = 0, 0, 0
		return
	}
	h.built++
	packs := len(threat.moves)
	if packs == 1 || h.near > 0 && packs >= h.near {
		h.held++
	}
	if h.near = packs; packs > farOff {
		h.near = 0
	}
	cleared := 0
	if now.Score > before.Score {
		cleared = 1000
	}
	h.clearing += (cleared - h.clearing) / memory
}

// farms reports whether it seems to fill its gauge on purpose. A builder of
// chains clears on about a quarter of its turns.
func (h *habits) farms() bool { return h.clearing >= 450 }

// waits reports whether it has held its fire long enough to go on doing so.
func (h *habits) waits() bool { return h.held >= 3 }

// due is the wait after which a good builder fires, or less than 0 if that is
// past. A wide search sees the line that it follows long before a narrow one does.
func (h *habits) due(foe *game.Side) int {
	const turnsToBuild, garbagePerTurn = 10, 25
	_, landed := foe.Field.Count()
	return turnsToBuild + (landed+foe.Stock)/garbagePerTurn - h.built
}

func hasStruck(before, now *game.Side) bool { return now.Score-before.Score >= 2*leastSpoiler }
