package odds

import "slices"

// Correction turns a player's estimate of its chance into the share of such positions that it wins.
// The best of several uncertain lines looks better than it is, above all in a bad position.
// The zero value changes nothing.
type Correction []Point

// Point is an estimate, and what came of it. A correction's are in order.
type Point struct {
	Estimate float64 `json:"estimate"`
	Won      float64 `json:"won"`
}

// Of interpolates between the points, and certainty at both ends.
func (c Correction) Of(estimate float64) float64 {
	var below Point
	for _, above := range append(slices.Clip(c), Point{1, 1}) {
		if estimate < above.Estimate {
			return below.Won + (estimate-below.Estimate)*(above.Won-below.Won)/(above.Estimate-below.Estimate)
		}
		below = above
	}
	return 1
}

func (c Correction) isSound() bool {
	var below Point
	for _, above := range append(slices.Clip(c), Point{1, 1}) {
		if above.Estimate <= below.Estimate || above.Won < below.Won {
			return false
		}
		below = above
	}
	return true
}
