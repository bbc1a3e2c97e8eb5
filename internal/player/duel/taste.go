package duel

import (
	"rensa/internal/player/odds"
	"rensa/internal/player/search"
)

// Taste is a bias between lines, in log odds.
type Taste struct {
	PerLink float64 `json:"per_link"`
	PerTurn float64 `json:"per_turn"` // of waiting
	Braced  float64 `json:"braced"`
}

// For is the bias for a line, which is none for a usual one. Links past what fills a field add nothing.
func (t Taste) For(line Line) float64 {
	const fillsAField = search.UsualDepth + 2
	links, wait := min(linksOf(line.Strike), fillsAField)-(search.UsualDepth-2), line.Wait()-search.UsualDepth/2
	return float64(t.PerLink*float64(links)) + float64(t.PerTurn*float64(wait)) + float64(t.Braced*float64(odds.Flag(line.IsBraced())))
}
