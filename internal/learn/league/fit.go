package league

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"rensa/internal/player/lesson"
	"rensa/internal/player/odds"
)

// study is a lesson, and how its game went.
type study struct {
	lesson.Lesson
	points float32
	terms  terms
}

// terms are what a fit is told of a game, and a player never is. The first is the log odds
// by which the player beat that opponent in all, so that a weak opponent's positions are
// not taken for weak ones. The second is 1 in a wide game.
type terms [2]float32

// termsOfPlay are those that a judgement is made for: a real game between equals.
var termsOfPlay = terms{0, 1}

// restraint keeps a network from learning its games by heart, so many lessons need less of it.
type restraint struct {
	decay     float32 // of the weights
	foresight float32 // the share of a turn's target that comes from beyond the next turn
}

func restraintFor(lessons int) restraint {
	const many = 2000
	if lessons < many {
		return restraint{decay: 0.15, foresight: 0.8}
	}
	return restraint{decay: 0.04, foresight: 0.9}
}

// fit learns a judgement from scratch.
func fit(ctx context.Context, studies []study, seed uint64) (*odds.Judgement, error) {
	judgement := &odds.Judgement{Version: odds.Version}
	var both sync.WaitGroup
	both.Go(func() { judgement.Outcome = fitOutcome(ctx, studies, rand.New(rand.NewPCG(seed, 1))) })
	both.Go(func() { judgement.Forecast = fitForecast(ctx, studies, rand.New(rand.NewPCG(seed, 2))) })
	both.Wait()
	return judgement, ctx.Err()
}

func fitForecast(ctx context.Context, studies []study, rng *rand.Rand) odds.Network {
	const units, epochs, decay = 24, 3, 0.05
	var examples []example
	for _, s := range studies {
		for target, all := range [...][]odds.Features{s.Held, s.Struck} {
			for _, signs := range all {
				examples = append(examples, example{signs, s.terms, float32(target)})
			}
		}
	}
	l := newLearner(rng, examples, odds.ForecastInputs, units)
	for epoch := 0; epoch < epochs && ctx.Err() == nil; epoch++ {
		l.learn(examples, epoch, epochs, decay)
	}
	return l.rounded()
}

func fitOutcome(ctx context.Context, studies []study, rng *rand.Rand) odds.Network {
	const units, epochs = 48, 7
	held := restraintFor(len(studies))
	var examples []example
	for _, s := range studies {
		for _, view := range slices.Concat(s.Turns...) {
			examples = append(examples, example{view, s.terms, s.points})
		}
	}
	seen := len(examples)
	for _, e := range examples { // what one side learns holds for the other
		examples = append(examples, example{odds.Mirrored(e.features), terms{-e.terms[0], e.terms[1]}, 1 - e.target})
	}
	l := newLearner(rng, examples, odds.OutcomeInputs, units)
	for epoch := 0; epoch < epochs && ctx.Err() == nil; epoch++ {
		if epoch > 0 {
			retarget(examples[:seen], studies, l.chances(examples[:seen]), held.foresight)
			for i := range seen {
				examples[seen+i].target = 1 - examples[i].target
			}
		}
		l.learn(examples, epoch, epochs, held.decay)
	}
	return l.rounded()
}

// retarget aims each turn by temporal differences: at a blend of the result and of what
// the network makes of the turns on the way there, which is far less noisy than the result.
func retarget(examples []example, studies []study, chances []float32, foresight float32) {
	end := len(examples)
	for _, s := range slices.Backward(studies) {
		target := s.points
		for _, views := range slices.Backward(s.Turns) {
			for i := end - len(views); i < end; i++ {
				examples[i].target = target
			}
			target, end = float32(foresight*target)+float32((1-foresight)*chances[end-1]), end-len(views)
		}
	}
}
