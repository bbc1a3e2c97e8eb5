package ai

import "rensa/game"

// habits is what the opponent's moves in this game say about its next ones.
type habits struct {
	held int // turns since its last strike on which its next was near, and came no nearer
	near int // the packs that its next strike took on the last turn; 0 if it was far
	// declined is the longest chain that it could have fired since its last strike.
	declined int
	peaks    peaks // since it last struck or was struck
	// clearing is the share of its recent turns that cleared a little, in thousandths.
	clearing int
	raised   int  // grows on turns on which its trigger is raised, and shrinks on others
	early    bool // whether its ambush showed when one that was planned from the start does
	heeded   bool // whether the champion has planned for this ambush
	struck   bool // whether it has struck in this game
}

// observe notes one turn of the opponent, and the strikes that it had on it.
func (h *habits) observe(before, now *game.Side, strikes book) {
	const memory, farOff = 6, 5
	if hasStruck(before, now) {
		*h = habits{clearing: h.clearing, struck: true}
		return
	}
	if h.peaks = h.peaks.advanced(strikes); wasStruck(before, now) {
		h.peaks = nil
	}
	h.declined = max(h.declined, worthInLinks(strikes.at(0).Effect))
	packs := len(strikes.firstOver(goodStrike + before.Stock).moves)
	if packs == 1 || h.near > 0 && packs >= h.near {
		h.held++
	}
	if h.near = packs; packs > farOff {
		h.near = 0
	}
	if now.Stock >= game.GarbageRow { // it can no longer choose its moment
		h.held, h.declined, h.raised = 0, 0, 0
	}
	cleared := 0
	if now.Score > before.Score {
		cleared = 1000
	}
	h.clearing += (cleared - h.clearing) / memory
}

func (h *habits) noteTrigger(raised bool) {
	const memory = 3
	if raised {
		h.raised = min(h.raised+1, memory)
	} else {
		h.raised = max(h.raised-1, 0)
	}
}

// ambushes reports whether it seems to build a counter. Any pile's trigger may be raised for a turn.
func (h *habits) ambushes() bool { return h.raised >= 2 }

// farms reports whether it seems to fill its gauge on purpose. A builder of
// chains clears on about a quarter of its turns.
func (h *habits) farms() bool { return h.clearing >= 450 }

// waits reports whether it ambushes, or has held its fire long enough to go on doing so.
// A farmer is not waiting: it fires once its blast has grown.
func (h *habits) waits() bool { return (h.ambushes() || h.held >= 3) && !h.farms() }

// wanted is the links with which it is expected to be content.
func (h *habits) wanted() int {
	const usual = 11
	return max(usual, h.declined+1)
}

func hasStruck(before, now *game.Side) bool { return now.Score-before.Score >= 2*leastSpoiler }

func wasStruck(before, now *game.Side) bool {
	return now.Stock >= game.GarbageRow && now.Stock > before.Stock
}

// peaks are the most links that a side has been seen to have, for each wait.
type peaks []int

func (p peaks) at(wait int) int {
	if wait >= len(p) {
		return 0
	}
	return p[wait]
}

// advanced returns the peaks a turn later, with that turn's strikes taken in.
func (p peaks) advanced(strikes book) (next peaks) {
	for wait := 1; wait < max(len(p), len(strikes)); wait++ {
		next = append(next, max(p.at(wait), worthInLinks(strikes.at(wait).Effect)))
	}
	return next
}
