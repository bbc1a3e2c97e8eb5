package ai

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rensa/board"
	"rensa/game"
)

const testNodes = 40_000

// building returns a side that has followed classic's line to a chain of at
// least that many links, up to wait turns before it fires, and that turn.
func building(t *testing.T, packs []board.Pack, links, wait int) (game.Side, int) {
	t.Helper()
	solution := solve(t, styleClassic, Options{}, Problem{Packs: packs, Depth: 20, Width: 300, Target: links})
	require.GreaterOrEqual(t, solution.Chain, links)
	turn := len(solution.Moves) - 1 - wait
	_, side := replay(game.Side{}, packs, solution.Moves[:turn])
	return side, turn
}

func newChampion(t *testing.T, packs []board.Pack, change func(*ChampionConfig)) *champion {
	t.Helper()
	config := defaults(t, styleChampion)
	if change != nil {
		change(&config.Champion)
	}
	return started(t, config, Options{Nodes: testNodes}, packs).(*champion)
}

func facingAFarmer(t *testing.T, packs []board.Pack) *champion {
	t.Helper()
	player := newChampion(t, packs, nil)
	player.foe.clearing = 1000
	return player
}

func planFor(c *champion, state game.State) game.Plan {
	c.Move(state)
	return c.Plan()
}

// studied returns a duel in which both fields have been searched.
func studied(c *champion, state game.State) *duel {
	p := &position{State: state, ahead: c.coming(state.Turn), budget: c.options.budget(&state)}
	c.studyFoe(p)
	c.studyOwn(p)
	d := &duel{champion: c, position: p, threats: c.threats(p), share: ordinaryShare}
	d.guard = d.guarding()
	return d
}

func TestASmallChainIsFiredOnlyWhenItKills(t *testing.T) {
	packs := game.Deal(1)
	own, turn := building(t, packs, 8, 0)
	state := game.State{Turn: turn, Sides: [2]game.Side{own}}
	require.Greater(t, len(planFor(newChampion(t, packs, nil), state).Moves), 1)

	state.Sides[1].Field = field(t, strings.Repeat("#......... ", board.Height))
	plan := planFor(newChampion(t, packs, nil), state)
	require.Contains(t, plan.Reason, "kill")
	require.Len(t, plan.Moves, 1)
}

func TestAStrikeLooksWorseAgainstAnOpponentWhoCanAnswer(t *testing.T) {
	packs := game.Deal(2)
	side, turn := building(t, packs, 12, 0)
	outlookAgainst := func(foe game.Side) float64 {
		d := studied(newChampion(t, packs, nil), game.State{Turn: turn, Sides: [2]game.Side{side, foe}})
		return d.strikeFirst(d.books[0][0])
	}
	require.Positive(t, outlookAgainst(game.Side{}))
	require.LessOrEqual(t, outlookAgainst(side), 0.0)
}

func TestFiringSecondCostsTheInitiativeInARace(t *testing.T) {
	packs := game.Deal(2)
	side, turn := building(t, packs, 12, 1)
	d := studied(newChampion(t, packs, nil), game.State{Turn: turn, Sides: [2]game.Side{side, side}})
	cost := func(option strike) float64 {
		d.config.Champion.Initiative = 0
		without := d.weigh(option, false)
		d.config.Champion.Initiative = 0.3
		return without - d.weigh(option, false)
	}
	d.threats = forecast{{d.books[1].at(1), 0.9}}
	together, second := d.books[0].at(1), d.books[0].at(3)
	require.Positive(t, cost(together))
	require.Greater(t, cost(second), cost(together))
	d.foe.held = 3
	require.Zero(t, cost(second), "there is no race with an opponent who waits")
}

func TestAnAttackIsCountered(t *testing.T) {
	packs := game.Deal(3)
	own, turn := building(t, packs, 13, 0)
	own.Stock = 9 // nothing lands yet, so the chain is still there
	state := game.State{Turn: turn, Sides: [2]game.Side{own}}
	player, sent := newChampion(t, packs, nil), 0
	for range 12 {
		sent = max(sent, state.Sides[0].PlayAlone(packs[state.Turn], player.Move(state)).Garbage)
		if state.Turn++; state.Turn == turn+1 {
			state.Sides[0].Stock += 40
		}
	}
	require.GreaterOrEqual(t, sent, 45)
}

