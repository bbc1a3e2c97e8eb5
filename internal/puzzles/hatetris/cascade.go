package hatetris

// Most lines come in cascades: S after S clears a row and lays the next bare.
// The network underrates the tall wells that hold one, so the search looks
// through it for the best few children of each well.
const (
	cascadesPerParent = 5
	cascadeTrust      = 70                 // per cent: the enemy may deal something else
	cascadePieceCost  = lineValue * 3 / 10 // about what any piece adds to a score
)

// raiseByCascades adds to the best scores what their wells' cascades promise.
func (w *worker) raiseByCascades(evaluation Evaluation, lines int32) {
	w.raised = append(w.raised[:0], make([]bool, len(w.scores))...)
	for range min(cascadesPerParent, len(w.scores)) {
		best := -1
		for i, score := range w.scores {
			if !w.raised[i] && (best < 0 || score > w.scores[best]) {
				best = i
			}
		}
		o := &w.dealer.outcomes[best]
		if gain := w.cascade(evaluation, &o.well, lines+o.cleared) - w.scores[best]; gain > 0 {
			w.scores[best] += gain * cascadeTrust / 100
		}
		w.raised[best] = true
	}
}

// cascade plays the best S that clears a line for as long as there is one, and
// returns the highest score on the way, less the cost of the pieces.
func (w *worker) cascade(evaluation Evaluation, from *well, lines int32) int64 {
	const none = -1 << 40
	highest := int64(none)
	shaft := &w.dealer.shaft
	shaft.load(from)
	for cost := int64(cascadePieceCost); ; cost += cascadePieceCost {
		w.clears = shaft.clears(w.clears[:0], pieceS)
		lines++
		best, bestScore := -1, int64(none)
		for i := range w.clears {
			// The enemy would hardly deal an S that clears two.
			if o := &w.clears[i]; o.cleared == 1 {
				if score := evaluation.score(&o.well, lines); score > bestScore {
					best, bestScore = i, score
				}
			}
		}
		if best < 0 {
			return highest
		}
		highest = max(highest, bestScore-cost)
		shaft.load(&w.clears[best].well)
	}
}
