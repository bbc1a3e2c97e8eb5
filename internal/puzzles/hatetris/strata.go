package hatetris

import "math"

// The wells of a level that have cleared the same lines form a stratum, which
// has a share of the beam to itself. Otherwise those that cash in crowd out
// those that build for later. A level spans fewer lines than a well has rows.
const maxStrata = safeRows

func (s *search) stratum(lines int32) int32 { return lines & (s.strata - 1) }

// shares divides a width among the strata, by how far the best well of each
// trails the best of all.
func (s *search) shares(width int) []int {
	if s.strata == 1 {
		return []int{width}
	}
	tops, top := s.tops, int64(math.MinInt64)
	for _, score := range tops {
		top = max(top, score)
	}
	var weights [maxStrata]int64
	for stratum, score := range tops {
		const steps, quarteredAt = 16, 8 * lineValue
		distance := steps + (top-score)*steps/quarteredAt
		weights[s.stratum(stratum)] = 1 << 20 / (distance * distance)
	}
	for stratum := range tops {
		// Clearing a line may open the next stratum.
		if _, used := tops[s.stratum(stratum+1)]; !used {
			weights[s.stratum(stratum+1)] = weights[s.stratum(stratum)] / 2
		}
	}
	var total int64
	for _, weight := range weights {
		total += weight
	}
	shares := make([]int, maxStrata)
	for stratum, weight := range weights {
		shares[stratum] = int(int64(width) * weight / total)
	}
	return shares
}
