// Package web serves the virtual box, the GM's page, the seat page and the audience page.
//
// All that it shows comes from the referee's snapshots, which hold no unrevealed choice,
// and a slow page never makes the referee wait. The pages draw any engine.View, and know no ruleset.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw/virtual"
	"duelbox/internal/web/api"
)

// The limits, which docs/pages.md states.
const (
	maxConnections = 512
	maxViewers     = 128
	maxGMStreams   = 16
	maxBoxStreams  = 16
	// maxSeatStreams has room for a tournament's entrants, all on phones.
	maxSeatStreams    = 192
	maxStreamsPerLink = 4
	// maxHeader is in bytes. An http.Server allows 4 KiB more than it is told to.
	maxHeader = 16<<10 - 4<<10

	headerTimeout = 10 * time.Second
	idleTimeout   = time.Minute
	// writeTimeout is how long a page may leave a response or an event unread.
	writeTimeout = 20 * time.Second
	// transferTimeout is for a backup, a restore or an export over slow Wi-Fi.
	transferTimeout = 10 * time.Minute
)

// Box is what the pages show and command.
type Box struct {
	api.Box
	// Legend says what the box's buttons do, with a channel that is closed when that changes.
	Legend func() (display.Legend, <-chan struct{})
	// Virtual is nil on a real board, where its routes do not exist.
	Virtual *virtual.Board
	// Press, if set, is called in convention mode when a phone plays one of the box's seats. It
	// returns false if the tap only woke the table, as a first press of a button does.
	Press func(context.Context, engine.Seat) bool
	// PublicURL is the config's public_url, or "".
	PublicURL string
	Log       *slog.Logger
}

// Reach says who can connect to a listener.
type Reach bool

// The config's listen address decides the reach. With Loopback, the box's own computer
// needs no code, even once phones are invited. With Networked, everyone needs it.
const (
	Loopback  Reach = false
	Networked Reach = true
)

// Serve answers on the listener until ctx ends, and then closes it and returns nil.
func Serve(ctx context.Context, listener net.Listener, box Box) error {
	return serve(ctx, listener, Handler(box, Reach(!isLoopback(listener.Addr().String()))), box.Log)
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	conns := &connections{}
	server := &http.Server{
		Handler:           handler,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ConnContext:       conns.admit,
		ConnState:         conns.note,
		MaxHeaderBytes:    maxHeader,
		ReadHeaderTimeout: headerTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Handler returns the pages and their API, behind the guards that the reach calls for.
func Handler(box Box, reach Reach) http.Handler {
	auth := newAuth(box.Referee, reach, box.PublicURL)
	public := &feed{referee: box.Referee, audience: engine.Public}
	mux := http.NewServeMux()

	// The pages' files hold no data, so anyone may fetch them.
	mux.HandleFunc("GET /assets/{file}", func(w http.ResponseWriter, r *http.Request) { sendAsset(w, r, r.PathValue("file")) })
	mux.Handle("GET /gm", page("gm.html"))
	mux.Handle("GET /audience", page("audience.html"))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		if box.Virtual != nil && auth.admitsPlayer(r) {
			page("box.html")(w, r)
		} else {
			page("links.html")(w, r)
		}
	})

	mux.HandleFunc("GET /api/public", func(w http.ResponseWriter, _ *http.Request) {
		sendPublic(w, 0, box.Referee.Now().OnBox)
	})
	mux.Handle("GET /api/audience/events", streams(maxViewers, anyone, newAudience(public).follow))
	seatRoutes(mux, box, public)
	mux.Handle("GET "+api.EnterPath, page("enter.html"))
	api.PublicEventRoutes(mux, box.Box)
	mux.HandleFunc("POST /api/session", auth.signIn)
	gm := auth.only(auth.admitsGM, withLongTimeouts(gmRoutes(box, auth)))
	for _, path := range []string{"/api/gm/", "/api/roster", "/api/roster/", "/api/duels", "/api/duels/", "/api/export", "/api/backup", "/api/restore"} {
		mux.Handle(path, gm)
	}
	if box.Virtual != nil {
		mux.Handle("GET /phones", page("join.html"))
		mux.Handle("/api/box/", auth.only(auth.admitsPlayer, boxRoutes(box, auth, public)))
	}
	return guarded(mux, box.PublicURL)
}

// gmRoutes is the GM's API, with the routes that only a page needs.
func gmRoutes(box Box, auth *auth) http.Handler {
	mux, setup := api.Handler(box.Box), &setupAPI{referee: box.Referee}
	mux.Handle("GET /api/gm/events", streams(maxGMStreams, auth.admitsGM, (&feed{referee: box.Referee, audience: engine.GM}).follow))
	mux.Handle("GET /api/gm/session", api.Answer(func(r *http.Request) (session, error) { return session{Reach(!auth.trusts(r))}, nil }))
	mux.HandleFunc("POST /api/gm/renew", auth.renew)
	mux.Handle("GET /api/gm/forms", api.Answer(setup.forms))
	mux.Handle("POST /api/gm/check", api.Command(setup.check))
	mux.Handle("POST /api/gm/compare", api.Command(setup.compare))
	mux.Handle("POST /api/gm/odds", api.Command(setup.odds))
	return mux
}

type session struct {
	Networked Reach `json:"networked"`
}

// withLongTimeouts allows time for large files and slow odds.
func withLongTimeouts(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		control, deadline := http.NewResponseController(w), time.Now().Add(transferTimeout)
		if _ = control.SetWriteDeadline(deadline); r.Method == http.MethodPost {
			_ = control.SetReadDeadline(deadline)
		}
		next.ServeHTTP(w, r)
	})
}
