package ai

import (
	"context"
	"time"

	"rensa/board"
	"rensa/eval"
	"rensa/game"
)

// The shares of the spare clock that the champion gives its searches.
const (
	ordinaryShare  = 0.024
	freshPlanShare = 0.15
	ambushShare    = 0.1
	standoffShare  = 0.08
	onwardShare    = 0.009
	readShare      = 0.006
	freshReadShare = 0.014
	exchangeShare  = 0.028
	// With less time than this for an exchange, reading would only be noise.
	leastToRead = 10 * time.Millisecond
)

// champion builds with the learned evaluator, searches the opponent's field the
// same way, and lets its tactics decide when to fire.
type champion struct {
	planner
	evaluator eval.Evaluator
	guarded   eval.Evaluator // as the evaluator, for a side that expects garbage
	single    *board.Batch   // for scoring one field
	books     [2]book        // its own and the opponent's
	last      game.State     // the state of the last move
	// leads are lines from the next turn on that the book does not hold: answers
	// to garbage that may come, and what pondering found.
	leads     []strike
	foe       habits
	siege     siege
	sheltered bool // whether the last move was made for garbage, with no strike planned
	// counter is the last line that bracing found. No book holds it, since it needs the garbage.
	counter strike
}

// position is a turn as the tactics see it.
type position struct {
	game.State
	ahead  []board.Pack // the packs from this turn on
	budget budget
	found  [2]findings
	// goals are its own most appealing strike, and the opponent's likeliest.
	goals    [2]strike
	forecast forecast
	windows  windows // none unless it lays a siege
}

// fired returns a side after its strike, and the garbage that gets past its own stock.
func (p *position) fired(side game.Side, s strike) (after game.Side, sent int) {
	_, before := replay(side, p.ahead, s.moves[:s.wait()])
	after = before
	after.PlayAlone(p.ahead[s.wait()], s.moves[s.wait()])
	before.LandGarbage()
	return after, max(s.Garbage-before.Stock, 0)
}

// A tactic returns a plan if the position calls for it.
type tactic func(*champion, *position) (game.Plan, bool)

// tactics are tried in order on a turn on which the opponent has been read.
var tactics = []tactic{(*champion).takeKill, (*champion).drainGauge, (*champion).layASiege, (*champion).weighExchange}

func championOf(config Config, options Options) *champion {
	c := &champion{planner: newPlanner(config, options), single: board.NewBatch(options.Kernel)}
	c.evaluator, c.guarded = options.Evaluator, options.Evaluator
	if options.Evaluator == nil {
		c.evaluator = championEvaluator(config, true)
		config.Champion.Wariness = 1
		c.guarded = championEvaluator(config, true)
	}
	return c
}

func (c *champion) Start(packs []board.Pack) {
	c.planner.Start(packs)
	c.books, c.leads, c.last, c.foe, c.siege = [2]book{}, nil, game.State{}, habits{}, siege{}
	c.sheltered, c.counter = false, strike{}
}

func (c *champion) Move(state game.State) board.Move {
	p := &position{State: state, ahead: c.coming(state.Turn), budget: c.options.budget(&state)}
	c.turnPages(p)
	move, _ := c.follow(&state, c.decide(p))
	c.last = state
	return move
}

// turnPages brings the books up to this turn.
func (c *champion) turnPages(p *position) {
	if p.Turn == c.nextTurn {
		c.foe.observe(&c.last.Sides[1], &p.Sides[1], c.books[1])
	}
	if p.Turn != c.nextTurn || !c.config.Champion.KeepLines {
		c.books, c.leads = [2]book{}, nil
	}
	for side := range c.books {
		c.books[side] = c.books[side].advanced(p.Sides[side], p.ahead)
	}
	for _, lead := range c.leads {
		c.books[0].add(lead.from(p.Sides[0], p.ahead))
	}
	c.leads = nil
}

// keepLeads remembers strikes for the next turn, less their first few moves,
// which will have been played by then.
func (c *champion) keepLeads(strikes []strike, played int) {
	for _, s := range strikes {
		if len(s.moves) > played {
			c.leads = append(c.leads, s.after(played))
		}
	}
}

func (c *champion) decide(p *position) game.Plan {
	reads := c.config.Champion.Read && p.budget.affords(exchangeShare, leastToRead)
	if reads {
		c.watchForAmbush(p)
		c.studyFoe(p)
		if plan, ok := c.shelter(p); ok {
			c.sheltered = true
			return plan
		}
	}
	if reads && c.besieges(p) {
		c.studySiege(p)
	} else {
		c.studyOwn(p)
	}
	c.sheltered = false
	if !reads {
		return c.build(p)
	}
	for _, try := range tactics {
		if plan, ok := try(c, p); ok {
			return plan
		}
	}
	return c.build(p)
}

func (c *champion) search(p *position, q query, share float64) findings {
	p.budget.limit(&q, share)
	p.budget.leaveSome(&q)
	q.grace = max(time.Until(q.deadline)/4, 0) // a stall must not hide the later strikes
	return c.searcher.run(context.Background(), q)
}

func (c *champion) query(root game.Side, turn, depth int) query {
	return query{
		root: root, turn: turn, packs: c.coming(turn), depth: depth, width: c.config.Champion.Width,
		evaluator: c.evaluator, fireChain: c.config.Search.FireChain, noise: eval.Fixed(c.config.Search.Noise),
		groupShare: c.config.Search.GroupShare, shortlist: c.config.Champion.Shortlist,
		skill: true, centred: c.config.Champion.Centre, tidy: c.config.Champion.Residue,
	}
}

// build heads for the goal. Without one it keeps building, or digs itself out.
func (c *champion) build(p *position) game.Plan {
	if goal := p.goals[0]; goal.exists() {
		return goal.plan("build")
	}
	if biggest := c.books[0].biggestBy(MaxDepth); biggest.exists() && (p.found[0].buried || crowded(&p.Sides[0])) {
		return biggest.plan("dig")
	}
	return p.found[0].survival()
}

// Ponder searches the next turn's field, ever wider, until the turn comes.
func (c *champion) Ponder(ctx context.Context) {
	if c.options.Nodes > 0 || len(c.coming(c.nextTurn)) == 0 || !c.options.budget(&c.last).affords(exchangeShare, leastToRead) {
		return
	}
	next := c.last.Sides[0]
	next.PlayAlone(c.packs[c.last.Turn], c.plan.Moves[0])
	q := c.query(next, c.nextTurn, c.config.Champion.Depth).within(usualDepth)
	q.polish = c.config.Champion.Polish
	if c.siege.target < c.nextTurn {
		q.threatFrom = c.nextTurn + forecastOf(c.books[1], &c.foe).due()
	}
	if q.pinned = c.plan.Moves[1:]; len(q.pinned) > 0 {
		q.depth = min(c.config.Champion.Depth, len(q.pinned)+2)
	}
	for q.width = 500; q.width <= c.config.Champion.Width && ctx.Err() == nil; q.width *= 3 {
		c.keepLeads(c.searcher.run(ctx, q).strikes, 0)
	}
}
