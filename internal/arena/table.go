package arena

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"rensa/board"
	"rensa/game"
	"rensa/internal/player/lesson"
	"rensa/internal/record"
)

// seat is a bot during one game.
type seat interface {
	// greet waits until the bot is ready. An error means that it cannot start.
	greet(ctx context.Context, allowance time.Duration) (name string, _ answer, _ error)
	// move asks for the move of state.Sides[0].
	move(ctx context.Context, state game.State, allowance time.Duration) answer
	// leave ends the bot, and returns what is kept of its standard error.
	leave() stderr
	// abandon kills the bot's processes, even during another call.
	abandon()
}

// answer is a move, or the fault that took its place.
type answer struct {
	move    board.Move
	plan    *record.Plan
	elapsed time.Duration
	fault   game.Reason
	detail  string
}

// table is a game in progress.
type table struct {
	job      Job
	seats    []seat
	diaries  [2]*lesson.Diary
	inTurn   bool
	pulse    *pulse // nil if nobody plays by the clock
	state    game.State
	played   record.Record
	timedOut bool
}

// minGreeting lets a runtime start however short the clock is.
const minGreeting = 2 * time.Second

func (t *table) play(ctx context.Context) error {
	defer t.leave()
	t.played = record.Record{Version: record.JournalVersion, Game: t.job.Game, Packs: t.job.Packs, Moves: [][2]board.Move{}}
	for i := range t.state.Sides {
		t.state.Sides[i].Clock = t.job.Limits.Of(i).Clock
	}
	t.noteClocks()
	answers, err := t.greet(ctx)
	if err != nil {
		return err
	}
	result, over := t.forfeit(answers)
	for !over && ctx.Err() == nil && !t.stoodStill() {
		t.both(func(i int) { answers[i] = t.ask(ctx, i) })
		if result, over = t.forfeit(answers); !over && ctx.Err() == nil {
			t.step(answers)
			result, over = t.state.Result()
		}
	}
	t.played.Reason = result.Reason
	if result.Winner != game.Draw {
		t.played.Winner = &result.Winner
	}
	return ctx.Err()
}

// stoodStill reports whether a stall has spoiled the game. On crowded cores
// short ones are the rule, and playing again would not help.
func (t *table) stoodStill() bool {
	stall := t.pulse.longestStall()
	if t.played.Crowded {
		return stall > longStall
	}
	return stall > spoilingStall(t.job.Limits) || stall > shortStall && t.timedOut
}

func (t *table) leave() {
	for i, seat := range t.seats {
		kept := seat.leave()
		t.played.Stderr[i], t.played.StderrByTurn[i] = kept.end, kept.byTurn
		if diary := t.diaries[i]; diary != nil {
			t.played.Lessons[i] = diary.Lesson().Bytes()
		}
	}
}

// diary opens one for a seat, if the job asks for its lesson.
func (t *table) diary(seat int) *lesson.Diary {
	if whims := t.job.Whims[seat]; whims != nil {
		t.diaries[seat] = &lesson.Diary{Whims: *whims}
	}
	return t.diaries[seat]
}

func (t *table) abandon() {
	for _, seat := range t.seats {
		seat.abandon()
	}
}

func (t *table) both(do func(i int)) {
	if t.inTurn {
		do(0)
		do(1)
		return
	}
	var other sync.WaitGroup
	other.Go(func() { do(1) })
	do(0)
	other.Wait()
}

// greet waits for both bots' names, at no cost to their clocks.
func (t *table) greet(ctx context.Context) (answers [2]answer, _ error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var errs [2]error
	t.both(func(i int) {
		bot := t.job.Bots[i]
		name, greeting, err := t.seats[i].greet(ctx, max(allowance(t.job.Limits, t.state.Sides[i].Clock), minGreeting))
		t.played.Names[i], answers[i] = cmp.Or(name, bot.Label), greeting
		if err != nil {
			errs[i] = cannotStart(bot, err, t.seats[i].leave().end)
		} else if greeting.fault == "" {
			errs[i] = bot.checkPrinted(t.played.Names[i])
		}
		if errs[i] != nil {
			cancel()
		}
	})
	return answers, cmp.Or(errs[:]...)
}

// ask gets one side's move, and judges its time and its legality.
func (t *table) ask(ctx context.Context, i int) answer {
	state := t.state
	if i == 1 {
		state = state.Swapped()
	}
	own := &state.Sides[0]
	allowance := allowance(t.job.Limits, own.Clock)
	got := t.seats[i].move(ctx, state, allowance)
	switch {
	case got.fault != "":
	case got.elapsed > allowance && t.job.timed(i):
		got.fault, got.detail = game.Timeout, fmt.Sprintf("took %v of %v", got.elapsed, allowance)
	case !own.Legal(got.move):
		got.fault, got.detail = game.IllegalMove, fmt.Sprintf("played %v with a gauge of %d", got.move, own.Gauge)
	}
	t.played.SlowestMs[i] = max(t.played.SlowestMs[i], float64(got.elapsed.Microseconds())/1000)
	return got
}

func (t *table) forfeit(answers [2]answer) (game.Result, bool) {
	t.played.Faults = [2]string{answers[0].detail, answers[1].detail}
	t.timedOut = answers[0].fault == game.Timeout || answers[1].fault == game.Timeout
	return t.state.Forfeit([2]game.Reason{answers[0].fault, answers[1].fault})
}

// step plays and records a turn of two legal moves.
func (t *table) step(answers [2]answer) {
	turn, moves := t.state.Turn, [2]board.Move{answers[0].move, answers[1].move}
	t.played.AddTurn(moves, t.state.Step(t.job.Packs[turn], moves))
	for i, got := range answers {
		if t.job.timed(i) {
			t.state.Sides[i].Clock -= got.elapsed
		}
	}
	t.noteClocks()
	// A planner has a plan on every turn, so Plans is either empty or as long as Moves.
	if plans := [2]*record.Plan{answers[0].plan, answers[1].plan}; plans != [2]*record.Plan{} {
		t.played.Plans = append(t.played.Plans, plans)
	}
}

// noteClocks also notes whether they are running on crowded cores.
func (t *table) noteClocks() {
	t.played.Crowded = t.played.Crowded || t.pulse != nil && isCrowded()
	sides := &t.state.Sides
	t.played.Clocks = append(t.played.Clocks, [2]int64{sides[0].Clock.Milliseconds(), sides[1].Clock.Milliseconds()})
}
