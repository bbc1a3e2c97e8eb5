package cluster

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

const (
	anyPort  = "127.0.0.1:0"
	testBeat = 500 * time.Millisecond
)

// TestMain can also be a worker process that takes a job and never finishes it.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "stuck-worker" {
		os.Exit(m.Run())
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	fmt.Println(Worker{URL: os.Args[2], Jobs: 1}.serve(ctx, Version{}, func(ctx context.Context, _ []byte) (any, error) {
		fmt.Println("took a job")
		<-ctx.Done()
		return nil, ctx.Err()
	}))
}

func testQueue(tb testing.TB, network Network) *queue {
	tb.Helper()
	q, err := openQueue(tb.Context(), queueOptions{Network: network, beat: testBeat})
	require.NoError(tb, err)
	tb.Cleanup(q.close)
	return q
}

// testWorker returns a function that makes the worker leave.
func testWorker(tb testing.TB, url string, jobs int, handle handler) (leave func()) {
	ctx, cancel := context.WithCancel(tb.Context())
	var worker errgroup.Group
	worker.Go(func() error { return Worker{URL: url, Jobs: jobs}.serve(ctx, Version{}, handle) })
	leave = func() {
		cancel()
		require.NoError(tb, worker.Wait())
	}
	tb.Cleanup(leave)
	return leave
}

func echo(_ context.Context, payload []byte) (any, error) { return json.RawMessage(payload), nil }

// submit queues a job. The channel tells whether it came back as an echo.
func submit(ctx context.Context, q *queue, job any) <-chan error {
	done := make(chan error, 1)
	go func() {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		var result any
		place, err := q.reserve(ctx)
		if err == nil {
			err = q.do(ctx, place, job, &result)
		}
		if err == nil && result != job {
			err = fmt.Errorf("job %v came back as %v", job, result)
		}
		done <- err
	}()
	return done
}

// holding is a handler that keeps a job until it is abandoned.
func holding() (handle handler, started, ended chan bool) {
	started, ended = make(chan bool, 1), make(chan bool, 1)
	return func(ctx context.Context, _ []byte) (any, error) {
		started <- true
		<-ctx.Done()
		ended <- true
		return nil, ctx.Err()
	}, started, ended
}

func TestEveryJobGetsItsOwnResult(t *testing.T) {
	t.Parallel()
	q := testQueue(t, Network{Listen: anyPort})
	var jobs []<-chan error
	for i := range 3 * backlog {
		jobs = append(jobs, submit(t.Context(), q, fmt.Sprint(i)))
	}
	testWorker(t, q.URL, 2, echo)
	testWorker(t, q.URL, 3, echo)
	for _, done := range jobs {
		require.NoError(t, <-done)
	}
	require.False(t, q.receive(report{Job: "1", Result: []byte(`"again"`)}).Wanted, "a second result is dropped")
}

func TestAKilledWorkersJobIsDealtAgain(t *testing.T) {
	t.Parallel()
	q := testQueue(t, Network{Listen: anyPort})
	done := submit(t.Context(), q, "job")
	stuck := exec.CommandContext(t.Context(), os.Args[0], "stuck-worker", q.URL)
	output, err := stuck.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, stuck.Start())
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, "took a job\n", line)
	require.NoError(t, stuck.Process.Kill())
	require.Error(t, stuck.Wait())

	testWorker(t, q.URL, 1, echo)
	require.NoError(t, <-done)
	require.Less(t, beatsToRedeal*defaultBeat, 10*time.Second)
}

func TestALongJobIsDealtOnce(t *testing.T) {
	t.Parallel()
	q := testQueue(t, Network{Listen: anyPort})
	var deals atomic.Int64
	testWorker(t, q.URL, 2, func(ctx context.Context, payload []byte) (any, error) {
		deals.Add(1)
		time.Sleep(2 * beatsToRedeal * testBeat)
		return echo(ctx, payload)
	})
	require.NoError(t, <-submit(t.Context(), q, "job"))
	require.EqualValues(t, 1, deals.Load())
}

func TestAWorkerThatLeavesOrFailsGivesItsJobBack(t *testing.T) {
	t.Parallel()
	q, err := openQueue(t.Context(), queueOptions{Network: Network{Listen: anyPort}, beat: time.Hour})
	require.NoError(t, err)
	defer q.close()
	done := submit(t.Context(), q, "job")

	hold, started, _ := holding()
	leave := testWorker(t, q.URL, 1, hold)
	<-started
	leave()

	broken := errors.New("broken")
	require.ErrorIs(t, Worker{URL: q.URL, Jobs: 1}.serve(t.Context(), Version{},
		func(context.Context, []byte) (any, error) { return nil, broken }), broken)

	testWorker(t, q.URL, 1, echo)
	require.NoError(t, <-done)
}

