package convention_test

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"duelbox/engine"
	"duelbox/internal/event"
	"duelbox/internal/referee"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store/storetest"
	"duelbox/internal/table/tabletest"
	"duelbox/internal/web/api"
)

var must = storetest.Must

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func refused(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Fatalf("got %v, want a refusal that says %q", err, cause)
	}
}

// startHost switches on a box in convention mode, whose duels are short.
func startHost(t *testing.T) *tabletest.Box {
	box := tabletest.Start(t, func(_ *tabletest.Box, o *tabletest.Options) { o.Demo = true })
	setup := box.Event.Setup()
	setup.Setup = refereetest.Setup(t, "rules = 'clash'\nleft.willpower = 4\nright.willpower = 4")
	must(t, box.Event.SetSetup(t.Context(), setup))
	return box
}

func bracket(t *testing.T, box *tabletest.Box) *event.Bracket {
	t.Helper()
	cup, err := box.Event.Tournament(0)
	must(t, err)
	return cup
}

// lose has a seat lose the game on a box, and waits for what comes next.
func lose(box *tabletest.Box, seat engine.Seat) {
	box.Rest()
	box.Tell(seat.String() + " yield")
	time.Sleep(15 * time.Second)
}

func names(d *referee.Duel) string {
	return d.Record.Setup.Names()[0] + " v " + d.Record.Setup.Names()[1]
}

// wire carries a table's reports to its host in memory. Nothing is dialled.
type wire struct {
	host *atomic.Pointer[http.ServeMux]
	// losses is the percentage of requests that are lost, and again of answers.
	losses atomic.Int32
	random *rand.Rand
}

func (w *wire) RoundTrip(r *http.Request) (*http.Response, error) {
	lost := func() bool { return w.random.Int32N(100) < w.losses.Load() }
	host, answer := w.host.Load(), httptest.NewRecorder()
	if host == nil || lost() {
		return nil, errors.New("no route")
	}
	if host.ServeHTTP(answer, r); lost() {
		return nil, errors.New("connection reset")
	}
	return answer.Result(), nil
}

// venue is a host, which is its first box, and some tables.
type venue struct {
	t      *testing.T
	boxes  []*tabletest.Box
	wires  []*wire
	routes atomic.Pointer[http.ServeMux]
	starts uint64
}

func newVenue(t *testing.T, tables ...string) *venue {
	v := &venue{t: t, boxes: []*tabletest.Box{startHost(t)}, wires: []*wire{{}}}
	v.serve()
	for i, name := range tables {
		v.wires = append(v.wires, &wire{host: &v.routes, random: rand.New(rand.NewPCG(uint64(i), 0))})
		v.boxes = append(v.boxes, tabletest.Start(t, v.options(i+1)))
		must(t, v.host().Event.AddTable(t.Context(), name))
		must(t, v.boxes[i+1].Convention.Join(t.Context(), "host.invalid", strings.ToLower(v.place(i+1).Code)))
	}
	return v
}

func (v *venue) host() *tabletest.Box { return v.boxes[0] }

// place returns what the host knows of a box that has joined.
func (v *venue) place(box int) event.Place { return v.host().Event.Desk(0).Places[box+1] }

func (v *venue) options(box int) tabletest.Option {
	v.starts++
	return func(_ *tabletest.Box, o *tabletest.Options) { o.Transport, o.Seed = v.wires[box], 1000*v.starts }
}

func (v *venue) serve() {
	mux := http.NewServeMux()
	api.PublicEventRoutes(mux, api.Box{Referee: v.host().Referee, Convention: v.host().Convention, Event: v.host().Event})
	v.routes.Store(mux)
}

// cutPower restarts a box.
func (v *venue) cutPower(box int) {
	if box == 0 {
		v.routes.Store(nil)
		defer v.serve()
	}
	v.boxes[box].Restart(v.options(box))
}