func TestAGuardedLineKeepsALongerAnswerThanAnUnwaryOne(t *testing.T) {
	const moves = 4
	var gained int
	for seed := range uint64(20) {
		packs := game.Deal(seed)
		side, turn := building(t, packs, 11, moves)
		player := newChampion(t, packs, nil)
		state := game.State{Turn: turn}
		d := duel{champion: player, position: &position{State: state, budget: player.options.budget(&state)}, share: ordinaryShare}
		answer := func() int {
			line := d.guardedLine(side, turn, moves, ordinaryShare/2)
			require.Len(t, line, moves)
			_, hit := replay(side, packs[turn:], line)
			hit.Stock += 60
			return book(player.search(d.position, player.query(hit, turn+moves, 6), ordinaryShare/2).strikes).biggestBy(MaxDepth).Chain
		}
		gained += answer()
		player.guarded = championEvaluator(player.config, false)
		gained -= answer()
	}
	require.Positive(t, gained)
}

func TestItHoldsOnlyWhenAStrikeLooksBadAndTheOpponentIsNotOverdue(t *testing.T) {
	packs := game.Deal(2)
	side, turn := building(t, packs, 10, 2)
	d := studied(newChampion(t, packs, nil), game.State{Turn: turn, Sides: [2]game.Side{side, side}})
	_, found := d.hold(0.5)
	require.False(t, found)
	line, found := d.hold(-0.5)
	require.True(t, found)
	require.Greater(t, line.wait(), d.threats[0].wait())
	d.foe.held = 1
	_, found = d.hold(-0.5)
	require.False(t, found, "an opponent who holds its own fire has to be outgrown")
}

func TestNotFiringLooksWorseOnceTheOpponentHoldsItsFire(t *testing.T) {
	d := duel{champion: newChampion(t, nil, nil), position: &position{}}
	stalemate, later := d.stalemate(), d.believed(0.5, 3)
	d.foe.held = 1
	require.Less(t, d.stalemate(), stalemate)
	require.Less(t, d.believed(0.5, 3), later)
	require.InDelta(t, 0.5, d.believed(0.5, 0), 1e-9)
}

func TestASpoilerThatIsJustInTimeIsWeighed(t *testing.T) {
	player := newChampion(t, nil, nil)
	player.books[0] = bookOf(map[int]int{1: 9, 4: 13})
	p := &position{goals: [2]strike{player.books[0][4], bookOf(map[int]int{2: 12})[2]}}
	require.Len(t, player.linesToWeigh(p, -1, false), 1)
	require.Equal(t, []strike{player.books[0][4], player.books[0][1]}, player.linesToWeigh(p, -1, true))
}

func TestASearchThatIsALittleLateStillReachesItsDepth(t *testing.T) {
	player := newChampion(t, game.Deal(1), nil)
	q := player.query(game.Side{}, 0, 8)
	q.deadline = time.Now().Add(-time.Second)
	require.Len(t, player.searcher.run(t.Context(), q).strikes, 2)
	q.grace = time.Hour
	require.Len(t, player.searcher.run(t.Context(), q).strikes, 8)
}

func TestAFarmersGaugeIsDrained(t *testing.T) {
	packs := []board.Pack{{0, 0, 9, 0}, {1, 1, 1, 1}, {1, 1, 1, 1}}
	state := game.State{Sides: [2]game.Side{
		{Field: field(t, `
			3.........
			2.........
			1.........
			8.........
			7.........`)},
		{Gauge: 72, Field: field(t, `
			2222222222
			2522522525
			2222222222`)},
	}}
	state.Sides[0].Field.Stack(1, board.Garbage)
	require.Contains(t, planFor(facingAFarmer(t, packs), state).Reason, "drain: 3 links")
	state.Sides[1].Gauge = 8
	require.NotContains(t, planFor(facingAFarmer(t, packs), state).Reason, "drain")
}

func TestAWideSearchsLineOutlivesNarrowOnes(t *testing.T) {
	packs := game.Deal(5)
	longest := func(keep bool) (links int) {
		player := newChampion(t, packs, func(c *ChampionConfig) { c.KeepLines, c.Read = keep, false })
		var state game.State
		for ; state.Turn < 16; state.Turn++ {
			links = max(links, state.Sides[0].Play(packs[state.Turn], player.Move(state)).Chain)
			player.options.Nodes = 1
		}
		return links
	}
	require.Greater(t, longest(true), max(longest(false), 10))
}

func TestPonderingFindsLinesForTheNextTurn(t *testing.T) {
	packs, config := game.Deal(6), defaults(t, styleChampion)
	config.Champion.Width = 500
	player := started(t, config, Options{}, packs).(*champion)
	state := game.State{Sides: [2]game.Side{{Clock: game.DefaultClock}}}
	state.Sides[0].Play(packs[0], player.Move(state))
	player.leads = nil
	player.Ponder(context.Background())
	state.Turn, player.books = 1, [2]book{}
	player.turnPages(&position{State: state, ahead: packs[1:]})
	records := player.books[0].records()
	require.GreaterOrEqual(t, records[len(records)-1].Chain, 10)
}
