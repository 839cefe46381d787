package api

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"

	"duelbox/internal/event"
	"duelbox/internal/referee"
	"duelbox/internal/store"
)

// ownReferee serves a command when no box is running.
type ownReferee struct {
	st     *store.Store
	server *http.Server
	// stops ends what runs in the background, in order.
	stops []func()
}

func startReferee(dir string, access Access) (*ownReferee, error) {
	open := store.OpenToRead
	if access != Read {
		open = func(dir string) (*store.Store, error) { return store.Open(dir, announceUpgrade()) }
	}
	st, err := open(dir)
	if err != nil {
		return nil, err
	}
	if err := st.Failure(); err != nil {
		_ = st.Close()
		return nil, err
	}
	box := Box{Referee: referee.New(referee.Options{Store: st, Log: slog.New(slog.DiscardHandler), Brief: true})}
	box.Event = event.New(box.Referee)
	box.Event.ReadOnly = access == Read
	own := &ownReferee{st: st, server: newServer(box)}
	if access == Share {
		own.run(func(ctx context.Context) { _ = Serve(ctx, dir, box) }) // if this fails, other commands wait for the store instead
	}
	own.run(box.Referee.Run)
	return own, nil
}

// announceUpgrade says once that saved data is being brought up to date, which can take a while.
func announceUpgrade() func(done, total int) {
	const worthSaying = 500 // duels
	var once sync.Once
	return func(_, total int) {
		if total >= worthSaying {
			once.Do(func() { fmt.Fprintf(os.Stderr, "duelbox: bringing %d saved duels up to date...\n", total) })
		}
	}
}

func (o *ownReferee) run(work func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { work(ctx) })
	o.stops = append(o.stops, cancel, running.Wait)
}

func (o *ownReferee) connect() net.Conn {
	near, far := net.Pipe()
	go func() { _ = o.server.Serve(&pipeListener{conn: far}) }() // it ends once it has accepted
	return near
}

func (o *ownReferee) close() error {
	for _, stop := range o.stops {
		stop()
	}
	return errors.Join(o.server.Close(), o.st.Close())
}

// pipeListener hands an http.Server one connection that already exists.
type pipeListener struct {
	conn     net.Conn
	accepted bool
}

func (l *pipeListener) Accept() (net.Conn, error) {
	if l.accepted {
		return nil, net.ErrClosed
	}
	l.accepted = true
	return l.conn, nil
}

func (l *pipeListener) Close() error   { return nil }
func (l *pipeListener) Addr() net.Addr { return l.conn.LocalAddr() }
