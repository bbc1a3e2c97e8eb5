package champion

import (
	"rensa/internal/player/duel"
	"rensa/internal/player/search"
)

// effortFor is the share of a whole wide search that a line with that wait can use.
// Each move that is played narrows what a search can find, so it pays most at the start.
func effortFor(wait int) float64 {
	const wholeFrom, steepness = 10, 3
	return search.Power(float64(min(wait, wholeFrom))/wholeFrom, steepness)
}

// aim gives a line's turn and the next two their wide search, unless the line has had
// half of it already. The likelier it is that the line will be undone, the less that is.
func (t *turn) aim(line duel.Line) (searched bool) {
	holds := 1 - t.foe.Forecast.RowBefore(line.Wait()-search.Beyond)
	if line.IsBraced() {
		holds = t.foe.Forecast.At(line.Braced.Wait).Chance
	}
	effort := float64(holds * effortFor(line.Wait()))
	if effort <= 2*t.lines.find(line.Braced, line.Wait()).effort || effort*t.params.Aim < t.params.Scout {
		return false
	}
	q := t.query(line.Braced, line.Wait()+search.PolishedTurns, line.Strike)
	q.Aimed, q.Polish, q.Drafts = true, t.params.AimPolish, t.drafts[line.Braced]
	if line.Blasted > 0 {
		q = q.Farming(t.params.GaugeWeight)
		q.Depth, q.Polish = len(line.Moves), 0
	}
	t.learn(q, effort*t.params.Aim)
	for wait := min(q.Depth-search.PolishedTurns, line.Wait()); wait < max(q.Depth, len(line.Moves)); wait++ {
		if e := t.lines.find(line.Braced, wait); e != nil {
			e.effort += effort
		}
	}
	return true
}
