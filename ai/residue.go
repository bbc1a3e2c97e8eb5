package ai

import (
	"cmp"
	"slices"

	"rensa/board"
	"rensa/eval"
)

// mostRivals is how many equally strong strikes of a level are compared.
const mostRivals = 256

// wantsRival reports whether an attack of that size would be compared.
func (w *worker) wantsRival(garbage int) bool {
	return w.query.tidy && !w.enoughRivals && garbage >= leastSpoiler && garbage == w.attack.Garbage
}

// tidiest returns, of the attacks that send that much, the one that leaves the
// best start for the next chain.
func (s *searcher) tidiest(garbage int) strike {
	rivals := s.rivalsByResidue(garbage)
	best := s.lineTo(rivals[0])
	if fork := s.query.fork; fork > 0 && fork < len(best.moves) && garbage > goodStrike {
		best.twins = s.twinsAmong(rivals)[1:]
	}
	return best
}

// twinsAmong returns the first attack from each pile that stands at the query's fork.
func (s *searcher) twinsAmong(rivals []attack) (twins []strike) {
	const mostTwins = 12
	seen := map[board.Field]bool{}
	for _, rival := range rivals {
		line := s.lineTo(rival)
		if pile, _ := s.query.playOut(line.moves[:s.query.fork]); !seen[pile.Field] && len(twins) < mostTwins {
			seen[pile.Field], twins = true, append(twins, line)
		}
	}
	return twins
}

func (s *searcher) rivalsByResidue(garbage int) []attack {
	var rivals []attack
	for _, w := range s.workers {
		if w.attack.Garbage == garbage {
			rivals = append(rivals, w.rivals...)
		}
	}
	slices.SortFunc(rivals, func(a, b attack) int { return cmp.Or(cmp.Compare(a.parent, b.parent), cmp.Compare(a.move, b.move)) })
	rivals = rivals[:min(len(rivals), mostRivals)]

	w := s.workers[0]
	w.batch.Reset()
	for _, rival := range rivals {
		side := s.parents[rival.parent]
		side.Play(s.query.packs[s.level], rival.move)
		w.batch.Add(side.Field)
	}
	w.scores = resize(w.scores, len(rivals))
	after := eval.Context{Turn: w.context.Turn, Packs: w.context.Packs, Left: MaxDepth, Stock: max(w.context.Stock-garbage, 0)}
	s.query.evaluator.Evaluate(w.batch, after, w.scores)
	for i := range rivals {
		rivals[i].residue = w.scores[i]
	}
	slices.SortStableFunc(rivals, func(a, b attack) int { return cmp.Compare(b.residue, a.residue) })
	return rivals
}
