package web

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"duelbox/internal/web/api"
)

// heartbeat is how often a stream shows that it is alive. A page that misses two connects again.
const heartbeat = 15 * time.Second

// event is one server-sent event, ready for the wire. Streams share it, so it never changes.
type event []byte

func encode[T any](value T) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // every type that is sent has a JSON form
	}
	return text
}

func newEvent[T any](name string, data T) event {
	return slices.Concat([]byte("event: "+name+"\ndata: "), encode(data), []byte("\n\n"))
}

var ping = newEvent("ping", 0)

// stream is one page's connection. Each has its own goroutine, which fetches
// the newest snapshot when it is ready for one, so a stalled page delays nobody.
type stream struct {
	request    *http.Request
	w          http.ResponseWriter
	admits     rule
	heartbeats <-chan time.Time
	// done is closed when the page has gone, and failed is set when it cannot be written to.
	done   <-chan struct{}
	failed bool
	// unsent is set while events wait for flush, which sends all those of one change together.
	unsent bool
}

// streams serves up to limit event streams, each of which ends when follow returns.
func streams(limit int, admits rule, follow func(*stream)) http.Handler {
	places := make(chan struct{}, limit)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		default:
			w.Header().Set("Connection", "close")
			api.Fail(w, api.Refusal(http.StatusServiceUnavailable, "this page is already open %d times, which is the limit", limit))
			return
		}
		defer keep(r)()
		heartbeats := time.NewTicker(heartbeat)
		defer heartbeats.Stop()
		w.Header().Set("Content-Type", "text/event-stream")
		follow(&stream{request: r, w: w, admits: admits, heartbeats: heartbeats.C, done: r.Context().Done()})
	})
}

// write adds an event to those that flush will send. It ends the stream of a page that is no longer admitted.
func (s *stream) write(e event) {
	if s.failed = s.failed || !s.admits(s.request); s.failed || len(e) == 0 {
		return
	}
	if !s.unsent {
		_ = http.NewResponseController(s.w).SetWriteDeadline(time.Now().Add(writeTimeout))
	}
	_, err := s.w.Write(e)
	s.failed, s.unsent = err != nil, true
}

// flush sends what has been written, and reports whether the stream goes on.
func (s *stream) flush() bool {
	if s.unsent && !s.failed {
		s.failed = http.NewResponseController(s.w).Flush() != nil
	}
	s.unsent = false
	return !s.failed
}

// update sends an event, unless it is the same as the last of its kind.
func (s *stream) update(last *event, e event) {
	if bytes.Equal(*last, e) {
		e = nil // write is still called, to check that the page is admitted
	} else {
		*last = e
	}
	s.write(e)
}

// await keeps the stream alive until either channel is closed, and reports whether the stream goes on.
func (s *stream) await(changed, other <-chan struct{}) bool {
	for s.flush() {
		select {
		case <-changed:
			return true
		case <-other:
			return true
		case <-s.heartbeats:
			s.write(ping)
		case <-s.done:
			return false
		}
	}
	return false
}
