package cluster

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"rensa/internal/arena"
)

// Worker plays the games of whichever coordinator is on a server.
type Worker struct {
	URL      string
	Token    string
	Jobs     int // games at once; 0 for as many as fit the cores
	Referee  arena.Referee
	Programs []arena.Bot  // the only outside programs that it runs
	Notice   func(string) // told, one line at a time, what it is doing
}

// Run serves one coordinator after another, and waits while there is none.
// When ctx ends it gives back its games and returns nil.
func (w Worker) Run(ctx context.Context) error {
	version, err := ownVersion()
	if err != nil {
		return err
	}
	return w.serve(ctx, version, playing(w.Referee, programsOf(w.Programs)))
}

func (w Worker) serve(ctx context.Context, version Version, handle handler) error {
	working, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	conn, err := connect(w.URL, w.Token, stop, nats.RetryOnFailedConnect(true))
	if err != nil {
		return err
	}
	defer conn.Close()
	host, _ := os.Hostname()
	m := member{Worker: w, conn: conn, hello: hello{
		Worker:   fmt.Sprintf("%s/%d", host, os.Getpid()),
		Version:  version,
		Programs: slices.Collect(maps.Keys(programsOf(w.Programs))),
	}}
	var slots sync.WaitGroup
	for index := range cmp.Or(w.Jobs, runtime.GOMAXPROCS(0)) {
		slots.Go(func() {
			join := func(ctx context.Context) (welcome, error) { return m.join(ctx, index) }
			s := slot{conn: conn, worker: m.hello.Worker, handle: handle, join: join}
			stop(s.serve(working))
		})
	}
	slots.Wait()
	if conn.IsConnected() {
		_ = conn.FlushTimeout(time.Second) // the games given back are dealt again in any case
	}
	if ctx.Err() != nil {
		return nil
	}
	return context.Cause(working)
}

// member is a worker that is running.
type member struct {
	Worker
	conn  *nats.Conn
	hello hello

	status string // only the first slot reports it
}

// join asks before every job, so that several coordinators share the worker.
func (m *member) join(ctx context.Context, slot int) (welcome, error) {
	invitation, err := request[welcome](ctx, m.conn, helloSubject, m.hello)
	if invitation.Refusal != "" {
		return welcome{}, fmt.Errorf("the coordinator refused this worker: %s", invitation.Refusal)
	}
	if slot == 0 && ctx.Err() == nil {
		m.announce(err == nil)
	}
	busyThreads := max(invitation.Thinkers, 1) * max(m.Referee.Threads, 1)
	if spare := m.Jobs == 0 && slot >= max(runtime.GOMAXPROCS(0)/busyThreads, 1); err != nil || spare {
		return welcome{}, nil
	}
	return invitation, nil
}

func (m *member) announce(joined bool) {
	status := "waiting for a coordinator"
	if joined {
		status = "joined a coordinator"
	} else if !m.conn.IsConnected() {
		status = "waiting for the server"
	}
	if status != m.status && m.Notice != nil {
		m.status = status
		m.Notice(status)
	}
}
