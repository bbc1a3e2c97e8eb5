package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// maxMessage leaves room for two players' weights in one job.
const maxMessage = 8 << 20

// embedded is a NATS server inside this process. Its streams are in memory.
type embedded struct {
	*server.Server
	dir string // JetStream wants one even so
}

// listenAddress reads HOST:PORT, and refuses to go beyond loopback without a token.
func listenAddress(address, token string) (host string, port int, err error) {
	host, portText, err := net.SplitHostPort(address)
	number, portErr := strconv.ParseUint(portText, 10, 16)
	if err != nil || portErr != nil {
		return "", 0, fmt.Errorf("cannot listen on %q: want HOST:PORT, such as 127.0.0.1:4222", address)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if ip, err := netip.ParseAddr(host); token == "" && (err != nil || !ip.IsLoopback()) {
		return "", 0, fmt.Errorf("listening on %s goes beyond loopback, which requires a token: set --token or RENSA_TOKEN", address)
	}
	if number == 0 {
		return host, server.RANDOM_PORT, nil
	}
	return host, int(number), nil
}

func startServer(address, token string) (*embedded, error) {
	host, port, err := listenAddress(address, token)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "rensa-queue-")
	if err != nil {
		return nil, err
	}
	inner, err := server.NewServer(&server.Options{
		Host: host, Port: port, Authorization: token,
		JetStream: true, StoreDir: dir, MaxPayload: maxMessage, NoSigs: true,
	})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	started, log := &embedded{inner, dir}, fatalLog(make(chan error, 1))
	inner.SetLogger(log, false, false)
	inner.Start()
	select {
	case err = <-log:
	default:
		if inner.ReadyForConnections(requestTimeout) {
			return started, nil
		}
		err = errors.New("the server did not start")
	}
	started.stop()
	return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
}

// url is the address for workers, with this machine's name in place of a wildcard.
func (e *embedded) url() string {
	address := e.Addr().(*net.TCPAddr)
	host := address.IP.String()
	if name, err := os.Hostname(); err == nil && address.IP.IsUnspecified() {
		host = name
	}
	return "nats://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}

func (e *embedded) stop() {
	e.Shutdown()
	e.WaitForShutdown()
	os.RemoveAll(e.dir)
}

// fatalLog keeps the reason why the server could not start, and drops all else.
type fatalLog chan error

func (l fatalLog) Fatalf(format string, args ...any) {
	select {
	case l <- fmt.Errorf(format, args...):
	default:
	}
}

func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}

// connect dials a server, and redials for ever. It calls closed if the
// connection ends for good, as when a token is refused.
func connect(address, token string, closed context.CancelCauseFunc, options ...nats.Option) (*nats.Conn, error) {
	shown, err := checkURL(address)
	if err != nil {
		return nil, err
	}
	explain := func(err error) error {
		if err != nil && strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR) {
			return fmt.Errorf("%s refused the token: set --token or RENSA_TOKEN to the server's", shown)
		}
		return fmt.Errorf("no connection to %s: %w", shown, err)
	}
	conn, err := nats.Connect(address, append(options,
		nats.Name("rensa"), nats.Token(token),
		nats.MaxReconnects(-1), nats.ReconnectWait(retryPause), nats.PingInterval(requestTimeout),
		nats.ReconnectBufSize(-1), // requests fail at once while the server is away
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
		nats.ClosedHandler(func(conn *nats.Conn) {
			err := conn.LastError()
			if err == nil {
				err = nats.ErrConnectionClosed
			}
			closed(explain(err))
		}))...)
	if err != nil {
		return nil, explain(err)
	}
	return conn, nil
}

// checkURL returns a server's address without any password in it.
func checkURL(address string) (string, error) {
	if !strings.Contains(address, "://") {
		address = "nats://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "nats" && parsed.Scheme != "tls" {
		return "", errors.New("the server's address is malformed: want nats://HOST:PORT or tls://HOST:PORT")
	}
	if _, err := strconv.ParseUint("0"+parsed.Port(), 10, 16); err != nil {
		return "", fmt.Errorf("the server's port is %s: want at most 65535", parsed.Port())
	}
	return parsed.Scheme + "://" + parsed.Host, nil
}
