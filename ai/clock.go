package ai

import (
	"time"

	"rensa/board"
	"rensa/game"
)

const (
	onlineTurnLimit = 20 * time.Second
	// A turn costs this much even with next to no search: pipes, scheduling
	// and the smallest lookahead. It is set aside for every turn left.
	turnOverhead = 1500 * time.Microsecond
	// A busy machine can stall a process for this long.
	stallMargin = 150 * time.Millisecond
)

// allowance is the time that a turn may take if it spends that share of the
// clock that is not needed to reach the last turn.
func (o Options) allowance(state *game.State, share float64) time.Duration {
	spare := state.Sides[0].Clock - time.Duration(game.MaxTurns-state.Turn)*turnOverhead - stallMargin
	limit := onlineTurnLimit
	if o.TurnLimit > 0 {
		limit = min(limit, o.TurnLimit)
	}
	return max(0, min(time.Duration(float64(spare)*share), limit*3/4-stallMargin/10))
}

// deadline is when a search that starts now must end. Under a node budget
// there is none.
func (o Options) deadline(state *game.State, share float64) time.Time {
	if o.Nodes > 0 {
		return time.Time{}
	}
	return time.Now().Add(o.allowance(state, share))
}

// affordableWidth narrows a search to that many ordinary turns' nodes.
func (o Options) affordableWidth(width, depth int, turns float64) int {
	if o.Nodes <= 0 {
		return width
	}
	return int(max(1, min(float64(width), float64(o.Nodes)*turns/float64(depth*board.Drops))))
}
