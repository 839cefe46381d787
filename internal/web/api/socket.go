package api

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"duelbox/internal/store"
)

// SocketName is the socket in the data folder at which a running box listens.
const SocketName = "duelbox.sock"

// maxSocketPath is the longest path that fits a socket's address on every Unix.
const maxSocketPath = 103

// atSocket calls use with a path for the folder's socket. A path that is too long
// is replaced by a short one through /proc, which works only on Linux.
func atSocket[T any](dir string, use func(path string) (T, error)) (T, error) {
	path := filepath.Join(dir, SocketName)
	if len(path) > maxSocketPath {
		folder, err := os.Open(dir)
		if err != nil {
			return *new(T), err
		}
		defer folder.Close()
		path = fmt.Sprintf("/proc/self/fd/%d/%s", folder.Fd(), SocketName)
	}
	return use(path)
}

func dialSocket(ctx context.Context, dir string) (net.Conn, error) {
	return atSocket(dir, func(path string) (net.Conn, error) { return new(net.Dialer).DialContext(ctx, "unix", path) })
}

// Serve serves Handler to anyone who may write to the data folder's socket,
// until the context ends. A box that cannot make the socket can still play.
func Serve(ctx context.Context, dir string, box Box) error {
	path := filepath.Join(dir, SocketName)
	// This process holds the store's lock, so a socket that is already there was left by a crash or a power cut.
	_ = os.Remove(path)
	listener, err := atSocket(dir, func(path string) (*net.UnixListener, error) {
		return net.ListenUnix("unix", &net.UnixAddr{Name: path})
	})
	if err != nil {
		return fmt.Errorf("commands cannot reach the box at %s: %w", path, err)
	}
	listener.SetUnlinkOnClose(false)
	defer os.Remove(path)
	if err := os.Chmod(path, store.FileMode); err != nil {
		return errors.Join(err, listener.Close())
	}
	store.Share(path)
	// When the context ends, connections that were accepted already still get their answers.
	var answering sync.WaitGroup
	server := newServer(box)
	server.ConnState = func(_ net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			answering.Add(1)
		case http.StateClosed:
			answering.Done()
		}
	}
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	defer time.AfterFunc(lastAnswers, func() { _ = server.Close() }).Stop()
	answering.Wait()
	return nil
}

// lastAnswers is how long a server that is stopping goes on with its requests.
const lastAnswers = 2 * time.Second

func newServer(box Box) *http.Server {
	return &http.Server{Handler: Handler(box), ReadHeaderTimeout: time.Minute, IdleTimeout: time.Minute}
}
