package beam

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Pool is a number of threads to share work among.
type Pool int

// NewPool returns a pool of that many threads, or of one a core for 0.
func NewPool(threads int) Pool {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	return Pool(threads)
}

// Run cuts 0..n into chunks, hands them in order to work, and waits for all.
// A worker, numbered from 0, takes no more chunks once work returns false.
func (p Pool) Run(n, chunk int, work func(worker, lo, hi int) bool) {
	if p <= 1 || n <= chunk {
		for lo := 0; lo < n && work(0, lo, min(lo+chunk, n)); {
			lo += chunk
		}
		return
	}
	var next atomic.Int64
	drain := func(worker int) {
		for {
			lo := int(next.Add(int64(chunk))) - chunk
			if lo >= n || !work(worker, lo, min(lo+chunk, n)) {
				return
			}
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < int(p); worker++ {
		others.Go(func() { drain(worker) })
	}
	drain(0)
	others.Wait()
}
