package cluster

import (
	"fmt"
	"slices"
)

// greet answers a worker's hello.
func (q *queue) greet(worker hello) welcome {
	refusal := q.version.refusal(worker.Version)
	for digest, label := range q.programs {
		if refusal == "" && !slices.Contains(worker.Programs, digest) {
			refusal = fmt.Sprintf("these games need an outside program, which a worker runs only if started with --bot %q", label)
		}
	}
	if refusal != "" {
		q.noticeOnce("refused worker %s: %s", worker.Worker, refusal)
		return welcome{Refusal: refusal}
	}
	q.noticeOnce("worker %s joined", worker.Worker)
	return q.welcome()
}

func (q *queue) welcome() welcome { return welcome{Run: q.run, Beat: q.beat, Thinkers: q.thinkers} }

// receive answers a worker's report. One with no name is the coordinator's own.
func (q *queue) receive(from report) receipt {
	if from.Failure != "" && from.Worker != "" {
		q.noticeOnce("worker %s failed and left: %s", from.Worker, from.Failure)
	}
	q.mutex.Lock()
	defer q.mutex.Unlock()
	job, wanted := q.pending[from.Job]
	if wanted {
		job.place()
	}
	if wanted && from.Result != nil {
		delete(q.pending, from.Job)
		job.result <- from.Result
	}
	return receipt{wanted}
}

func (q *queue) noticeOnce(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if !q.noticed[text] && q.Notice != nil {
		q.noticed[text] = true
		q.Notice(text)
	}
}
