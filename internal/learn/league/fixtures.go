package league

import (
	"fmt"
	"math/rand/v2"

	"rensa/ai"
	"rensa/game"
	"rensa/internal/arena"
	"rensa/internal/player/duel"
	"rensa/internal/player/lesson"
	"rensa/internal/record"
)

// A generation's games are numbered from its own multiple of numbersEach: its gate's, and then its practice's.
const (
	MaxGames       = 5000
	MaxGenerations = 100
	numbersEach    = 2 * MaxGames
)

// Most games are narrow, and so cheap. But what a line is worth depends on how well both
// sides search, above all for an answer under garbage, so some are played more like real ones.
const wideFactor = 4

// MostNodesFactor is the most by which any player's budget exceeds the league's.
const MostNodesFactor = wideFactor

// fixture is a game that a league wants played.
type fixture struct {
	number int
	sides  [2]member
	whims  [2]*lesson.Whims // of the sides that leave a lesson
	wide   bool             // whether both have wideFactor times their nodes
}

// member is a generation, a style or a partner.
type member struct {
	name  string
	bot   arena.Bot
	nodes int
}

func generationName(number int) string { return fmt.Sprint("generation ", number) }

// sparringStyles get more nodes, which makes them worthier opponents.
func (l *league) sparringStyles() (styles []member, _ error) {
	const nodesFactor = 3
	for _, style := range []string{"counter", "bomber", "counter", "tuned"} {
		bot, err := arena.ParseBot(style)
		if err != nil {
			return nil, err
		}
		styles = append(styles, member{style, bot, nodesFactor * l.Settings.Nodes})
	}
	return styles, nil
}

// practiceGames is how many a generation learns from that none before it did. They
// double up to the most, since the first generations improve on little.
func (s *Settings) practiceGames(generation int) int {
	const fullFrom = 5
	return max(s.Games>>max(fullFrom-generation, 0), 1)
}

func (s *Settings) mostGateGames() int { return (s.Games + 1) / 2 }

// practice is the games of the best player before a generation is fitted. Of every twenty,
// four are against the styles, one against a predecessor, and nine against any partners.
// The rest are against itself.
func (l *league) practice(generation int) (fixtures []fixture) {
	const period, firstForPartners = 20, 11
	best := l.promoted[len(l.promoted)-1]
	for i := range l.Settings.practiceGames(generation) {
		slot := i % period
		f := fixture{number: generation*numbersEach + MaxGames + i + 1, sides: [2]member{best, best}}
		f.wide = len(l.promoted) > 2 && slot > len(l.styles) && slot%3 == 0
		rng := rand.New(rand.NewPCG(l.Settings.Seed, uint64(f.number)))
		f.whims = [2]*lesson.Whims{whimsOf(rng, len(l.promoted) == 1), whimsOf(rng, len(l.promoted) == 1)}
		switch {
		case slot < len(l.styles):
			f.sides[1], f.whims[1] = l.styles[slot], nil
		case slot == len(l.styles) && len(l.promoted) > 2:
			f.sides[1] = l.promoted[1+rng.IntN(len(l.promoted)-2)]
		case slot >= firstForPartners && len(l.Partners) > 0:
			partner := l.Partners[rng.IntN(len(l.Partners))]
			f.sides[1], f.whims[1] = member{partner.Label, partner, l.Settings.Nodes}, nil
		}
		fixtures = append(fixtures, f)
	}
	return fixtures
}

// whimsOf draws a player's whims. Generation 0 knows nothing, and plays by them alone.
func whimsOf(rng *rand.Rand, knowsNothing bool) *lesson.Whims {
	within := func(most float64) float64 { return most * float64(rng.IntN(2001)-1000) / 1000 }
	whims := &lesson.Whims{Taste: duel.Taste{PerLink: within(0.08), PerTurn: within(0.05), Braced: within(0.3)}, ByTurn: 0.12, Seed: rng.Uint64()}
	if knowsNothing {
		whims.PerLink, whims.PerTurn, whims.Braced = float64(whims.PerLink)+0.3, float64(whims.PerTurn)-0.22, float64(whims.Braced)-0.2
	}
	return whims
}

// gate is some games of a generation against the best so far, with no whims.
func (l *league) gate(generation int, candidate member, from, to int) (fixtures []fixture) {
	for i := from; i < to; i++ {
		sides := [2]member{candidate, l.promoted[len(l.promoted)-1]}
		fixtures = append(fixtures, fixture{number: generation*numbersEach + i + 1, sides: sides, whims: [2]*lesson.Whims{{}, {}}})
	}
	return fixtures
}

// limits are those of every game, but for the nodes. The clock only ends a partner that hangs.
var limits = record.Limits{Clock: game.DefaultClock, InTurn: true}

func (l *league) jobOf(f *fixture) arena.Job {
	var bots [2]arena.Bot
	var budgets [2]record.Budget
	for i, side := range f.sides {
		if f.wide {
			side.nodes *= wideFactor
		}
		if bots[i], budgets[i] = side.bot, (record.Budget{Clock: limits.Clock, Nodes: side.nodes}); !side.bot.BuiltIn() {
			bots[i].Values = map[string]float64{"nodes": float64(side.nodes)}
		} else if f.whims[i] != nil {
			bots[i] = onBudget(side.bot, side.nodes)
		}
	}
	// Other seeds than a match's, so that no match is played on sequences that were trained on.
	job := arena.NewJob(^l.Settings.Seed, f.number, bots, limits.With(budgets[0], budgets[1]))
	job.Whims = f.whims
	return job
}

// Matches stand for the league's kinds of game, for choosing its executors.
func (j *Job) Matches() (matches []*arena.Match) {
	champion, budget := arena.Bot{Config: new(ai.Config)}, record.Budget{Clock: limits.Clock, Nodes: j.Settings.Nodes}
	for _, opponent := range append([]arena.Bot{champion}, j.Partners...) {
		opponent.Values = map[string]float64{"nodes": 1}
		matches = append(matches, &arena.Match{Bots: [2]arena.Bot{champion, opponent}, Games: j.Settings.Games, Limits: limits.With(budget, budget)})
	}
	return matches
}
