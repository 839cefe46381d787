package web

import (
	"fmt"
	"net/http"
	"slices"
	"time"
)

// heartbeat is how often a stream shows that it is alive. A page that misses two connects again.
const heartbeat = 15 * time.Second

// event is one server-sent event, ready for the wire. Streams share it, so it never changes.
type event []byte

func newEvent[T any](name string, data T) event {
	return slices.Concat([]byte("event: "+name+"\ndata: "), encode(data), []byte("\n\n"))
}

var ping = newEvent("ping", 0)

// stream is one page's connection. Each has its own goroutine, which fetches
// the newest moment when it is ready for one, so a stalled page delays nobody.
type stream struct {
	request *http.Request
	w       http.ResponseWriter
	admits  rule
	beats   <-chan time.Time
	// done is closed when the page has gone, and failed is set when it cannot be written to.
	done   <-chan struct{}
	failed bool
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
			refuse(w, http.StatusServiceUnavailable, fmt.Errorf("this page is already open %d times, which is the limit", limit))
			return
		}
		defer keep(r)()
		beats := time.NewTicker(heartbeat)
		defer beats.Stop()
		w.Header().Set("Content-Type", "text/event-stream")
		follow(&stream{request: r, w: w, admits: admits, beats: beats.C, done: r.Context().Done()})
	})
}

// write sends an event, if the page may still have it.
func (s *stream) write(e event) {
	if s.failed = s.failed || !s.admits(s.request); s.failed || len(e) == 0 {
		return
	}
	control := http.NewResponseController(s.w)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
	_, err := s.w.Write(e)
	s.failed = err != nil || control.Flush() != nil
}

// await keeps the stream alive until the table changes or there is other news.
// It returns the news, if that came first, and whether the stream goes on.
func await[T any](s *stream, changed <-chan struct{}, other <-chan T) (news *T, alive bool) {
	for !s.failed {
		select {
		case <-changed:
			return nil, true
		case item := <-other:
			return &item, s.request.Context().Err() == nil
		case <-s.beats:
			s.write(ping)
		case <-s.done:
			return nil, false
		}
	}
	return nil, false
}
