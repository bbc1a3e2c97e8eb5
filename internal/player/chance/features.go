package chance

import (
	"slices"

	"rensa/board"
	"rensa/game"
	"rensa/internal/player/odds"
	"rensa/internal/player/search"
)

// FeatureCount is how many numbers describe one side.
const FeatureCount = 56

// Features describe one side of a survey to a [Model]. Any change to them needs a new [Version].
type Features [FeatureCount]int16

// Features describes both sides of a game that is not over.
func (s *Survey) Features() (both [2]Features) {
	for i := range both {
		side, view := &s.Sides[i], &s.Views[i]
		values := slices.Concat(Counts(side), view.chances(side), view.skillRace(), view.Now.outcome(), view.Soon.outcome())
		for n, value := range [FeatureCount]int(values) {
			both[i][n] = int16(value)
		}
	}
	return both
}

// Counts are what needs no search.
func Counts(side *game.Side) []int {
	field := &side.Field
	digits, garbage := field.Count()
	_, pairs := Supply(field, nil)
	open := 0 // digits that a dropped block could touch
	for x := range board.Width {
		height := field.ColumnHeight(x)
		for y := range height {
			beside := x > 0 && field.ColumnHeight(x-1) <= y+1 || x < board.Width-1 && field.ColumnHeight(x+1) <= y+1
			open += odds.Flag(field.At(x, y).IsDigit() && (y == height-1 || beside))
		}
	}
	const mostOverflow, full = 8, board.Width * board.Height
	blast := odds.Softened(board.BlastScore(field.Blast().Len()) / 2)
	return []int{
		digits, pairs, open, garbage, odds.Softened(side.Stock), min(garbage+side.Stock, full), min(digits+garbage+side.Stock, full),
		field.Top(), max(room(*side), -mostOverflow), side.Gauge, odds.Flag(side.Gauge >= game.SkillGauge), blast, blast * side.Gauge / game.MaxGauge,
	}
}

// Supply counts the digits of a field and some packs, and the pairs among them. Each link uses up a pair.
func Supply(field *board.Field, packs []board.Pack) (digits, pairs int) {
	var copies [board.Garbage + 1]int
	for x := range board.Width {
		for y := range field.ColumnHeight(x) {
			copies[field.At(x, y)]++
		}
	}
	for _, pack := range packs {
		for _, cell := range pack {
			copies[cell]++
		}
	}
	digits, pairs = copies[5], copies[5]/2
	for digit := 1; digit < 5; digit++ {
		digits, pairs = digits+copies[digit]+copies[10-digit], pairs+min(copies[digit], copies[10-digit])
	}
	return digits, pairs
}

// chances are what the side could fire, and when.
func (v *View) chances(side *game.Side) []int {
	var values []int
	for _, wait := range [...]int{0, 1, 2, 3, 5, 7, 9, farDepth} {
		values = append(values, odds.Softened(v.Strikes.BiggestBy(wait).Garbage))
	}
	for _, wait := range [...]int{2, farDepth} {
		values = append(values, odds.Softened(v.Strikes.BiggestBy(wait).Garbage-side.Stock))
	}
	for _, garbage := range [...]int{25, 50, 100} {
		values = append(values, waitFor(v.Strikes.FirstOver(garbage)))
	}
	lasts := farDepth
	if v.Buried {
		lasts = len(v.Quiet)
	}
	return append(values, v.promise, odds.Flag(v.Buried), odds.Flag(v.Best.Trapped), lasts, odds.Softened(v.Best.Lead), waitFor(v.Best.Strike),
		odds.Softened(v.Goal.Garbage), waitFor(v.Goal), max(v.Now.gain(), v.Soon.gain()))
}

// skillRace tells a blast from a chain, since a short chain of the other side's can put it off.
func (v *View) skillRace() []int {
	var blast, drain search.Strike
	for _, s := range v.Strikes {
		if s.Blasted > 0 && s.Garbage > blast.Garbage {
			blast = s
		}
		if game.Drain(s.Chain) > 0 && !drain.Exists() {
			drain = s
		}
	}
	return []int{odds.Softened(blast.Garbage), waitFor(blast), waitFor(drain)}
}

func waitFor(s search.Strike) int {
	if !s.Exists() {
		return farDepth
	}
	return s.Wait()
}

// gain is what an attack is ahead by after the answer, if it is.
func (a *Attack) gain() int { return max(odds.Softened(-a.Answer.Lead), 0) }

func (a *Attack) outcome() []int {
	const features, quickly = 9, 2
	if !a.Exists() {
		return make([]int, features)
	}
	return []int{
		1, odds.Softened(a.Sent), a.promise, odds.Softened(-a.Answer.Lead), a.gain(), odds.Softened(a.Answer.Garbage),
		odds.Softened(a.Defence.Strikes.BiggestBy(a.Wait()+quickly).Garbage - a.Sent), odds.Flag(a.Defence.Buried), odds.Flag(a.Answer.Trapped),
	}
}
