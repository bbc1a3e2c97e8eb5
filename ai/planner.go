package ai

import (
	"fmt"
	"slices"

	"rensa/board"
	"rensa/game"
)

// planner is what the searching players have in common: the packs, a
// searcher, and the line that they are following.
type planner struct {
	config   Config
	options  Options
	searcher *searcher

	packs    []board.Pack
	plan     game.Plan
	nextTurn int         // the turn after the last move, or -1 before any
	expected board.Field // the field that the last move should have left
}

func newPlanner(config Config, options Options) planner {
	return planner{config: config, options: options, searcher: newSearcher(options), nextTurn: -1}
}

func (p *planner) Name() string { return "Rensa " + p.config.Style }

func (p *planner) Start(packs []board.Pack) {
	p.packs, p.plan, p.nextTurn = slices.Clone(packs), game.Plan{}, -1
}

func (p *planner) Plan() game.Plan { return p.plan }

// coming returns the packs from that turn on.
func (p *planner) coming(turn int) []board.Pack {
	if turn < 0 || turn >= len(p.packs) {
		return nil
	}
	return p.packs[turn:]
}

// onTrack reports whether the state is what the last move should have led to.
func (p *planner) onTrack(state *game.State) bool {
	return state.Turn == p.nextTurn && state.Sides[0].Field == p.expected
}

// restOfPlan returns the planned moves that are left, if they still apply.
func (p *planner) restOfPlan(state *game.State) []board.Move {
	if !p.onTrack(state) {
		return nil
	}
	return p.plan.Moves[1:]
}

// follow adopts a plan, and returns its first move and that move's effect.
func (p *planner) follow(state *game.State, plan game.Plan) (board.Move, game.Effect) {
	if len(plan.Moves) == 0 {
		plan = game.Plan{Moves: []board.Move{board.Drop(0, 0)}, Reason: "no move survives"}
	}
	side := state.Sides[0]
	var effect game.Effect
	if packs := p.coming(state.Turn); len(packs) > 0 {
		effect = side.Play(packs[0], plan.Moves[0])
	}
	p.plan, p.nextTurn, p.expected = plan, state.Turn+1, side.Field
	return plan.Moves[0], effect
}

// plan turns a strike into a plan, with the reason for choosing it.
func (s strike) plan(reason string) game.Plan {
	attack, when := fmt.Sprintf("%d links", s.Chain), "now"
	if s.moves[s.wait()] == board.Skill {
		attack = fmt.Sprintf("the skill on %d blocks", s.Blasted)
	}
	if wait := s.wait(); wait > 0 {
		when = fmt.Sprintf("in %d", wait)
	}
	return game.Plan{Moves: s.moves, Chain: s.Chain, Reason: fmt.Sprintf("%s: %s %s, %d garbage", reason, attack, when, s.Garbage)}
}

// survival is the plan when no strike is worth making: the line that lasts
// longest, which may end with any strike at all.
func (f *findings) survival() game.Plan {
	for depth := len(f.strikes) - 1; f.buried && depth >= len(f.quiet); depth-- {
		if f.strikes[depth].exists() {
			return f.strikes[depth].plan("survive")
		}
	}
	return game.Plan{Moves: f.quiet, Reason: "build: no strike in sight"}
}

// crowded reports whether the field, with the garbage owed to it, is about to
// top out.
func crowded(side *game.Side) bool {
	digits, garbage := side.Field.Count()
	return digits+garbage+side.Stock >= board.Width*board.Height*3/4
}
