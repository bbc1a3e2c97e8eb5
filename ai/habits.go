package ai

import "rensa/game"

// habits is what the opponent's moves in this game say about its next ones.
type habits struct {
	// held counts the turns since its last strike on which it had a good one.
	held int
	// clearing is the share of its recent turns that cleared a little, in thousandths.
	clearing int
}

// observe notes one turn of the opponent, on which it could have sent that much.
func (h *habits) observe(before, now *game.Side, couldSend int) {
	const memory = 6
	cleared := 0
	switch {
	case hasStruck(before, now):
		h.held = 0
		return
	case now.Score > before.Score:
		cleared = 1000
	}
	h.clearing += (cleared - h.clearing) / memory
	if couldSend > goodStrike {
		h.held++
	}
}

// farms reports whether it seems to fill its gauge on purpose. A builder of
// chains clears on about a quarter of its turns.
func (h *habits) farms() bool { return h.clearing >= 450 }

// waits reports whether it has held its fire long enough to go on doing so.
func (h *habits) waits() bool { return h.held > 1 }

func hasStruck(before, now *game.Side) bool { return now.Score-before.Score >= 2*leastSpoiler }
