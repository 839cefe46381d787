package web

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
)

// holders keeps one link from taking more than its share of the seats' streams.
// A phone that has slept leaves a dead stream behind, so it is the oldest that goes.
type holders struct {
	mu      sync.Mutex
	byToken map[string][]*context.CancelCauseFunc
}

var errDisplaced = errors.New("the link is open in too many places")

func (h *holders) limit(next http.Handler) http.Handler {
	h.byToken = map[string][]*context.CancelCauseFunc{}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithCancelCause(r.Context())
		defer cancel(nil)
		token := tokenOf(r)
		h.add(token, &cancel)
		defer h.remove(token, &cancel)
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func (h *holders) add(token string, cancel *context.CancelCauseFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if open := h.byToken[token]; len(open) == maxStreamsPerLink {
		(*open[0])(errDisplaced)
		h.byToken[token] = open[1:]
	}
	h.byToken[token] = append(h.byToken[token], cancel)
}

func (h *holders) remove(token string, cancel *context.CancelCauseFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.byToken[token] = slices.DeleteFunc(h.byToken[token], func(open *context.CancelCauseFunc) bool { return open == cancel })
	if len(h.byToken[token]) == 0 {
		delete(h.byToken, token)
	}
}
