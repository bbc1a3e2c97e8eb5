package hatetris

import (
	"math/bits"
	"slices"
)

// Most lines come in cascades: S after S clears a row and lays the next bare.
// A small network only half sees them coming, so a solve looks through them.
const (
	cascadeTrust = 75                 // per cent: the enemy may deal something else
	cascadeLine  = lineValue * 7 / 10 // a line, less what any piece adds to a score
	cascadeSlump = 2 * lineValue      // a clear that loses this much ends a cascade
)

// critic explores cascades on one thread. Neighbouring wells share most of theirs, so it remembers the latest.
type critic struct {
	network *Network
	known   [1 << 11]verdict // few enough to stay in the cache
	shaft   shaft
	clears  [safeRows + 1][]outcome // by the lines that the cascade has cleared
}

type verdict struct {
	key         uint64
	value, gain int32 // by the network, and the most that a cascade adds to that
}

const unexplored = -1

// promise is what a well's cascades add to its value.
func (c *critic) promise(w *well, value int32) int32 { return c.gain(w, value, 0) * cascadeTrust / 100 }

// gain tries every S that clears one line, for as long as there is one.
func (c *critic) gain(w *well, value int32, depth int) (most int32) {
	c.shaft.load(w)
	c.clears[depth] = c.shaft.singles(c.clears[depth][:0])
	for i := range c.clears[depth] {
		o := &c.clears[depth][i]
		slot := &c.known[o.hash%uint64(len(c.known))]
		after := *slot
		if after.key != o.hash|1 {
			after = verdict{o.hash | 1, c.network.value(&o.well), unexplored}
		}
		if step := after.value + cascadeLine - value; step > -cascadeSlump {
			if after.gain == unexplored {
				after.gain = c.gain(&o.well, after.value, depth+1)
			}
			most = max(most, step+after.gain)
		}
		*slot = after
	}
	return most
}

// singles appends the distinct locks of S that clear one line. The enemy would hardly deal an S that clears two.
func (s *shaft) singles(list []outcome) []outcome {
	t := &s.tables[pieceS]
	for y, landed := range s.landings(t) {
		a, b, c, d := lookUp(&t.completes, s.under(y))
		for clearing := landed & (a | b | c | d); clearing != 0; clearing &= clearing - 1 {
			i := bits.TrailingZeros64(clearing)
			l := pose{pieceS, i / laneBits, i%laneBits - overhang, y}.lock()
			if a>>i&1+b>>i&1+c>>i&1+d>>i&1 == 1 && !l.loses() && !slices.ContainsFunc(list, func(o outcome) bool { return o.lock == l }) {
				list = append(list, outcome{})
				list[len(list)-1].set((*well)(s.rows[ground:]), l)
			}
		}
	}
	return list
}
