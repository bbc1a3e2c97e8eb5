package beam

import "time"

// Pacer picks the width at which the remaining levels end at a deadline.
type Pacer struct {
	Deadline time.Time
	// Memory in 0..1 is the weight that earlier levels keep at each
	// observation: low when cost changes from level to level, high when noisy.
	Memory float64

	parents, seconds float64
}

// Observe records that a level of that many parents took that long.
func (p *Pacer) Observe(parents int, took time.Duration) {
	p.parents = p.parents*p.Memory + float64(parents)
	p.seconds = p.seconds*p.Memory + took.Seconds()
}

// Width returns the width, within 1..limit, that the time left affords each of
// the levels left. With no deadline or no observation it is the limit.
func (p *Pacer) Width(now time.Time, levelsLeft float64, limit int) int {
	if p.Deadline.IsZero() || p.seconds <= 0 || levelsLeft <= 0 {
		return limit
	}
	affordable := p.Deadline.Sub(now).Seconds() / levelsLeft * p.parents / p.seconds
	return int(max(1, min(affordable, float64(limit))))
}
