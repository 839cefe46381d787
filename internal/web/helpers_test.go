package web

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"duelbox/hw"
	"duelbox/internal/table/tabletest"
	"duelbox/internal/web/api"
)

// Addresses that requests claim to come from. Nothing connects to them.
const (
	thisMachine = "127.0.0.1:50000"
	aPhone      = "192.0.2.10:50000"
)

const spiritDuel = "rules = 'spirit'\nleft = {name = 'Aldric', willpower = 16}\nright = {preset = 'hamatula'}"

var silent = slog.New(slog.DiscardHandler)

func boxOf(box *tabletest.Box) Box {
	return Box{Box: api.Box{Referee: box.Referee, Convention: box.Convention, Event: box.Event}, Legend: box.Legend, Press: box.Convention.Tap, Virtual: box.Virtual.Board, Log: silent}
}

// client calls a handler directly, as one browser at one address would.
type client struct {
	tb      testing.TB
	box     *tabletest.Box
	handler http.Handler
	address string
	cookies []*http.Cookie
	// token is that of a seat's link, if the browser has one.
	token string
	edges uint32
}

func newClient(tb testing.TB, reach Reach, options ...tabletest.Option) *client {
	box := tabletest.Start(tb, options...)
	return &client{tb: tb, box: box, handler: Handler(boxOf(box), reach), address: thisMachine}
}

// from returns another browser, with no session.
func (c *client) from(address string) *client {
	return &client{tb: c.tb, box: c.box, handler: c.handler, address: address}
}

func (c *client) request(ctx context.Context, method, path string, body []byte) *http.Request {
	r := httptest.NewRequestWithContext(ctx, method, "http://127.0.0.1:8080"+path, bytes.NewReader(body))
	r.RemoteAddr = c.address
	if c.token != "" {
		r.Header.Set("Authorization", "Bearer "+c.token)
	}
	for _, cookie := range c.cookies {
		r.AddCookie(cookie)
	}
	return r
}

func (c *client) do(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	c.handler.ServeHTTP(w, r)
	if cookie, err := http.ParseSetCookie(w.Header().Get("Set-Cookie")); err == nil {
		c.cookies = []*http.Cookie{cookie}
	}
	return w
}

func (c *client) get(path string) *httptest.ResponseRecorder {
	return c.do(c.request(c.tb.Context(), http.MethodGet, path, nil))
}

func (c *client) post(path string, body any) *httptest.ResponseRecorder {
	return c.do(c.request(c.tb.Context(), http.MethodPost, path, encode(body)))
}

func (c *client) signIn(code string) *httptest.ResponseRecorder {
	return c.post("/api/session", map[string]string{"code": code})
}

func (c *client) say(line string) {
	wantStatus(c.tb, c.post("/api/gm/say", api.Say{At: c.box.Now().At(), Line: line}), http.StatusNoContent)
}

// press taps buttons on the virtual box, with no time between down and up.
func (c *client) press(buttons ...hw.Button) {
	c.tb.Helper()
	request := presses{Page: "test", From: c.edges}
	for _, button := range buttons {
		request.Edges = append(request.Edges, edge{button, true}, edge{button, false})
	}
	c.edges += uint32(len(request.Edges))
	wantStatus(c.tb, c.post("/api/box/buttons", request), http.StatusNoContent)
}

func wantStatus(tb testing.TB, w *httptest.ResponseRecorder, status int) {
	tb.Helper()
	if w.Code != status {
		tb.Fatalf("status %d, want %d: %.200s", w.Code, status, w.Body)
	}
}

func read[T any](tb testing.TB, text string) (value T) {
	tb.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		tb.Fatalf("%v in %.200s", err, text)
	}
	return value
}

// listener is an open event stream, inside a synctest bubble.
type listener struct {
	*httptest.ResponseRecorder
	close func()
	ended chan struct{}
	mu    sync.Mutex
}

func (c *client) listen(path string) *listener {
	ctx, cancel := context.WithCancel(c.tb.Context())
	l := &listener{ResponseRecorder: httptest.NewRecorder(), ended: make(chan struct{})}
	l.close = func() {
		cancel()
		<-l.ended
	}
	c.tb.Cleanup(l.close)
	r := c.request(ctx, http.MethodGet, path, nil)
	go func() {
		defer close(l.ended)
		c.handler.ServeHTTP(l, r)
	}()
	synctest.Wait()
	return l
}

func (l *listener) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.ResponseRecorder.Write(p)
}

// take returns what has come since it was last called.
func (l *listener) take() string {
	synctest.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.Body.Reset()
	return l.Body.String()
}

func (l *listener) isOpen() bool {
	synctest.Wait()
	select {
	case <-l.ended:
		return false
	default:
		return true
	}
}

// named returns the data of each event of that name.
func named(name, events string) []string {
	var found []string
	for event := range strings.SplitSeq(events, "\n\n") {
		if data, ok := strings.CutPrefix(event, "event: "+name+"\ndata: "); ok {
			found = append(found, data)
		}
	}
	return found
}

// serveOn serves a handler on a loopback address until stop is called or the test ends.
func serveOn(tb testing.TB, address string, handler http.Handler) (bound string, stop func()) {
	tb.Helper()
	socket, err := net.Listen("tcp", address)
	if err != nil {
		tb.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := serve(ctx, socket, handler, silent); err != nil {
			tb.Error(err)
		}
	})
	stop = func() {
		cancel()
		serving.Wait()
	}
	tb.Cleanup(stop)
	return socket.Addr().String(), stop
}

const anyPort = "127.0.0.1:0"
