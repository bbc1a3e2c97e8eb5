package board

import (
	"slices"

	"rensa/internal/kernel"
)

// Batch is many fields, simulated together on a vector [Kernel]. Once it has
// grown it allocates nothing: the slices that its methods return are its own,
// valid until the same method or another probe runs. One goroutine may use it
// at a time. The zero value is an empty batch on the fastest kernel.
type Batch struct {
	fields      *kernel.Batch
	landings    [Drops]kernel.Landing
	wanted      []uint64
	kept, fired []Child
	probes      []Probe
	heights     [][Width]uint8
}

func init() {
	kernel.BatchOf = func(public any) *kernel.Batch { return public.(*Batch).inner() }
}

// NewBatch returns an empty batch on that kernel.
func NewBatch(k Kernel) *Batch { return &Batch{fields: kernel.NewBatch(k.resolved())} }

func (b *Batch) inner() *kernel.Batch {
	if b.fields == nil {
		b.fields = kernel.NewBatch(Kernel{}.resolved())
	}
	return b.fields
}

// Len is the number of fields.
func (b *Batch) Len() int { return b.inner().Len() }

// Reset empties the batch.
func (b *Batch) Reset() { b.inner().Reset() }

// Add appends a copy of a field.
func (b *Batch) Add(field Field) { b.inner().Add(&field.planes) }

// Field returns a copy of field i, or an empty field if there is none.
func (b *Batch) Field(i int) Field {
	if i < 0 || i >= b.Len() {
		return Field{}
	}
	return Field{b.fields.Field(i)}
}

// Resolve is [Field.Resolve] on every field.
func (b *Batch) Resolve() []int { return b.inner().Resolve() }

// Drop is [Field.Drop] on every field.
func (b *Batch) Drop(pack Pack, move Move) []int {
	if move < Drops {
		b.landings[0] = landingOf(pack, move)
		b.inner().Land(&b.landings[0])
	}
	return b.Resolve()
}

func landingOf(pack Pack, move Move) kernel.Landing {
	p := pack.Rotated(move.Rotation())
	return kernel.LandingOf([4]uint8{uint8(p[0]), uint8(p[1]), uint8(p[2]), uint8(p[3])}, move.Position())
}

// Child is what one drop made of one parent.
type Child struct {
	Parent int
	Move   Move
	Chain  int
}

// Expand tries all the drops of a pack on every field of another batch. This
// batch becomes the resolved children that fired under fireChain links and did
// not top out, which kept describes in order. The children that fired more are
// listed in fired, whether they top out or not.
func (b *Batch) Expand(parents *Batch, pack Pack, fireChain int) (kept, fired []Child) {
	return b.expand(parents, pack, fireChain, nil)
}

// ExpandWanted is [Batch.Expand] that keeps, of parent i, only the children of
// the moves whose bits are set in wanted[i]. It still lists all that fire.
func (b *Batch) ExpandWanted(parents *Batch, pack Pack, fireChain int, wanted []uint64) (kept, fired []Child) {
	b.wanted = append(slices.Grow(b.wanted[:0], 1), wanted...)
	for len(b.wanted) < parents.Len() {
		b.wanted = append(b.wanted, 0)
	}
	return b.expand(parents, pack, fireChain, b.wanted)
}

func (b *Batch) expand(parents *Batch, pack Pack, fireChain int, wanted []uint64) (kept, fired []Child) {
	for move := range Move(Drops) {
		b.landings[move] = landingOf(pack, move)
	}
	quiet, firing := b.inner().Expand(parents.inner(), b.landings[:], wanted, fireChain, Height)
	b.kept, b.fired = appendChildren(b.kept[:0], quiet), appendChildren(b.fired[:0], firing)
	return b.kept, b.fired
}

func appendChildren(to []Child, from []kernel.Child) []Child {
	for _, child := range from {
		to = append(to, Child{int(child.Parent), Move(child.Landing), int(child.Links)})
	}
	return to
}

// Heights returns the column heights of every field.
func (b *Batch) Heights() [][Width]uint8 {
	b.heights = slices.Grow(b.heights[:0], b.Len())[:b.Len()]
	b.fields.Heights(b.heights)
	return b.heights
}

// Patterns counts, for every field, the pairs of digits that sum to 10 in the
// same or neighbouring columns, with minGap to maxGap rows between them. Pairs
// are made greedily, and a digit is in one at most.
func (b *Batch) Patterns(minGap, maxGap int) []int {
	return b.inner().Patterns(max(minGap, 0)+1, min(maxGap, MaxHeight)+1)
}
