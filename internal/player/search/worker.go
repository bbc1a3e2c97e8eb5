package search

import (
	"rensa/board"
	"rensa/eval"
	"rensa/game"
	"rensa/internal/beam"
	"rensa/internal/kernel"
)

// chunkParents fills the lanes of a batch exactly once for each move.
const chunkParents = 32

// With fewer slots than this, a group would lose good fields to collisions.
const leastQuota = 8

// worker is one thread's share of a search. It allocates nothing once grown.
type worker struct {
	*Searcher
	batch, children *board.Batch
	batched         []int // the parent of each field of the batch
	ratings         [][board.Drops]int32
	wanted          []uint64 // the shortlisted drops of each
	scores          []int64
	groups          []uint64
	context         eval.Context // of this level's children
	floor           int64        // of the survivors, when this chunk began
	leastScore      int64        // from the evaluator, with which a child can reach it
	hopeful         []int32      // the children that have that
	hashes          []uint64
	offers          []beam.Candidate // that the selector has yet to see
	attack          attack
	shortestAttack  int      // the links that send as much
	rivals          []attack // those that send as much, if the query is tidy
	nearMisses      []nearMiss
	enoughRivals    bool
	expanded        int
	width           int // of the next level
	quota           int // of survivors in a group
}

func (w *worker) beginLevel(width int) {
	w.width, w.shortestAttack = width, 1
	w.quota = max(int(w.query.GroupShare*float64(width)), leastQuota)
	w.attack, w.rivals, w.expanded = attack{}, w.rivals[:0], 0
	w.nearMisses = w.nearMisses[:0]
	w.context = w.query.ContextAfter(w.level + 1)
}

// expand offers the children of survivors lo to hi, and notes their attacks.
func (w *worker) expand(lo, hi int) {
	w.expanded += hi - lo
	w.enoughRivals = len(w.rivals) >= mostRivals // by whole chunks, so that threads do not matter
	w.readFloor()
	w.makeParents(lo, hi)
	w.batch.Reset()
	w.batched = w.batched[:0]
	for i := lo; i < hi; i++ {
		parent := &w.parents[i]
		if w.query.Skill && parent.Legal(board.Skill) {
			w.trySkill(i)
		}
		if w.query.Memo != nil && w.recall(i) {
			continue
		}
		if parent.Stock < game.GarbageRow {
			w.batch.Add(parent.Field)
		} else {
			landed := *parent
			landed.LandGarbage()
			w.batch.Add(landed.Field)
		}
		w.batched = append(w.batched, i)
	}
	if len(w.batched) > 0 {
		w.simulate()
	}
	w.offers = w.survival.offerSoon(w.offers)
}

// makeParents replays the survivors' moves. Candidates carry no field, since
// most never become a parent.
func (w *worker) makeParents(lo, hi int) {
	if w.level == 0 {
		w.parents[0] = w.query.Root
		return
	}
	parents, survivors := w.parents[lo:hi], w.survivors[lo:hi]
	for i := range survivors { // a loop of its own, so that the cache misses overlap
		parents[i] = w.grandparents[survivors[i].Parent]
	}
	for i := range survivors {
		w.replay(&parents[i], w.level-1, survivors[i].Move)
	}
}

// replay looks for a chain only if the step had one.
func (w *worker) replay(side *game.Side, pack int, step int32) {
	if step != stepOf(moveOf(step), 0) {
		w.query.play(side, pack, moveOf(step))
		return
	}
	w.query.place(side, pack, moveOf(step))
	w.query.exchange(side, pack, 0)
}

// simulate expands the batched parents on the kernel.
func (w *worker) simulate() {
	q := w.query
	var wanted []uint64
	if w.shortlist() {
		wanted = w.wanted
	}
	expand := (*kernel.Batch).Expand
	if q.Aimed && w.level < q.Depth-PolishedTurns {
		expand = (*kernel.Batch).ExpandOnly
	}
	kept, fired := expand(kernel.Of(w.children), kernel.Of(w.batch), kernel.PackOf(q.Packs[w.level]), wanted, q.FireChain, board.Height)
	w.scores = resize(w.scores, len(kept))
	clear(w.scores)
	w.groups = w.groups[:0]
	switch grouper, groups := q.Evaluator.(eval.Grouper); {
	case w.lastLevel:
	case groups && q.GroupShare > 0:
		w.groups = resize(w.groups, len(kept))
		grouper.EvaluateGroups(w.children, w.context, w.scores, w.groups)
	default:
		q.Evaluator.Evaluate(w.children, w.context, w.scores)
	}
	w.noteChains(kept, fired)
	w.offerChildren(kept)
	w.remember(kept, fired)
}
