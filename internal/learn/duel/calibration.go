package duel

import (
	"math"

	"rensa/internal/player/chance"
)

// Calibration compares a model's chances with the results of games. A position
// counts once for each side, if no move was replaced from there on.
type Calibration struct {
	Games   int       `json:"games"`
	LogLoss float64   `json:"log_loss"` // a coin's is 0.693
	Tenths  [10]Tenth `json:"tenths"`

	positions int
}

// Tenth is the positions whose chance lies in one tenth of the range.
type Tenth struct {
	Positions int     `json:"positions"`
	Chance    float64 `json:"chance"` // their mean
	Won       float64 `json:"won"`    // the share that was
}

// Calibrate measures a model on lessons that it has not learned from.
func Calibrate(model *chance.Model, lessons []Lesson) Calibration {
	var c Calibration
	for _, lesson := range lessons {
		fair := lesson.Positions[min(lesson.fairFrom(), len(lesson.Positions)):]
		c.Games += min(len(fair), 1)
		for _, sides := range fair {
			estimate := model.Estimate(sides)
			c.Add(estimate, lesson.Points)
			c.Add(1-estimate, 1-lesson.Points)
		}
	}
	return c
}

// Add takes one side's chance in one position into the means, with the points that it went on to earn.
func (c *Calibration) Add(estimate, points float64) {
	const surest = 0.999
	estimate = max(1-surest, min(estimate, surest))
	tenth := &c.Tenths[int(estimate*float64(len(c.Tenths)))]
	tenth.Positions, c.positions = tenth.Positions+1, c.positions+1
	tenth.Chance += (estimate - tenth.Chance) / float64(tenth.Positions)
	tenth.Won += (points - tenth.Won) / float64(tenth.Positions)
	c.LogLoss += (-points*math.Log(estimate) - (1-points)*math.Log(1-estimate) - c.LogLoss) / float64(c.positions)
}
