package champion

import (
	"slices"

	"rensa/internal/player/search"
)

// entry is a line, the garbage that it counts on, and the search that has gone into its turn.
type entry struct {
	search.Strike
	braced search.Incoming
	effort float64 // in whole wide searches
}

// assumption tells entries apart by the strike that they wait for, or is -1 for none.
func assumption(braced search.Incoming) int {
	if braced == unbraced {
		return -1
	}
	return braced.Wait
}

// repertoire is the champion's best line for each firing turn and each assumption.
// It outlives the searches that filled it, so a wide one is not lost on the narrow ones after it.
type repertoire []entry

func (r repertoire) find(braced search.Incoming, wait int) *entry {
	i := slices.IndexFunc(r, func(e entry) bool { return e.Wait() == wait && assumption(e.braced) == assumption(braced) })
	if i < 0 {
		return nil
	}
	return &r[i]
}

func (r *repertoire) keep(e entry) {
	switch known := r.find(e.braced, e.Wait()); {
	case !e.Exists() || e.Wait() <= assumption(e.braced):
	case known == nil:
		*r = append(*r, e)
	case e.Garbage > known.Garbage || known.effort == 0 && e.Beats(&known.Strike):
		e.effort = max(e.effort, known.effort)
		*known = e
	}
}

func (r *repertoire) add(braced search.Incoming, strikes ...search.Strike) {
	for _, s := range strikes {
		r.keep(entry{Strike: s, braced: braced})
	}
}

// book returns the lines of one assumption.
func (r repertoire) book(braced search.Incoming) (book search.Book) {
	for _, e := range r {
		if assumption(e.braced) == assumption(braced) {
			book.Add(e.Strike)
		}
	}
	return book
}

// advanced returns what the lines still achieve a turn later, from the side as it then really is.
func (r repertoire) advanced(at *search.Position) (next repertoire) {
	for _, e := range r {
		if e.braced.Wait--; e.braced.Wait < 0 {
			e.braced = unbraced
		}
		still := e.After(1).From(at.Sides[0], at.Ahead, e.braced)
		switch {
		case still.Effect == e.Effect:
			next.keep(entry{still, e.braced, e.effort})
		case e.braced == unbraced:
			next.add(unbraced, still)
		}
	}
	return next
}

// worthWeighing are the lines that land a row, and send more than every earlier one of their assumption.
func (r repertoire) worthWeighing() []entry {
	return slices.DeleteFunc(slices.Clone(r), func(e entry) bool {
		return e.Garbage < search.LeastSpoiler || slices.ContainsFunc(r, func(other entry) bool {
			return assumption(other.braced) == assumption(e.braced) && other.Wait() < e.Wait() && other.Garbage >= e.Garbage
		})
	})
}
