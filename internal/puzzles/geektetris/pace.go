package geektetris

import (
	"time"

	"rensa/internal/beam"
)

// pace picks each level's width anew from the speed of the last hundred or so,
// so that it follows a machine that slows down or speeds up.
type pace struct {
	pacer   beam.Pacer
	limit   int
	began   time.Time // of the level under way
	parents int       // of that level
}

func newPace(now, deadline time.Time, limit int) *pace {
	p := &pace{pacer: beam.Pacer{Memory: 0.99}, limit: limit}
	if !deadline.IsZero() {
		// Writing the record down takes a tenth of a second on an idle machine.
		budget := deadline.Sub(now)
		p.pacer.Deadline = deadline.Add(-min(budget/3, time.Second/2+budget/200))
	}
	return p
}

// width is called as each level begins, with the states that it will expand.
func (p *pace) width(now time.Time, parents, levelsLeft int) int {
	if p.pacer.Deadline.IsZero() {
		return p.limit
	}
	if p.parents > 0 {
		p.pacer.Observe(p.parents, now.Sub(p.began))
	}
	p.began, p.parents = now, parents
	// A speed measured on a narrow beam says little about a much wider one.
	trusted := min(p.limit, 32*parents)
	return min(p.limit, max(hurriedWidth, p.pacer.Width(now, float64(levelsLeft+1), trusted)))
}
