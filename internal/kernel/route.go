package kernel

// Route is a field and the packs that a line of drops is played with.
type Route struct {
	start              Field
	starts             Block // the start in every lane
	steps              []step
	fireLinks, ceiling int
}

type step struct {
	garbage  bool // whether a row of it lands first
	landings [Drops]Landing
	// A block has a lane for each drop but the last four, or the first four.
	spreads [2]Landings
}

const dropsLeftOut = Drops - Lanes

// Reset begins a route. Before its last drop, a line must fire under fireLinks
// links and stay no higher than ceiling.
func (r *Route) Reset(start *Field, fireLinks, ceiling int) {
	r.start, r.steps, r.fireLinks, r.ceiling = *start, r.steps[:0], fireLinks, ceiling
	r.starts.lowerTo(0)
	for lane := range Lanes {
		r.starts.put(lane, start)
	}
}

// Add appends a pack, as its drops in order of position.
func (r *Route) Add(landings *[Drops]Landing, garbageFirst bool) {
	next := step{garbage: garbageFirst, landings: *landings}
	for side := range next.spreads {
		for lane := range Lanes {
			next.spreads[side].set(lane, &landings[side*dropsLeftOut+lane])
		}
	}
	r.steps = append(r.steps, next)
}

// Signature is equal for lines whose last chains clear the same kinds of pair
// in the same order, and seldom for others.
func (r *Route) Signature(line []uint8) (signature uint64) {
	field := r.start
	for i, drop := range line {
		if i > 0 {
			field.Resolve()
		}
		if r.steps[i].garbage {
			field.StackGarbage()
		}
		field.land(&r.steps[i].landings[drop])
	}
	for marks, found := field.Pairs(); found; marks, found = field.Pairs() {
		var cleared, classes uint64
		for y, row := range field[:field.Top()] {
			cleared |= row & (uint64(marks[y]) * everyPlane)
		}
		for p := range signPlane {
			classes = classes<<1 | min(cleared>>(16*p)&rowMask, 1)
		}
		signature = signature*0x100000001b3 + classes
		field.Remove(&marks)
	}
	return signature
}

func (f *Field) land(cells *Landing) {
	var lower, upper uint64
	for p := range cells[0] {
		lower, upper = lower|uint64(cells[0][p])<<(16*p), upper|uint64(cells[1][p])<<(16*p)
	}
	support, second := ^uint64(0), uint64(0)
	for y := 0; y < Rows && support&lower|second != 0; y++ {
		filled := anyPlane(f[y]) * everyPlane
		first := support &^ filled
		f[y] |= first&lower | second&upper
		support, second = filled, first
	}
}
