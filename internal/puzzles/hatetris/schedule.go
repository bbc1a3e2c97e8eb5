package hatetris

import (
	"math"
	"time"

	"rensa/internal/beam"
)

// pass is the plan of one search, from an opening until its last well is lost.
type pass struct {
	Width   int     // 0 if the clock sets it, level by level
	Pilot   bool    // a schedule chose its width
	From    int     // the pieces of the best game that it opens with
	Room    float64 // the room that its opening leaves
	Parents int     // the wells that it has expanded
}

// schedule spends a time on a game of unknown length. A few narrow passes
// measure the machine and the game; one wide pass takes nearly all the time;
// and what that leaves goes to searching the end of the best game again.
type schedule struct {
	deadline time.Time
	total    time.Duration
	limit    int        // of the width
	pacer    beam.Pacer // knows the latest levels
	overall  beam.Pacer // knows whole passes, whose last levels are far cheaper than the rest
	measured bool
	last     finishedPass
}

// finishedPass is what a schedule knows of the passes before.
type finishedPass struct {
	Width int // on average; 0 before the first pass
	Depth int
	Paced bool
}

const (
	firstPilotWidth = 16
	pilotGrowth     = 8
	pilotShare      = 0.02 // of the time left, at most
	pacedShare      = 0.96 // of the time left: games run longer than forecast, too
	idleShare       = 0.01 // of the whole time: too little for another pass
	// Depth grows about as this power of the width.
	depthExponent = 0.2
	// The fewest levels to forecast: a full well still takes a few.
	endgameLevels = 16
	leastRewind   = 30
)

func newSchedule(now, deadline time.Time, limit int) *schedule {
	return &schedule{deadline: deadline, total: deadline.Sub(now), limit: limit, pacer: beam.Pacer{Memory: 0.8}, overall: beam.Pacer{Deadline: deadline, Memory: 1}}
}

func (s *schedule) observe(parents int, took time.Duration) {
	s.pacer.Observe(parents, took)
	s.overall.Observe(parents, took)
	s.measured = s.measured || took > 0
}

// affordable is how many wells can be expanded in a share of the time left.
func (s *schedule) affordable(now time.Time, share float64) float64 {
	if !s.measured {
		return 0
	}
	return float64(s.overall.Width(now, 1/share, math.MaxInt32))
}

// depthAt forecasts the length of a whole game.
func (s *schedule) depthAt(width float64) float64 {
	growth := math.Pow(max(1, width/float64(max(s.last.Width, 1))), depthExponent)
	return float64(max(s.last.Depth, leastRewind)) * growth
}

// next plans a pass, given the pieces of the best game, or reports that none is worth making.
func (s *schedule) next(now time.Time, bestPieces int) (pass, bool) {
	switch {
	case s.last.Width == 0:
		return pass{Width: min(firstPilotWidth, s.limit), Pilot: true}, true
	case s.last.Width > s.limit*3/4 || s.deadline.Sub(now).Seconds() < idleShare*s.total.Seconds():
		return pass{}, false
	case s.last.Paced:
		rewind := max(leastRewind, int(s.affordable(now, pacedShare))/(2*s.last.Width))
		return pass{From: max(0, bestPieces-rewind)}, true
	}
	wider := float64(min(s.last.Width*pilotGrowth, s.limit))
	if wider*s.depthAt(wider) < s.affordable(now, pilotShare) {
		return pass{Width: int(wider), Pilot: true}, true
	}
	return pass{}, true
}

// begin readies the clock for a pass, new or resumed.
func (s *schedule) begin(now time.Time) {
	s.pacer.Deadline = now.Add(time.Duration(pacedShare * float64(s.deadline.Sub(now))))
}

// width is that of the next level of a paced pass, which has searched so many
// levels and has come to these wells.
func (s *schedule) width(now time.Time, p pass, levels int, wells []position) int {
	if !s.measured {
		return min(len(wells), s.limit)
	}
	room := room(wells)
	// The levels that a unit of room gives: as forecast, then more and more as seen.
	const forecastWeight = 0.5
	forecast := s.depthAt(min(s.affordable(now, 1)/s.depthAt(0), float64(s.limit)))
	if levels > 0 {
		forecast = s.depthAt(float64(p.Parents) / float64(levels))
	}
	perRoom := (forecastWeight*forecast + float64(levels)) / (forecastWeight + max(0, p.Room-room))
	if now.After(s.pacer.Deadline) {
		s.begin(now)
	}
	return s.pacer.Width(now, perRoom*room+endgameLevels, s.limit)
}

// room is the share of a whole game that the level's wells have left. It
// goes by their untidy cells, cubed because low wells waste fewer of them.
func room(level []position) float64 {
	const cellsAtTheEnd = 135
	free, wells := 0, 0
	for i := 0; i < len(level); i += 1 + len(level)/256 {
		w := &level[i].well
		free, wells = free+max(0, cellsAtTheEnd-w.cells()+w.tidyCells()), wells+1
	}
	share := float64(free) / float64(cellsAtTheEnd*max(wells, 1))
	return share * share * share
}
