package hatetris

// lineage is a hash table of one chain of visits. Neighbours in a beam share nearly
// all of their past, so it takes few steps to follow one after the other.
type lineage struct {
	entries []lineageEntry  // the oldest first
	newest  [1 << 12]uint32 // by bucket: an index in entries plus one
}

type lineageEntry struct {
	visit *visit
	hash  uint32
	older uint32 // the entry before it in its bucket, as in newest
}

func (l *lineage) bucket(hash uint32) *uint32 { return &l.newest[hash%uint32(len(l.newest))] }

// follow makes the table hold a visit and those before it.
func (l *lineage) follow(v *visit) {
	switch {
	case v == nil:
		l.keep(0)
	case int(v.number) < len(l.entries) && l.entries[v.number].visit == v:
		l.keep(int(v.number) + 1)
	default:
		l.follow(v.earlier)
		hash := uint32(v.well.hash())
		l.entries = append(l.entries, lineageEntry{v, hash, *l.bucket(hash)})
		*l.bucket(hash) = uint32(len(l.entries))
	}
}

func (l *lineage) keep(count int) {
	for i := len(l.entries) - 1; i >= count; i-- {
		*l.bucket(l.entries[i].hash) = l.entries[i].older
	}
	l.entries = l.entries[:count]
}

// count is how often the well of an outcome was visited.
func (l *lineage) count(o *outcome) (visits int) {
	for at := *l.bucket(uint32(o.hash)); at != 0; at = l.entries[at-1].older {
		if e := &l.entries[at-1]; e.hash == uint32(o.hash) && e.visit.well == o.well {
			visits++
		}
	}
	return visits
}
