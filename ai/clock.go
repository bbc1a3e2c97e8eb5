package ai

import (
	"time"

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
	const turnsOfClock = 9
	return budget{max(0, min(spare, turnsOfClock*limit)), time.Now().Add(limit * 9 / 10), o.Nodes}
}

func (b budget) affords(share float64, least time.Duration) bool {
	return b.nodes > 0 || time.Duration(float64(b.spare)*share) >= least
}

// limit narrows a search that starts now to a share of the spare clock.
func (b budget) limit(q *query, share float64) { b.limitTo(q, share, share/ordinaryShare) }

// limitTo is limit for a search that counts as that many ordinary turns' nodes.
func (b budget) limitTo(q *query, share, turns float64) {
	if b.nodes > 0 {
		q.width = int(max(1, min(float64(q.width), float64(b.nodes)*turns*(1-q.polish)/(float64(q.depth)*q.nodesPerParent()))))
		return
	}
	if b.spare == 0 { // even the overhead is too much here, so score one level only
		q.depth = min(q.depth, 2)
	}
	if q.deadline = time.Now().Add(time.Duration(float64(b.spare) * share)); q.deadline.After(b.end) {
		q.deadline = b.end
	}
}

// leaveSome keeps part of the turn's limit for the searches after this one.
func (b budget) leaveSome(q *query) {
	if latest := b.end.Add(-time.Until(b.end) / 4); q.deadline.After(latest) {
		q.deadline = latest
	}
}
