package hatetris

import (
	"context"
	"math"

	"rensa/internal/beam"
)

// What the network learns is survival: a well is worth the pieces that can still be played on it, each
// discounted by how far away it is. Its output leaves out the part that the well's empty cells give.
const (
	cellValue  = lineValue / Columns
	pieceValue = 4 * cellValue
	usableRoom = 140 // cells
	discount   = 992 // thousandths: what is left of a piece that is one further away
)

func (w *well) roomValue() int32 { return int32(usableRoom-w.cells()) * cellValue }

// A lesson is a search from one well. Its beam is narrow, since the wells of a wide one are too alike to teach much.
const (
	lessonPieces = 32
	lessonWidth  = 48
)

// record is what one level of a search showed about its parents.
type record struct {
	parents []parentRecord
	kept    []beam.Link // from a parent to each survivor, as Move, that is its child
}

type parentRecord struct {
	well        well
	value, best int32 // its survival value by the network, and that of its best child
}

// actor searches from wells, and turns the trees into samples.
type actor struct {
	search    *search
	children  []beam.Candidate
	survivors map[uint64]int32
	records   [lessonPieces + 1]record
}

func newActor(network *Network) *actor {
	a := &actor{search: newSearch(Hatetris, network, 1), survivors: map[uint64]int32{}}
	a.search.offered = func(children []beam.Candidate) { a.children = append(a.children, children...) }
	return a
}

// study returns a sample for each well in the beams of a search.
func (a *actor) study(from well) []sample {
	s := a.search
	s.restart(nil)
	s.level[0].well = from
	a.records[0].parents = append(a.records[0].parents[:0], parentRecord{well: from})
	levels, room := 0, from.roomValue()
	for ; levels < lessonPieces && !s.over(); levels++ {
		room -= pieceValue // a score counts the lines, which give the rest of it
		a.step(&a.records[levels], &a.records[levels+1], room)
	}
	return backUp(a.records[:levels+1])
}

// step records a level. Its children's survival values are their scores plus room.
func (a *actor) step(r, next *record, room int32) {
	a.children, r.kept, next.parents = a.children[:0], r.kept[:0], next.parents[:0]
	a.search.step(context.Background(), lessonWidth)
	clear(a.survivors)
	least := int64(math.MaxInt64)
	for i, c := range a.search.survivors {
		a.survivors[c.Key], least = int32(i), min(least, c.Score)
		next.parents = append(next.parents, parentRecord{well: a.search.level[i].well, value: int32(c.Score) + room})
	}
	for _, c := range a.children {
		if c.Score >= least {
			if survivor, found := a.survivors[c.Key]; found {
				r.kept = append(r.kept, beam.Link{Parent: c.Parent, Move: survivor})
				continue
			}
		}
		r.parents[c.Parent].best = max(r.parents[c.Parent].best, int32(c.Score)+room)
	}
}

// backUp gives each parent a piece and the discounted value of its best child, from the deepest level up.
func backUp(records []record) (samples []sample) {
	const trust = 75 // per cent of what the search of a child found that counts for its parent
	for level := len(records) - 2; level >= 0; level-- {
		r, children := &records[level], records[level+1].parents
		for _, link := range r.kept {
			r.parents[link.Parent].best = max(r.parents[link.Parent].best, children[link.Move].value)
		}
		for i := range r.parents {
			p := &r.parents[i]
			target := pieceValue + p.best*discount/1000
			p.value += (target - p.value) * trust / 100
			samples = append(samples, sample{p.well, target - p.well.roomValue()})
		}
	}
	return samples
}
