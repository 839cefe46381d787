package web

import (
	"context"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
)

// connections limits the server to maxConnections. Refusing the newest would let a
// crowd lock out the GM, so it closes the oldest one that keep does not protect. Streams
// and the GM's requests are protected, and the streams' own limits leave room to spare.
type connections struct {
	mu   sync.Mutex
	open []*connection // oldest first
}

type connection struct {
	net.Conn
	keepers atomic.Int32
}

type connectionKey struct{}

func (c *connections) admit(ctx context.Context, conn net.Conn) context.Context {
	c.mu.Lock()
	defer c.mu.Unlock()
	newest := &connection{Conn: conn}
	if c.open = append(c.open, newest); len(c.open) > maxConnections {
		i := slices.IndexFunc(c.open, func(open *connection) bool { return open.keepers.Load() == 0 })
		_ = c.open[i].Close()
		c.open = slices.Delete(c.open, i, i+1)
	}
	return context.WithValue(ctx, connectionKey{}, newest)
}

func (c *connections) note(conn net.Conn, state http.ConnState) {
	if state == http.StateClosed {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.open = slices.DeleteFunc(c.open, func(open *connection) bool { return open.Conn == conn })
	}
}

// keep protects a request's connection from being closed for a newer one, until done is called.
func keep(r *http.Request) (done func()) {
	conn, counted := r.Context().Value(connectionKey{}).(*connection)
	if !counted {
		return func() {}
	}
	conn.keepers.Add(1)
	return func() { conn.keepers.Add(-1) }
}
