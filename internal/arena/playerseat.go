package arena

import (
	"context"
	"slices"
	"sync"
	"time"

	"rensa/ai"
	"rensa/board"
	"rensa/game"
	"rensa/internal/player/lesson"
	"rensa/internal/record"
)

// playerSeat is a built-in player, in this process.
type playerSeat struct {
	player        game.Player
	ponderer      game.Ponderer // nil unless it may ponder
	stopPondering func()
}

func newPlayerSeat(config ai.Config, options ai.Options, packs []board.Pack, mayPonder bool, diary *lesson.Diary) (seat, error) {
	player, err := ai.New(config, options)
	if err != nil {
		return nil, err
	}
	player.Start(packs)
	if pupil, ok := player.(interface{ Keep(*lesson.Diary) }); ok {
		pupil.Keep(diary)
	}
	s := &playerSeat{player: player, stopPondering: func() {}}
	if mayPonder {
		s.ponderer, _ = player.(game.Ponderer)
	}
	return s, nil
}

func (*playerSeat) greet(context.Context, time.Duration) (string, answer, error) {
	return "", answer{}, nil
}

// move waits even past the allowance: a search cannot be killed, and left to
// run it would take a core from the next game.
func (s *playerSeat) move(ctx context.Context, state game.State, _ time.Duration) answer {
	start := time.Now()
	s.stopPondering()
	got := answer{move: s.player.Move(state)}
	got.elapsed = time.Since(start)
	if planner, ok := s.player.(game.Planner); ok {
		plan := record.Plan(planner.Plan())
		plan.Moves = slices.Clone(plan.Moves)
		got.plan = &plan
	}
	s.ponder(ctx)
	return got
}

func (s *playerSeat) ponder(ctx context.Context) {
	if s.ponderer == nil {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	var pondering sync.WaitGroup
	pondering.Go(func() { s.ponderer.Ponder(ctx) })
	s.stopPondering = func() {
		cancel()
		pondering.Wait()
	}
}

func (s *playerSeat) leave() stderr {
	s.stopPondering()
	return stderr{}
}

func (*playerSeat) abandon() {}
