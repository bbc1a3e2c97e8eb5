// Package champion is the strongest player: a turn from start to end. It has the
// opponent read, proposes lines of its own, and lets a duel choose between them.
// It alone remembers plans, and spends the clock.
package champion

import (
	"context"
	"time"

	"rensa/board"
	"rensa/game"
	"rensa/internal/player/duel"
	"rensa/internal/player/lesson"
	"rensa/internal/player/opponent"
	"rensa/internal/player/search"
)

// leastToFight is the spare clock under which a turn's many searches, however narrow, could run out of time.
const leastToFight = 60 * time.Millisecond

// Params shape the champion. The numbers and switches are described in [rensa/ai.ChampionConfig].
type Params struct {
	Beam     search.Query // what every search starts from
	Opponent opponent.Params
	Duel     duel.Params

	Taste duel.Taste

	Survey, Aim, Scout, BraceShare        float64 // shares of the spare clock
	Polish, AimPolish, Price, GaugeWeight float64

	KeepLines, Read, Kill, Brace, Farming bool
}

// Player is a [game.Planner] and a [game.Ponderer].
type Player struct {
	params  Params
	planner *search.Planner
	reader  *opponent.Reader
	diary   *lesson.Diary // nil outside a league

	lines    repertoire
	pondered []search.Strike  // from the next turn on
	last     *search.Position // of the last move, or nil
}

// New returns a champion for any number of games, one after another.
func New(params Params, options search.Options) *Player {
	options.TurnsOfClock = 1 / (params.Aim + params.Survey + 2*search.OrdinaryShare) // a turn that plans a new chain
	player := &Player{params: params, planner: search.NewPlanner(options)}
	player.Start(nil)
	return player
}

// Name implements [game.Player].
func (*Player) Name() string { return "Rensa champion" }

// Plan implements [game.Planner].
func (p *Player) Plan() game.Plan { return p.planner.Plan() }

// Start implements [game.Player].
func (p *Player) Start(packs []board.Pack) {
	p.planner.Start(packs)
	*p = Player{params: p.params, planner: p.planner, reader: opponent.NewReader(p.params.Opponent)}
}

// Keep has it note the game that it has started in a diary, and follow the diary's whims.
func (p *Player) Keep(diary *lesson.Diary) { p.diary = diary }

// Move implements [game.Player].
func (p *Player) Move(state game.State) board.Move {
	t := p.begin(state)
	decide := t.hurry
	if p.params.Read && t.at.Spares(leastToFight) {
		decide = t.fight
	}
	move, _ := p.planner.Follow(t.at, decide())
	return move
}

func (p *Player) begin(state game.State) *turn {
	at := p.planner.Begin(state, p.params.Beam)
	if !at.Continues || !p.params.KeepLines {
		p.lines, p.pondered = nil, nil
	}
	p.lines = p.lines.advanced(at)
	for _, s := range p.pondered {
		p.lines.add(unbraced, s.From(at.Sides[0], at.Ahead, unbraced))
	}
	p.last, p.pondered = at, nil
	p.reader.Advance(at)
	p.diary.NoteTurn(state)
	return &turn{Player: p, at: at, drafts: map[search.Incoming]search.Drafts{}}
}

// Ponder searches the next turn's field, ever wider, until the turn comes.
func (p *Player) Ponder(ctx context.Context) {
	at, plan := p.last, p.Plan()
	if at == nil || !at.Timed() || len(at.Ahead) < 2 || !at.Spares(leastToFight) {
		return
	}
	next := at.Sides[0]
	next.PlayAlone(at.Ahead[0], plan.Moves[0])
	q := at.Query(next, 1, min(at.Beam.Depth, search.UsualDepth))
	q.Polish = p.params.Polish
	if q.Pinned = plan.Moves[1:]; len(q.Pinned) > 0 {
		q.Depth = min(at.Beam.Depth, len(q.Pinned)+2)
	}
	for q.Width = 500; q.Width <= at.Beam.Width && ctx.Err() == nil; q.Width *= 3 {
		p.pondered = append(p.pondered, at.Ponder(ctx, q).Strikes...)
	}
}
