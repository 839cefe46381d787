package web

import (
	"context"
	"net/http"

	"duelbox/engine"
	"duelbox/internal/table"
)

// The GM's requests. At is the moment that the page was showing.
type (
	sayRequest   struct{ At, Line string }
	startRequest struct {
		At    string
		Setup engine.Setup
	}
	rematchRequest struct{ At string }
	switchRequest  struct {
		Switch table.Switch
		On     bool
	}
)

func gmRoutes(box Box, door *door) http.Handler {
	t := box.Table
	mux := http.NewServeMux()
	mux.Handle("GET /api/gm/events", streams(maxGMStreams, door.admitsGM, (&feed{table: t, audience: engine.GM}).follow))
	mux.Handle("POST /api/gm/say", command(func(ctx context.Context, r sayRequest) error { return t.Say(ctx, r.At, r.Line) }))
	mux.Handle("POST /api/gm/start", command(func(ctx context.Context, r startRequest) error { return t.Start(ctx, r.At, r.Setup) }))
	mux.Handle("POST /api/gm/rematch", command(func(ctx context.Context, r rematchRequest) error { return t.Rematch(ctx, r.At) }))
	mux.Handle("POST /api/gm/switch", command(func(ctx context.Context, r switchRequest) error { return t.Turn(ctx, r.Switch, r.On) }))
	mux.HandleFunc("GET /api/gm/session", func(w http.ResponseWriter, _ *http.Request) {
		send(w, http.StatusOK, struct {
			Networked Reach `json:"networked"`
		}{door.reach})
	})
	mux.HandleFunc("POST /api/gm/renew", door.renew)

	planner := &planner{table: t, roster: box.Store.Duelist}
	mux.HandleFunc("GET /api/gm/forms", planner.forms)
	mux.HandleFunc("POST /api/gm/check", planner.check)
	mux.HandleFunc("POST /api/gm/odds", planner.odds)
	return mux
}

// command serves a request that the table obeys or refuses.
func command[T any](obey func(context.Context, T) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if request, ok := decode[T](w, r); ok {
			answer(w, obey(r.Context(), request))
		}
	}
}
