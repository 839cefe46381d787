package web

import (
	"fmt"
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
	Hand  string `json:"hand"`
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
	// turn is full while contacts move and settle, and serves its queue in order.
	turn  chan struct{}
	known []*boxPage // oldest first
}

func newRemoteButtons(board *virtual.Board) *remoteButtons {
	return &remoteButtons{board: board, turn: make(chan struct{}, 1)}
}

func (h *remoteButtons) takeTurn() (done func()) {
	h.turn <- struct{}{}
	return func() { <-h.turn }
}

func (h *remoteButtons) find(name string) *boxPage {
	if i := slices.IndexFunc(h.known, func(known *boxPage) bool { return known.name == name }); i >= 0 {
		return h.known[i]
	}
	if len(h.known) == maxPages {
		i := slices.IndexFunc(h.known, func(known *boxPage) bool { return known.streams == 0 })
		h.known = slices.Delete(h.known, i, i+1)
	}
	h.known = append(h.known, &boxPage{name: name})
	return h.known[len(h.known)-1]
}

// watch lets a page hold buttons until gone is called.
func (h *remoteButtons) watch(name string) (gone func()) {
	defer h.takeTurn()()
	page := h.find(name)
	page.streams++
	return func() {
		defer h.takeTurn()()
		page.streams--
		h.releaseIfGone(page)
	}
}

func (h *remoteButtons) press(_ *http.Request, request presses) (api.Nothing, error) {
	if len(request.Edges) > maxEdges || slices.ContainsFunc(request.Edges, func(e edge) bool { return e.Button >= hw.Buttons }) {
		return api.Nothing{}, api.Refusal(http.StatusBadRequest, fmt.Errorf("a request takes up to %d edges, of buttons 0 to %d", maxEdges, hw.Buttons-1))
	}
	defer h.takeTurn()()
	page := h.find(request.Hand)
	for i, e := range request.Edges {
		if number := request.From + uint32(i); number >= page.next {
			page.next = number + 1
			h.move(page, e)
		}
	}
	h.releaseIfGone(page)
	return api.Nothing{}, nil
}

// releaseIfGone lets go for a page without a stream, which might never say so itself.
func (h *remoteButtons) releaseIfGone(page *boxPage) {
	for button := range hw.Button(hw.Buttons) {
		if page.streams == 0 && page.holds[button] {
			h.move(page, edge{button, false})
		}
	}
}

// move sets a contact, and waits until the debouncing has taken it. So the
// briefest tap is a press, and presses arrive in the order in which they were made.
func (h *remoteButtons) move(page *boxPage, e edge) {
	page.holds[e.Button] = e.Down
	down := slices.ContainsFunc(h.known, func(known *boxPage) bool { return known.holds[e.Button] })
	h.board.Move(e.Button, down, 2*hw.ReleaseSettle)
}
