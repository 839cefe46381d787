package web

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"duelbox/internal/table/tabletest"
	"duelbox/internal/web/api"
)

// afterTurns returns a box whose duel has gone on for so many exchanges.
func afterTurns(b *testing.B, turns int) *client {
	c := newClient(b, Loopback, tabletest.Duel(spiritDuel))
	for c.box.View().Turn < turns {
		c.say("gm next")
		for seat, side := range c.box.View().Sides {
			if side.Tracks[0].Value < 12 {
				c.say([]string{"gm set left power 17", "gm set right power 17"}[seat])
			}
		}
	}
	return c
}

// watcher is a page that calls back at each state.
type watcher struct {
	httptest.ResponseRecorder
	onState func()
}

func (w *watcher) Write(p []byte) (int, error) {
	if bytes.HasPrefix(p, []byte("event: state")) {
		w.onState()
	}
	return len(p), nil
}

func BenchmarkPages(b *testing.B) {
	for _, turns := range []int{50, 500} {
		b.Run(fmt.Sprint("turns=", turns), func(b *testing.B) {
			c := afterTurns(b, turns)
			run := func(name string, once func(b *testing.B)) {
				b.Run(name, func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						once(b)
					}
				})
			}
			for _, path := range slices.Concat(openPaths, gmPaths, []string{"/api/duels/1", "/api/box/cards/spirit"}) {
				run("GET"+path, func(b *testing.B) { wantStatus(b, c.get(path), http.StatusOK) })
			}
			for _, path := range []string{"/api/gm/check", "/api/gm/odds"} {
				run("POST"+path, func(b *testing.B) { wantStatus(b, c.post(path, c.box.Now().Record.Asked), http.StatusOK) })
			}
			// A page has caught up when its first state comes, after the whole log.
			for _, path := range []string{"/api/gm/events", "/api/audience/events", "/api/box/events"} {
				run("open"+path, func(b *testing.B) {
					ctx, cancel := context.WithCancel(b.Context())
					defer cancel()
					c.handler.ServeHTTP(&watcher{onState: func() { cancel() }}, c.request(ctx, http.MethodGet, path, nil))
				})
			}
			run("exchange-and-undo", func(*testing.B) {
				c.say("gm next")
				c.say("gm undo")
			})
		})
	}
}

// BenchmarkViewers times one change from the GM's request until every viewer has been sent it.
func BenchmarkViewers(b *testing.B) {
	for _, viewers := range []int{1, 50} {
		b.Run(fmt.Sprint("viewers=", viewers), func(b *testing.B) {
			c := newClient(b, Loopback, tabletest.Duel(spiritDuel))
			var sent sync.WaitGroup
			sent.Add(viewers)
			for range viewers {
				go c.handler.ServeHTTP(&watcher{onState: func() { sent.Done() }}, c.request(b.Context(), http.MethodGet, "/api/audience/events", nil))
			}
			sent.Wait()
			b.ReportAllocs()
			for on := true; b.Loop(); on = !on {
				sent.Add(viewers)
				c.post("/api/gm/switch", api.Switch{Duel: c.box.Now().Record.ID, Switch: "pause", On: on})
				sent.Wait()
			}
		})
	}
}
