// Package cluster plays the arena's games as jobs on a NATS JetStream work queue.
//
// Each run of a coordinator has a stream of its own, and the coordinator's
// journal, not the stream, is the lasting record. A worker says hello to learn
// which run to serve, pulls one job, and hands in the result before it
// acknowledges the job.
package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	// A job is dealt again when its worker has missed three beats.
	defaultBeat    = 2 * time.Second
	beatsToRedeal  = 3
	requestTimeout = 5 * time.Second
	retryPause     = 200 * time.Millisecond

	helloSubject = "rensa.hello"
	consumerName = "workers"
	streamPrefix = "RENSA_"
	jobHeader    = "Rensa-Job"
)

// runID names one run of a coordinator.
type runID string

func (r runID) stream() string        { return streamPrefix + string(r) }
func (r runID) jobSubject() string    { return "rensa.jobs." + string(r) }
func (r runID) reportSubject() string { return "rensa.reports." + string(r) }

// hello and welcome must stay readable by every version, to carry a refusal.
type hello struct {
	Worker   string   `json:"worker"`
	Version  Version  `json:"version"`
	Programs []string `json:"programs"`
}

type welcome struct {
	Refusal  string        `json:"refusal,omitempty"`
	Run      runID         `json:"run,omitempty"`
	Beat     time.Duration `json:"beat_ns,omitempty"`
	Thinkers int           `json:"thinkers,omitempty"` // bots that think at once in a game
}

// report is a worker's word on a job: its result, why it failed, or that it is under way.
type report struct {
	Worker  string          `json:"worker"`
	Job     string          `json:"job"`
	Result  json.RawMessage `json:"result,omitempty"`
	Failure string          `json:"failure,omitempty"`
}

type receipt struct {
	Wanted bool `json:"wanted"` // the coordinator still waits for this job
}

func request[Reply any](ctx context.Context, conn *nats.Conn, subject string, body any) (reply Reply, err error) {
	data, err := json.Marshal(body)
	if err != nil {
		return reply, err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	message, err := conn.RequestWithContext(ctx, subject, data)
	if err != nil {
		return reply, err
	}
	err = json.Unmarshal(message.Data, &reply)
	return reply, err
}

// answering serves requests. One that cannot be read is no worker's, and gets no reply.
func answering[Body, Reply any](answer func(Body) Reply) nats.MsgHandler {
	return func(message *nats.Msg) {
		var body Body
		if json.Unmarshal(message.Data, &body) != nil {
			return
		}
		if data, err := json.Marshal(answer(body)); err == nil {
			_ = message.Respond(data) // a worker asks again if the reply is lost
		}
	}
}

// isGone reports whether a request failed because its coordinator has ended.
func isGone(err error) bool { return errors.Is(err, nats.ErrNoResponders) }

// pause waits before another try, and reports whether to make it.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(retryPause):
		return true
	}
}
