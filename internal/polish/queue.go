package polish

// queue is a heap with the line of the highest priority first. container/heap
// would allocate for each line.
type queue []line

func (q *queue) push(l line) {
	*q = append(*q, l)
	lines, i := *q, len(*q)-1
	for ; i > 0 && lines[(i-1)/2].priority < l.priority; i = (i - 1) / 2 {
		lines[i] = lines[(i-1)/2]
	}
	lines[i] = l
}

func (q *queue) pop() line {
	lines, size := *q, len(*q)-1
	first, last, i := lines[0], lines[size], 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		if child+1 < size && lines[child+1].priority > lines[child].priority {
			child++
		}
		if lines[child].priority <= last.priority {
			break
		}
		lines[i] = lines[child]
	}
	lines[i], *q = last, lines[:size]
	return first
}
