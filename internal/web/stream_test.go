package web

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/internal/referee/duel"
	"duelbox/internal/table/tabletest"
	"duelbox/internal/web/api"
)

// stepsIn lists the steps in a stream's log events.
func stepsIn(t *testing.T, events string) (steps []int) {
	for _, data := range named("log", events) {
		for _, entry := range read[[]duel.Entry](t, data) {
			steps = append(steps, entry.Step)
		}
	}
	return steps
}

func TestOnlyNewEntriesAreSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, Loopback, tabletest.Duel(spiritDuel))
		stream := c.listen("/api/gm/events")
		want := func(what string, steps ...int) {
			t.Helper()
			if got := stepsIn(t, stream.take()); !slices.Equal(got, steps) {
				t.Errorf("%s: steps %v, want %v", what, got, steps)
			}
		}
		want("at first", 0)
		c.box.Tell("gm next")
		want("after an exchange", 1)
		c.box.Tell("gm undo")
		want("after an undo", 2)
		wantStatus(t, c.post("/api/gm/rematch", api.About{At: c.box.Now().At()}), http.StatusOK)
		want("after a rematch", 0)
		time.Sleep(heartbeat)
		if got := stream.take(); got != string(ping) {
			t.Errorf("a quiet stream sent %q", got)
		}
	})
}

func TestALatePageGetsTheEndOfTheLogAndCanAskForMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, Loopback, tabletest.Duel(spiritDuel))
		want := []int{0}
		for step := 1; step < 2*api.LogPage+5; step++ {
			c.box.Tell("gm set left power 9")
			want = append(want, step)
		}
		events := c.listen("/api/gm/events").take()
		got := stepsIn(t, events)
		if len(got) != api.LogPage {
			t.Errorf("%d entries were sent", len(got))
		}
		for got[0] > 0 {
			got = append(stepsIn(t, "event: log\ndata: "+c.get(fmt.Sprint("/api/duels/1/log?before=", got[0])).Body.String()), got...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("steps %v", got)
		}
		if got := read[state](t, named("state", events)[0]); got.GM.At != c.box.Now().At() {
			t.Errorf("the page is at %v, and the box at %v", got.GM.At, c.box.Now().At())
		}
	})
}

func TestChancesFollowTheDuel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, Loopback, tabletest.Duel("rules = 'spirit'\nleft.willpower = 16\nright.willpower = 18"))
		stream := c.listen("/api/audience/events")
		c.box.Tell("gm set left power 1", "gm set right power 1", "gm yield right")
		points := named("chance", stream.take())
		// The exact chances of 16 v 18 and of 1 v 1, and then a certainty.
		for _, want := range []chance{{0, .249, .750}, {2, .475, .475}, {3, 1, 0}} {
			if got := read[chance](t, points[want.Step]); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
		stream.close()
		if again := named("chance", c.listen("/api/audience/events").take()); len(again) != len(points) {
			t.Errorf("a later viewer got %d points of %d", len(again), len(points))
		}
	})
}

// stalled is a viewer that reads nothing, so that a write lasts until its deadline.
type stalled struct{ deadline time.Time }

func (*stalled) Header() http.Header { return http.Header{} }
func (*stalled) WriteHeader(int)     {}
func (s *stalled) SetWriteDeadline(at time.Time) error {
	s.deadline = at
	return nil
}

func (s *stalled) Write([]byte) (int, error) {
	time.Sleep(time.Until(s.deadline))
	return 0, errors.New("timed out")
}

func TestAStalledViewerDelaysNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, Loopback, tabletest.Duel(spiritDuel))
		start := time.Now()
		var stalling sync.WaitGroup
		stalling.Go(func() {
			c.handler.ServeHTTP(&stalled{}, c.request(t.Context(), http.MethodGet, "/api/audience/events", nil))
		})
		other := c.listen("/api/audience/events")
		wantStatus(t, c.post("/api/gm/say", api.Say{At: c.box.Now().At(), Line: "gm next"}), http.StatusNoContent)
		if got := stepsIn(t, other.take()); len(got) != 2 || time.Since(start) > 0 {
			t.Errorf("another viewer had steps %v after %v", got, time.Since(start))
		}
		if stalling.Wait(); time.Since(start) != writeTimeout {
			t.Errorf("the stalled viewer was dropped after %v", time.Since(start))
		}
	})
}

func TestACrowdLeavesRoomForTheGM(t *testing.T) {
	c := newClient(t, Loopback, tabletest.Duel(spiritDuel))
	address, _ := serveOn(t, anyPort, c.handler)
	dial := func() net.Conn {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		return conn
	}
	open := func(path string, status int) *bufio.Scanner {
		t.Helper()
		conn := dial()
		fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", path)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil) //nolint:bodyclose // the connection is closed
		if err != nil || response.StatusCode != status {
			t.Fatalf("%s: %v, %v", path, response, err)
		}
		return bufio.NewScanner(response.Body)
	}
	var streams []*bufio.Scanner
	for range maxViewers {
		streams = append(streams, open("/api/audience/events", http.StatusOK))
	}
	open("/api/audience/events", http.StatusServiceUnavailable)
	idle := dial()
	for range maxConnections - maxViewers {
		dial()
	}
	streams = append(streams, open("/api/gm/events", http.StatusOK))
	if _, err := idle.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("the oldest idle connection: %v", err)
	}

	c.box.Tell("gm end")
	for n, stream := range streams {
		for !strings.Contains(stream.Text(), `"over":true`) {
			if !stream.Scan() {
				t.Fatalf("stream %d ended: %v", n, stream.Err())
			}
		}
	}
}

func TestPublicSaysWhenTheBoxIsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, Loopback, tabletest.Duel(spiritDuel))
		w := c.get("/api/public")
		got := read[struct{ Left, Right struct{ Power int } }](t, w.Body.String())
		if got.Left.Power != 16 || got.Right.Power != 17 || w.Header().Get("Duelbox-Busy") != "false" {
			t.Errorf("at rest: %v %s", w.Header(), w.Body)
		}
		c.press(tabletest.Button(0, 1))
		if busy := c.get("/api/public").Header().Get("Duelbox-Busy"); busy != "true" {
			t.Errorf("during an exchange, busy is %q", busy)
		}
	})
}
