package trisblocks

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"time"

	"rensa/internal/files"
)

// maxAISize is far above the game's 500 KB, which holds only for uploads.
const maxAISize = 32 << 20

// NewHost returns the stand-in game for up to two AI files. Without a first,
// Rensa's AI plays, and without a second, the greedy player. A file is read
// anew whenever the page loads, so a reload shows an edit.
func NewHost(paths []string) (http.Handler, error) {
	builtIn := []settings{{Name: DefaultName, Style: "rensa"}, {Name: "Greedy", Style: "greedy"}}
	if len(paths) > len(builtIn) {
		return nil, fmt.Errorf("a game has two players, but %d files were given", len(paths))
	}
	page, err := fs.Sub(web, "web/host")
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	for seat, with := range builtIn {
		load := func() ([]byte, error) { return render(with) }
		if seat < len(paths) {
			load = func() ([]byte, error) { return readAI(paths[seat]) }
		}
		if _, err := load(); err != nil {
			return nil, err
		}
		mux.Handle(fmt.Sprintf("GET /players/%d", seat), serveSource(load))
	}
	return onlyLoopback(mux), nil
}

func readAI(path string) ([]byte, error) {
	source, err := files.ReadText(path, maxAISize)
	if err == nil && len(source) == 0 {
		err = fmt.Errorf("%s: the file is empty", path)
	}
	return source, err
}

// serveSource sends an AI as plain text, so that it runs only inside the sandbox.
func serveSource(load func() ([]byte, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		source, err := load()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = w.Write(source) // fails only if the browser has left
	}
}

// onlyLoopback keeps a web site that points its own name at this machine from
// reading the AI files.
func onlyLoopback(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			name = r.Host
		}
		if name != "localhost" && !net.ParseIP(name).IsLoopback() {
			http.Error(w, "open this page as localhost or 127.0.0.1", http.StatusForbidden)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	}
}

// Serve runs a host until ctx ends.
func Serve(ctx context.Context, listener net.Listener, host http.Handler) error {
	server := &http.Server{Handler: host, ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
