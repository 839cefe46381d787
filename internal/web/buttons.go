package web

import (
	"context"
	"net/http"
	"slices"

	"duelbox/hw"
	"duelbox/hw/virtual"
	"duelbox/internal/web/api"
)

const (
	// maxEdges is the most that one request may hold.
	maxEdges = 64
	// maxPages is how many pages are remembered, so that a late or repeated request acts once.
	maxPages = 4 * maxBoxStreams
)

// edge is a button going down or up.
type edge struct {
	Button hw.Button `json:"button"`
	Down   bool      `json:"down"`
}

// presses is all the edges that a page has not yet had an answer for. A page
// numbers its edges from 0, and From is the number of the first one here.
type presses struct {
	Page  string `json:"page"`
	From  uint32 `json:"from"`
	Edges []edge `json:"edges"`
}

// boxPage is one open page of the virtual box.
type boxPage struct {
	name    string
	streams int
	next    uint32 // the number of the first edge that is still to come
	holds   [hw.Buttons]bool
}

// remoteButtons works the virtual board's contacts for the pages, one edge at a time.
type remoteButtons struct {
	board *virtual.Board
	// turn is a lock. It is a channel because that serves those who wait in order, so presses stay in order.
	turn  chan struct{}
	known []*boxPage // oldest first
}

func newRemoteButtons(board *virtual.Board) *remoteButtons {
	return &remoteButtons{board: board, turn: make(chan struct{}, 1)}
}

func (b *remoteButtons) takeTurn() (done func()) {
	b.turn <- struct{}{}
	return func() { <-b.turn }
}

func (b *remoteButtons) find(name string) *boxPage {
	if i := slices.IndexFunc(b.known, func(known *boxPage) bool { return known.name == name }); i >= 0 {
		return b.known[i]
	}
	if len(b.known) == maxPages {
		i := slices.IndexFunc(b.known, func(known *boxPage) bool { return known.streams == 0 })
		b.known = slices.Delete(b.known, i, i+1)
	}
	b.known = append(b.known, &boxPage{name: name})
	return b.known[len(b.known)-1]
}

// watch notes that a page has a stream open, until gone is called. Only such a page can hold a button down.
func (b *remoteButtons) watch(name string) (gone func()) {
	defer b.takeTurn()()
	page := b.find(name)
	page.streams++
	return func() {
		defer b.takeTurn()()
		page.streams--
		b.releaseIfGone(page)
	}
}

func (b *remoteButtons) press(_ context.Context, request presses) error {
	if len(request.Edges) > maxEdges || slices.ContainsFunc(request.Edges, func(e edge) bool { return e.Button >= hw.Buttons }) {
		return api.Refusal(http.StatusBadRequest, "a request takes up to %d edges, of buttons 0 to %d", maxEdges, hw.Buttons-1)
	}
	defer b.takeTurn()()
	page := b.find(request.Page)
	for i, e := range request.Edges {
		if number := request.From + uint32(i); number >= page.next {
			page.next = number + 1
			b.move(page, e)
		}
	}
	b.releaseIfGone(page)
	return nil
}

// releaseIfGone releases the buttons of a page that has no stream, since it may have closed while holding them.
func (b *remoteButtons) releaseIfGone(page *boxPage) {
	for button := range hw.Button(hw.Buttons) {
		if page.streams == 0 && page.holds[button] {
			b.move(page, edge{button, false})
		}
	}
}

// move sets a contact, and waits until the debouncing has taken it. So the
// briefest tap is a press, and presses arrive in the order in which they were made.
func (b *remoteButtons) move(page *boxPage, e edge) {
	page.holds[e.Button] = e.Down
	down := slices.ContainsFunc(b.known, func(known *boxPage) bool { return known.holds[e.Button] })
	b.board.Move(e.Button, down, 2*hw.ReleaseSettle)
}
