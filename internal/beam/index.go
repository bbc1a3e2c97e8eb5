package beam

import "math/bits"

// index finds the candidate with a key in a list, by open addressing. A slot is 0, or a place
// in the list plus one under some bits of the key, which spare most looks into the list.
type index struct {
	slots   []uint32
	touched uint32 // keeps the loads of touch from being optimised away
}

// reset empties the index, and gives it more than so many slots.
func (x *index) reset(slots int) {
	x.slots = resized(x.slots, 1<<bits.Len(uint(slots)))
	clear(x.slots)
}

// touch brings the slots of many candidates into the cache at once.
func (x *index) touch(candidates []Candidate) {
	mask, seen := uint32(len(x.slots)-1), x.touched
	for i := range candidates {
		seen |= x.slots[uint32(candidates[i].Key)&mask]
	}
	x.touched = seen
}

// find returns the slot for a key, and the list's candidate with that key if there is one.
func (x *index) find(list []Candidate, key uint64) (slot uint32, twin *Candidate) {
	mask := uint32(len(x.slots) - 1)
	for slot = uint32(key) & mask; x.slots[slot] != 0; slot = (slot + 1) & mask {
		if place := x.slots[slot] ^ uint32(key>>32)&^mask; place <= mask && list[place-1].Key == key {
			return slot, &list[place-1]
		}
	}
	return slot, nil
}

// put points a slot that find gave at a place in the list.
func (x *index) put(slot uint32, key uint64, place int) {
	x.slots[slot] = uint32(key>>32)&^uint32(len(x.slots)-1) | uint32(place+1)
}
