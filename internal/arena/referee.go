package arena

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"rensa/ai"
	"rensa/board"
	"rensa/game"
	"rensa/internal/record"
)

// Referee plays games on this machine. The zero value gives each built-in
// player one thread and the fastest kernel.
type Referee struct {
	Threads int
	Kernel  board.Kernel
	Secret  string // is blanked out of what outside bots write, as $RENSA_TOKEN is
}

// maxReplays ends the attempts at a game on a machine that keeps stalling.
const maxReplays = 10

var errStoodStill = errors.New("the referee stood still")

// Play referees one game, and begins it again if this process stood still
// while a clock ran. A bot that misbehaves loses it. An error means that there
// is no result; a [BotError], that a bot cannot start or has changed.
func (r Referee) Play(ctx context.Context, job Job) (record.Record, error) {
	if len(job.Packs) != game.MaxTurns {
		return record.Record{}, fmt.Errorf("game %d has %d packs: want %d", job.Game, len(job.Packs), game.MaxTurns)
	}
	if err := job.Limits.Validate(); err != nil {
		return record.Record{}, err
	}
	if job.Solo {
		return r.playSolo(ctx, job)
	}
	threads := int64(r.busyThreads(job.Bots, job.Limits))
	threadsInPlay.Add(threads)
	defer threadsInPlay.Add(-threads)
	for replays := range maxReplays + 1 {
		if played, err := r.playUnchanged(ctx, job); !errors.Is(err, errStoodStill) {
			played.Replays = replays
			return played, err
		}
	}
	return record.Record{}, fmt.Errorf("%w in each of %d attempts at a game: this machine is too busy for games by the clock; lower --jobs",
		errStoodStill, maxReplays+1)
}

// playUnchanged gives no result if a bot's files changed before or during the game.
func (r Referee) playUnchanged(ctx context.Context, job Job) (_ record.Record, err error) {
	var stamps [2][]string
	for i, bot := range job.Bots {
		if stamps[i], err = bot.known().beforeGame(); err != nil {
			return record.Record{}, &BotError{Bot: bot.Label, Problem: err.Error()}
		}
	}
	played, err := r.playOnce(ctx, job)
	if err != nil {
		return record.Record{}, err
	}
	for i, bot := range job.Bots {
		if err := bot.known().afterGame(stamps[i]); err != nil {
			return record.Record{}, &BotError{Bot: bot.Label, Problem: err.Error()}
		}
		played.Builds[i] = bot.Identity().Build
	}
	return played, nil
}

func (r Referee) playOnce(ctx context.Context, job Job) (record.Record, error) {
	t := table{job: job, inTurn: movesInTurn(job.Bots, job.Limits)}
	if err := r.seatBots(&t); err != nil {
		t.abandon()
		return record.Record{}, err
	}
	if Timed(job.Bots, job.Limits) {
		over := make(chan struct{})
		defer close(over)
		t.pulse = startPulse(over)
	}
	// A built-in player's search cannot be interrupted, so it is left behind.
	finished := make(chan error, 1)
	go func() { finished <- t.play(ctx) }()
	select {
	case err := <-finished:
		if err == nil && t.stoodStill() {
			err = errStoodStill
		}
		return t.played, err
	case <-ctx.Done():
		t.abandon()
		return record.Record{}, ctx.Err()
	}
}

// movesInTurn is true if the limits ask for it, and of built-in players that
// have no clock to lose time on, or no second core to think on.
func movesInTurn(bots [2]Bot, limits record.Limits) bool {
	return limits.InTurn || bots[0].BuiltIn() && bots[1].BuiltIn() && (!Timed(bots, limits) || runtime.GOMAXPROCS(0) == 1)
}

func (r Referee) seatBots(t *table) error {
	for i, bot := range t.job.Bots {
		var taken seat
		var err error
		if bot.BuiltIn() {
			taken, err = newPlayerSeat(*bot.Config, r.options(t.job, i), t.job.Packs, t.job.timed(i) && !t.inTurn, t.diary(i))
		} else {
			taken, err = newProcessSeat(launch{command: bot.Filled(), stderrByTurn: t.job.KeepStderr, secret: r.Secret}, t.job.Packs)
		}
		if err != nil {
			return cannotStart(bot, err, "")
		}
		t.seats = append(t.seats, taken)
	}
	return nil
}

func (r Referee) options(job Job, seat int) ai.Options {
	return ai.Options{
		Threads: max(r.Threads, 1), Kernel: r.Kernel, Seed: job.Seeds[seat], Nodes: job.Limits.Of(seat).Nodes, TurnLimit: job.Limits.Turn,
	}
}