func TestAJobThatNobodyWaitsForIsAbandoned(t *testing.T) {
	t.Parallel()
	q := testQueue(t, Network{Listen: anyPort})
	hold, started, ended := holding()
	testWorker(t, q.URL, 1, hold)
	ctx, cancel := context.WithCancel(t.Context())
	done := submit(ctx, q, "job")
	<-started
	cancel()
	require.ErrorIs(t, <-done, context.Canceled)
	require.True(t, <-ended)
}

func TestJobsOutliveARestartOfTheServer(t *testing.T) {
	t.Parallel()
	first, err := startServer(anyPort, "")
	require.NoError(t, err)
	address := first.Addr().String()
	q := testQueue(t, Network{URL: first.ClientURL()})
	hold, started, _ := holding()
	leave := testWorker(t, q.URL, 1, hold)
	done := submit(t.Context(), q, "job")
	<-started
	first.stop()
	leave()

	testWorker(t, q.URL, 1, echo)
	second, err := startServer(address, "")
	require.NoError(t, err)
	defer second.stop()
	require.NoError(t, <-done)
}

func TestCoordinatorsShareAServerAndSweepUpAfterTheDead(t *testing.T) {
	t.Parallel()
	dead := testQueue(t, Network{Listen: anyPort})
	alive := testQueue(t, Network{URL: dead.URL})
	dead.conn.Close()
	require.Eventually(t, func() bool { return dead.server.NumClients() == 1 }, time.Minute, 10*time.Millisecond)

	next := testQueue(t, Network{URL: dead.URL})
	var streams []string
	for name := range next.js.StreamNames(t.Context()).Name() {
		streams = append(streams, name)
	}
	require.ElementsMatch(t, []string{alive.run.stream(), next.run.stream()}, streams)

	first, second := submit(t.Context(), alive, "first"), submit(t.Context(), next, "second")
	testWorker(t, dead.URL, 8, echo)
	require.NoError(t, errors.Join(<-first, <-second))
}

func TestAWorkerOfAnotherVersionIsRefused(t *testing.T) {
	t.Parallel()
	notices := make(chan string, 8)
	own := Version{Protocol: 1, Build: "v1.0.0", Players: "a"}
	q, err := openQueue(t.Context(), queueOptions{version: own, Network: Network{
		Listen: anyPort, Notice: func(text string) { notices <- text },
	}})
	require.NoError(t, err)
	defer q.close()
	for reason, version := range map[string]Version{
		"protocol version 2":                        {2, "v1.0.0", "a"},
		"version v1.1.0 and the coordinator v1.0.0": {1, "v1.1.0", "a"},
		"built-in players differ":                   {1, "", "b"},
	} {
		require.ErrorContains(t, Worker{URL: q.URL}.serve(t.Context(), version, echo), reason)
		require.Contains(t, <-notices, reason)
	}
	require.Empty(t, own.refusal(Version{1, "", "a"}), "a build without a stamp goes by its players")
}

func TestTheTokenIsChecked(t *testing.T) {
	t.Parallel()
	q := testQueue(t, Network{Listen: anyPort, Token: "secret"})
	for _, token := range []string{"", "guess"} {
		require.ErrorContains(t, Worker{URL: q.URL, Token: token}.serve(t.Context(), Version{}, echo), "refused the token")
		_, err := openQueue(t.Context(), queueOptions{Network: Network{URL: q.URL, Token: token}})
		require.ErrorContains(t, err, "refused the token")
	}
	go func() { _ = Worker{URL: q.URL, Token: "secret"}.serve(t.Context(), Version{}, echo) }()
	require.NoError(t, <-submit(t.Context(), q, "job"))
}

func TestOnlyLoopbackNeedsNoToken(t *testing.T) {
	for _, address := range []string{":4222", "0.0.0.0:4222", "[::]:4222", "192.0.2.1:4222", "host.invalid:4222"} {
		_, _, err := listenAddress(address, "")
		require.ErrorContains(t, err, "requires a token")
		_, _, err = listenAddress(address, "secret")
		require.NoError(t, err)
	}
	for _, address := range []string{"127.0.0.1:4222", "localhost:4222", "[::1]:4222"} {
		_, _, err := listenAddress(address, "")
		require.NoError(t, err)
	}
	for _, address := range []string{"4222", "127.0.0.1", "127.0.0.1:-1", "127.0.0.1:65536"} {
		_, _, err := listenAddress(address, "secret")
		require.ErrorContains(t, err, "want HOST:PORT")
	}
}

func TestAPortInUseIsAnError(t *testing.T) {
	taken, err := net.Listen("tcp", anyPort)
	require.NoError(t, err)
	defer taken.Close()
	_, err = startServer(taken.Addr().String(), "")
	require.ErrorContains(t, err, "cannot listen on "+taken.Addr().String())
}
