package web

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"duelbox/hw"
	"duelbox/hw/virtual"
)

const (
	// maxEdges is the most that one request may hold.
	maxEdges = 64
	// maxHands is how many pages are remembered, so that a late or repeated request acts once.
	maxHands = 4 * maxBoxStreams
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

// hand is one open page of the virtual box.
type hand struct {
	name    string
	streams int
	next    uint32 // the number of the first edge that is still to come
	holds   [hw.Buttons]bool
}

// hands works the virtual board's contacts for the pages, one edge at a time.
type hands struct {
	board *virtual.Board
	// turn is full while contacts move and settle, and serves its queue in order.
	turn  chan struct{}
	known []*hand // oldest first
}

func newHands(board *virtual.Board) *hands { return &hands{board: board, turn: make(chan struct{}, 1)} }

func (h *hands) takeTurn() (done func()) {
	h.turn <- struct{}{}
	return func() { <-h.turn }
}

func (h *hands) find(name string) *hand {
	if i := slices.IndexFunc(h.known, func(known *hand) bool { return known.name == name }); i >= 0 {
		return h.known[i]
	}
	if len(h.known) == maxHands {
		i := slices.IndexFunc(h.known, func(known *hand) bool { return known.streams == 0 })
		h.known = slices.Delete(h.known, i, i+1)
	}
	h.known = append(h.known, &hand{name: name})
	return h.known[len(h.known)-1]
}

// watch lets a page hold buttons until gone is called.
func (h *hands) watch(name string) (gone func()) {
	defer h.takeTurn()()
	page := h.find(name)
	page.streams++
	return func() {
		defer h.takeTurn()()
		page.streams--
		h.releaseIfGone(page)
	}
}

func (h *hands) press(w http.ResponseWriter, r *http.Request) {
	request, ok := decode[presses](w, r)
	if !ok {
		return
	}
	if len(request.Edges) > maxEdges || slices.ContainsFunc(request.Edges, func(e edge) bool { return e.Button >= hw.Buttons }) {
		refuse(w, http.StatusBadRequest, fmt.Errorf("a request takes up to %d edges, of buttons 0 to %d", maxEdges, hw.Buttons-1))
		return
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
	w.WriteHeader(http.StatusNoContent)
}

// releaseIfGone lets go for a page without a stream, which might never say so itself.
func (h *hands) releaseIfGone(page *hand) {
	for button := range hw.Button(hw.Buttons) {
		if page.streams == 0 && page.holds[button] {
			h.move(page, edge{button, false})
		}
	}
}

// move sets a contact, and waits until the debouncing has taken it. So the
// briefest tap is a press, and presses arrive in the order in which they were made.
func (h *hands) move(page *hand, e edge) {
	page.holds[e.Button] = e.Down
	h.board.Set(e.Button, slices.ContainsFunc(h.known, func(known *hand) bool { return known.holds[e.Button] }))
	// Many short sleeps give the debouncing its turns even on a busy machine,
	// where one long sleep could end before it had run at all.
	const naps = 8
	for range naps {
		time.Sleep(2 * hw.ReleaseSettle / naps)
	}
}
