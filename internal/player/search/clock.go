package search

import (
	"cmp"
	"time"

	"rensa/game"
)

// OrdinaryShare is the share of the spare clock that counts as one turn's budget of nodes.
const OrdinaryShare = 0.024

const (
	onlineTurnLimit = 20 * time.Second
	// A turn costs this much even with next to no search: pipes, scheduling
	// and the smallest lookahead. It is set aside for every turn left.
	turnOverhead = 1500 * time.Microsecond
	// A busy machine can stall a process for this long.
	stallMargin = 150 * time.Millisecond
)

// budget is what one turn may spend. Searches ask for a share of the spare
// clock, so the clock shrinks geometrically and never runs out.
type budget struct {
	spare time.Duration // the clock that is not needed to reach the last turn
	end   time.Time     // by the limit on a turn
	nodes int           // if above 0, what an ordinary share is worth in place of time
}

func (o Options) budget(state *game.State) budget {
	limit := onlineTurnLimit
	if o.TurnLimit > 0 {
		limit = min(limit, o.TurnLimit)
	}
	spare := state.Sides[0].Clock - time.Duration(game.MaxTurns-state.Turn)*turnOverhead - stallMargin
	// Capping the clock keeps all of a turn's shares within its limit.
	const usualTurnsOfClock = 9
	turnsOfClock := cmp.Or(o.TurnsOfClock, usualTurnsOfClock)
	return budget{max(0, min(spare, time.Duration(turnsOfClock*float64(limit)))), time.Now().Add(limit * 9 / 10), o.Nodes}
}

// limit narrows a search that starts now to a share of the spare clock, or
// under a budget of nodes to that many ordinary turns' worth.
func (b budget) limit(q *Query, share, turns float64) {
	if b.nodes > 0 {
		q.Width = int(max(1, min(float64(q.Width), float64(b.nodes)*turns*(1-q.Polish)/(float64(q.Depth)*q.nodesPerParent()))))
		return
	}
	if b.spare == 0 { // even the overhead is too much here, so score one level only
		q.Depth = min(q.Depth, 2)
	}
	if q.Deadline = time.Now().Add(time.Duration(float64(b.spare) * share)); q.Deadline.After(b.end) {
		q.Deadline = b.end
	}
}

// oneOfSeveral fits a timed search to a turn that has others, some of them very short.
func (b budget) oneOfSeveral(q *Query, threads int) {
	if latest := b.end.Add(-time.Until(b.end) / 6); q.Deadline.After(latest) {
		q.Deadline = latest
	}
	// The first levels are too small to time, and would take all of a short search if they were as wide as they can be.
	const fastestParent, leastWidth = time.Microsecond, 4
	left := time.Until(q.Deadline)
	q.Width = int(min(int64(q.Width), max(int64(left/fastestParent)*int64(threads)/int64(max(q.Depth, 1)), leastWidth)))
	q.Grace = max(left/4, time.Millisecond) // a stall must not hide the later strikes
}
