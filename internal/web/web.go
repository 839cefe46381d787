// Package web serves the virtual box, the GM's page and the audience page.
//
// It only reads the table's moments, which hold no unrevealed choice, and it
// never makes the table wait. The pages know a view's shapes, and no ruleset.
package web

import (
	"context"
	"embed"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"duelbox/engine"
	"duelbox/hw/virtual"
	"duelbox/internal/records"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/table"
)

// The limits, which docs/pages.md states.
const (
	maxConnections = 256
	maxViewers     = 128
	maxGMStreams   = 16
	maxBoxStreams  = 16
	maxHeader      = 16 << 10 // bytes
	maxRequest     = 64 << 10 // bytes of JSON, as much as a duel file

	headerTimeout = 10 * time.Second
	idleTimeout   = time.Minute
	// writeTimeout is how long a page may leave a response or an event unread.
	writeTimeout = 20 * time.Second
	// transferTimeout is for a backup, a restore or an export over slow Wi-Fi.
	transferTimeout = 10 * time.Minute
)

// Box is what the pages show and command.
type Box struct {
	Table *table.Table
	Store *store.Store
	// Virtual is nil on a real board, where its routes do not exist.
	Virtual *virtual.Board
	Log     *slog.Logger
}

// Reach says who can connect to a listener.
type Reach bool

// The reaches. Only a networked box asks for the GM's token.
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

//go:embed assets
var assets embed.FS

// Handler returns the pages and their API, behind the guards that the reach calls for.
func Handler(box Box, reach Reach) http.Handler {
	door := newDoor(box.Table, reach)
	public := &feed{table: box.Table, audience: engine.Public}
	mux := http.NewServeMux()

	// The pages themselves hold nothing of a duel, and the GM's asks for the code.
	mux.Handle("GET /assets/{file}", http.FileServerFS(assets))
	mux.Handle("GET /gm", page("gm.html"))
	mux.Handle("GET /audience", page("audience.html"))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		if box.Virtual != nil && door.admitsPlayer(r) {
			page("box.html")(w, r)
		} else {
			page("links.html")(w, r)
		}
	})

	mux.HandleFunc("GET /api/public", func(w http.ResponseWriter, _ *http.Request) {
		moment := box.Table.Now()
		w.Header().Set("Content-Type", jsonType)
		w.Header().Set("Duelbox-Busy", strconv.FormatBool(moment.Busy))
		_, _ = w.Write(duel.PublicJSON(moment.View(engine.Public), nil))
	})
	mux.Handle("GET /api/audience/events", streams(maxViewers, anyone, newAudience(public).follow))
	mux.HandleFunc("POST /api/session", door.enter)
	mux.Handle("/api/gm/", door.only(door.admitsGM, gmRoutes(box, door)))
	kept := door.only(door.admitsGM, patient(records.Handler(box.Store)))
	for _, path := range []string{"/api/roster", "/api/roster/", "/api/duels", "/api/duels/", "/api/export", "/api/backup", "/api/restore"} {
		mux.Handle(path, kept)
	}
	if box.Virtual != nil {
		mux.Handle("/api/box/", door.only(door.admitsPlayer, boxRoutes(box, door, public)))
	}
	return guarded(mux)
}

// patient allows time for large files.
func patient(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		control, deadline := http.NewResponseController(w), time.Now().Add(transferTimeout)
		_, _ = control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)
		next.ServeHTTP(w, r)
	})
}

func page(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, assets, "assets/"+name) }
}
