// Package opponent tells what the other side can do, and is likely to. A [Reader]
// follows it through a game, and gives a [Reading] of each turn. It decides nothing.
package opponent

import (
	"rensa/internal/player/odds"
	"rensa/internal/player/search"
)

// Params shape a [Reader].
type Params struct {
	Share       float64 // of the spare clock, for each search
	Polish      float64
	GaugeWeight float64
	KeepLines   bool // whether strikes are remembered from turn to turn
	Farming     bool // whether blasts are searched for
	Forecast    *odds.Network
}

// Reading is what is known of the opponent on one turn.
type Reading struct {
	Habits
	Strikes  search.Book
	Quiet    search.Strike   // the moves of a line that fires nothing
	Signs    []odds.Features // for each turn of the book
	Forecast Forecast
}

// Reader follows the opponent through one game.
type Reader struct {
	params  Params
	habits  Habits
	strikes search.Book
	goal    int // the turn that it is likeliest to be heading for
}

// NewReader returns a reader that has seen nothing.
func NewReader(params Params) *Reader { return &Reader{params: params} }

// Advance notes the opponent's last move. Every turn begins with it.
func (r *Reader) Advance(at *search.Position) {
	if at.Continues {
		r.habits.observe(&at.Last.Sides[1], &at.Sides[1], r.strikes)
	}
	if !at.Continues || !r.params.KeepLines {
		r.strikes = nil
	}
	r.strikes = r.strikes.Advanced(at.Sides[1], at.Ahead)
}

// Read finds out what the opponent can fire, and when it is likely to.
func (r *Reader) Read(at *search.Position) Reading {
	triggers := [2]trigger{triggerOf(at, 0), triggerOf(at, 1)}
	r.habits.noteTrigger(triggers[1])
	reading := Reading{Habits: r.habits, Quiet: r.study(at)}
	reading.Strikes, reading.Signs = r.strikes, r.signsOf(at, triggers)
	reading.Forecast = forecastOf(r.strikes, reading.Signs, r.params.Forecast)
	for i, threat := range reading.Forecast {
		reading.Forecast[i].Sent = at.Sent(1, threat.Strike)
	}
	r.goal = at.Turn + reading.Forecast.LikeliestFrom(1).Wait()
	return reading
}

// study searches for its likeliest strike, and then past both sides' plans. A beam serves the turns that it aims at.
func (r *Reader) study(at *search.Position) (quiet search.Strike) {
	goal, share := r.strikes.At(r.goal-at.Turn), r.params.Share
	far := at.Query(at.Sides[1], 0, min(max(len(goal.Moves), len(at.Planned))+search.Beyond, search.UsualDepth))
	far.Tidy, far.Pinned = false, goal.Moves
	near := far
	near.Depth, near.Polish = len(goal.Moves), r.params.Polish
	if fresh, _ := at.Upset(1); fresh || !goal.Exists() {
		near, share = far, 2*share
		near.Depth, far.Depth = search.CounterDepth, search.UsualDepth
	}
	if r.params.Farming && search.MayFarm(&far.Root) {
		r.strikes.Add(at.Search(far.Farming(r.params.GaugeWeight), share/2).Strikes...)
	}
	if near.Depth > search.ExhaustiveDepth {
		r.strikes.Add(at.Search(near, share).Strikes...)
	}
	found := at.Search(far, share)
	r.strikes.Add(found.Strikes...)
	return search.Strike{Moves: found.Quiet}
}
