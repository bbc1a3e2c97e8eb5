package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// queue is a coordinator's end of the work queue. It knows nothing of what jobs hold.
type queue struct {
	queueOptions
	run    runID
	server *embedded // nil if the server is another process
	conn   *nats.Conn
	js     jetstream.JetStream
	alive  context.Context // ends, with the cause, when no job can finish any more
	fail   context.CancelCauseFunc
	places chan struct{}

	mutex   sync.Mutex
	lastJob int
	pending map[string]pendingJob
	noticed map[string]bool
}

type queueOptions struct {
	Network
	version  Version
	programs map[string]string // that a worker must offer: labels by digest
	thinkers int
	beat     time.Duration
}

type pendingJob struct {
	payload []byte
	place   place
	result  chan json.RawMessage
}

// backlog is how many jobs may wait for a worker. Those being played do not
// count, so it need not grow with the number of workers.
const backlog = 128

// place is a job's place in the backlog. Calling it gives the place up.
type place func()

var errClosed = errors.New("the queue is closed")

func openQueue(ctx context.Context, options queueOptions) (*queue, error) {
	options.beat = cmp.Or(options.beat, defaultBeat)
	q := &queue{
		queueOptions: options, run: runID(rand.Text()), places: make(chan struct{}, backlog),
		pending: map[string]pendingJob{}, noticed: map[string]bool{},
	}
	q.alive, q.fail = context.WithCancelCause(context.Background())
	if err := q.start(ctx); err != nil {
		q.close()
		return nil, err
	}
	return q, nil
}

func (q *queue) start(ctx context.Context) (err error) {
	var dial []nats.Option
	if q.Listen != "" {
		if q.server, err = startServer(q.Listen, q.Token); err != nil {
			return err
		}
		q.URL, dial = q.server.url(), append(dial, nats.InProcessServer(q.server))
	}
	if q.conn, err = connect(q.URL, q.Token, q.fail, dial...); err != nil {
		return err
	}
	if q.js, err = jetstream.New(q.conn); err != nil {
		return err
	}
	if _, err := q.conn.Subscribe(q.run.reportSubject(), answering(q.receive)); err != nil {
		return err
	}
	if err := q.createStream(ctx); err != nil {
		return fmt.Errorf("cannot create the work queue, which needs a server with JetStream: %w", err)
	}
	q.conn.SetReconnectHandler(func(*nats.Conn) { go q.restore() })
	q.sweep(ctx)
	// In a queue group, so that coordinators on one server share its workers.
	_, err = q.conn.QueueSubscribe(helloSubject, "coordinators", answering(q.greet))
	return err
}

func (q *queue) createStream(ctx context.Context) error {
	stream, err := q.js.CreateOrUpdateStream(ctx, jetstream.StreamConfig{
		Name: q.run.stream(), Subjects: []string{q.run.jobSubject()},
		Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
		Duplicates: time.Second, // jobs carry no ID for it, so it stays empty
	})
	if err != nil {
		return err
	}
	const maxIdleSlots = 1 << 16
	_, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: beatsToRedeal * q.beat,
		MaxAckPending: -1, MaxWaiting: maxIdleSlots,
	})
	return err
}

// sweep deletes the streams that killed coordinators have left on the server.
func (q *queue) sweep(ctx context.Context) {
	for name := range q.js.StreamNames(ctx, jetstream.WithStreamListSubject(runID("*").jobSubject())).Name() {
		id, ours := strings.CutPrefix(name, streamPrefix)
		if !ours {
			continue
		}
		if _, err := request[receipt](ctx, q.conn, runID(id).reportSubject(), report{}); isGone(err) {
			_ = q.js.DeleteStream(ctx, name) // the next run tries again
		}
	}
}

// restore queues every pending job afresh after a break in the connection:
// the server may have restarted, or workers may have taken this run for dead.
func (q *queue) restore() {
	_ = q.js.DeleteStream(q.alive, q.run.stream()) // it may be gone already
	for q.createStream(q.alive) != nil {
		if !pause(q.alive) {
			return
		}
	}
	q.mutex.Lock()
	pending := maps.Clone(q.pending)
	q.mutex.Unlock()
	for id, job := range pending {
		if err := q.publish(q.alive, id, job.payload); err != nil {
			q.fail(err)
		}
	}
}

// reserve waits for a place in the backlog.
func (q *queue) reserve(ctx context.Context) (place, error) {
	select {
	case q.places <- struct{}{}:
		return sync.OnceFunc(func() { <-q.places }), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-q.alive.Done():
		return nil, context.Cause(q.alive)
	}
}

// do queues a job and waits for its first result. Later ones are dropped.
func (q *queue) do(ctx context.Context, place place, job, result any) error {
	defer place()
	payload, err := json.Marshal(job)
	if err != nil {
		return err
	}
	waiting := pendingJob{payload, place, make(chan json.RawMessage, 1)}
	q.mutex.Lock()
	q.lastJob++
	id := strconv.Itoa(q.lastJob)
	q.pending[id] = waiting
	q.mutex.Unlock()
	defer func() {
		q.mutex.Lock()
		defer q.mutex.Unlock()
		delete(q.pending, id)
	}()

	if err := q.publish(ctx, id, payload); err != nil {
		return err
	}
	select {
	case data := <-waiting.result:
		return json.Unmarshal(data, result)
	case <-ctx.Done():
		return ctx.Err()
	case <-q.alive.Done():
		return context.Cause(q.alive)
	}
}

// publish keeps trying while the server is away.
func (q *queue) publish(ctx context.Context, id string, payload []byte) error {
	for {
		message := &nats.Msg{Subject: q.run.jobSubject(), Header: nats.Header{jobHeader: {id}}, Data: payload}
		attempt, cancel := context.WithTimeout(ctx, requestTimeout)
		_, err := q.js.PublishMsg(attempt, message)
		cancel()
		_, refused := errors.AsType[*jetstream.APIError](err)
		switch {
		case err == nil:
			return nil
		case refused || errors.Is(err, nats.ErrMaxPayload):
			return fmt.Errorf("cannot queue a job of %d bytes: %w", len(payload), err)
		case q.alive.Err() != nil:
			return context.Cause(q.alive)
		case !pause(ctx):
			return ctx.Err()
		}
	}
}

func (q *queue) close() {
	q.fail(errClosed)
	if q.js != nil {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = q.js.DeleteStream(ctx, q.run.stream()) // or the next run sweeps it
	}
	if q.conn != nil {
		q.conn.Close()
	}
	if q.server != nil {
		q.server.stop()
	}
}
