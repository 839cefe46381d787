package web

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
)

// linkStreams limits each seat link to maxStreamsPerLink streams. A phone that has
// slept leaves a dead stream behind, so a new stream replaces the oldest.
type linkStreams struct {
	mu      sync.Mutex
	byToken map[string][]*context.CancelCauseFunc
}

var errDisplaced = errors.New("the link is open in too many places")

func (l *linkStreams) limit(next http.Handler) http.Handler {
	l.byToken = map[string][]*context.CancelCauseFunc{}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithCancelCause(r.Context())
		defer cancel(nil)
		token := tokenOf(r)
		l.add(token, &cancel)
		defer l.remove(token, &cancel)
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func (l *linkStreams) add(token string, cancel *context.CancelCauseFunc) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if open := l.byToken[token]; len(open) == maxStreamsPerLink {
		(*open[0])(errDisplaced)
		l.byToken[token] = open[1:]
	}
	l.byToken[token] = append(l.byToken[token], cancel)
}

func (l *linkStreams) remove(token string, cancel *context.CancelCauseFunc) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.byToken[token] = slices.DeleteFunc(l.byToken[token], func(open *context.CancelCauseFunc) bool { return open == cancel })
	if len(l.byToken[token]) == 0 {
		delete(l.byToken, token)
	}
}
