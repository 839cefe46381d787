package web

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/roster"
)

// seatState is what a seat's page gets beside the public state of its duel.
// Nothing in it depends on a choice that has not been revealed.
type seatState struct {
	// Name is set if the link is to a duelist, and not to one seat.
	Name string `json:"name,omitempty"`
	// Tracks has a saved duelist's numbers, while it is in no open duel.
	Tracks []engine.Track `json:"tracks,omitempty"`
	// Table is where a tournament's entrant is called to play, if that is not on their phone.
	Table string `json:"table,omitempty"`
	// Duels lists the duelist's open duels.
	Duels []seatDuel `json:"duels,omitempty"`
	// Here is left out while the link opens no seat.
	Here *seatHere `json:"here,omitempty"`
}

// seatDuel is a line in a duelist's list of duels.
type seatDuel struct {
	ID      uint64 `json:"id"`
	Against string `json:"against"`
	// Asked is set while the duel waits for this seat.
	Asked bool `json:"asked,omitempty"`
}

// seatHere is the seat that a page shows.
type seatHere struct {
	ID   uint64      `json:"id"`
	Seat engine.Seat `json:"seat"`
	// At is sent back with each request, so that a late one is refused.
	At referee.At `json:"at"`
	// Reveals changes with each choice that is asked for, so that a page knows when to forget the one that it made.
	Reveals   int  `json:"reveals"`
	Asked     bool `json:"asked,omitempty"`
	MayRename bool `json:"mayRename,omitempty"`
	// Standings has each side's numbers, which change only when the box's screen shows the change.
	Standings [2]engine.Standing `json:"standings"`
}

// The events that end a seat's stream, after which its page does not connect again by itself.
var (
	withdrawn = newEvent("withdrawn", 0)
	displaced = newEvent("displaced", 0)
)

// seatReader is how far one seat's page has got.
type seatReader struct {
	reader
	*seats
	// id is the duel that is shown, for a link that has several.
	id                 uint64
	sentSeat, sentHand event
	// sent is the seat as the page has it.
	sent      referee.Seated
	sentOnBox bool
	// tracks is the saved duelist's numbers at a revision of the roster. The store can be ahead
	// of what the screens have shown, so they are read only when it is not.
	tracks   []engine.Track
	revision *uint64
}

func (s *seats) follow(stream *stream) {
	request := seatRequest(stream.request)
	page := seatReader{reader: reader{feed: s.public, stream: stream}, seats: s}
	// An empty request finds the link's duel, and makes the referee load it if it is closed.
	if seated, err := s.Referee.PlaySeat(stream.request.Context(), request); err == nil {
		page.id = seated.Record.ID
	}
	for {
		now, changed := s.Referee.Watch()
		link, found := now.Link(request.Token)
		if !found {
			stream.write(withdrawn)
			return
		}
		page.send(now, link)
		if !stream.await(changed, nil) {
			break
		}
	}
	if errors.Is(context.Cause(stream.request.Context()), errDisplaced) {
		stream.write(displaced)
	}
}

// send brings the page up to date. The seat comes last, and the page draws itself then.
func (r *seatReader) send(now *referee.Snapshot, link referee.Link) {
	all := now.Seats(link)
	state := r.duelistState(now, link, all)
	if len(all) > 0 {
		seated := r.pick(all)
		if seated == r.sent && seated.Duel != now.OnBox && !r.sentOnBox && link.Mind == "" {
			return // the change was in another duel
		}
		r.sendDuel(now, seated.Duel)
		if !sameHand(r.sent, seated) {
			r.stream.update(&r.sentHand, newEvent("hand", seated.Hand(seated.Seat, engine.Public)))
		}
		if r.sent, r.sentOnBox = seated, seated.Duel == now.OnBox; r.stream.unsent {
			r.sentSeat = nil
		}
		settled := seated.Settled(engine.Public).Sides
		state.Here = &seatHere{
			ID: seated.Record.ID, Seat: seated.Seat, At: seated.At(), Reveals: seated.Place.Reveals, Asked: isAsked(seated),
			MayRename: now.MayRename(link, seated), Standings: [2]engine.Standing{settled[engine.Left].Standing, settled[engine.Right].Standing},
		}
	}
	r.stream.update(&r.sentSeat, newEvent("seat", state))
}

// sameHand reports whether a seat has the same moves as before. Listing them is slow, so that is done once a step.
func sameHand(a, b referee.Seated) bool {
	return a.Duel != nil && a.Serial == b.Serial && a.At() == b.At() && a.Seat == b.Seat && a.Record.Setup.Hidden() == b.Record.Setup.Hidden()
}

// pick chooses which of a link's duels to show. It stays with one until its end has been shown.
func (r *seatReader) pick(all []referee.Seated) referee.Seated {
	seated := referee.Foremost(all)
	if i := slices.IndexFunc(all, func(s referee.Seated) bool { return s.Record.ID == r.id }); i >= 0 {
		if here := all[i]; !here.Record.Over || here.Busy || seated.Record.Over {
			seated = here
		}
	}
	r.id = seated.Record.ID
	return seated
}

// duelistState fills in the part of a seatState that only a link to a duelist has.
func (r *seatReader) duelistState(now *referee.Snapshot, link referee.Link, all []referee.Seated) (state seatState) {
	if link.Mind == "" {
		return state
	}
	for _, seated := range all {
		if view := seated.Settled(engine.Public); !seated.Record.Over || seated.Busy {
			state.Duels = append(state.Duels, seatDuel{seated.Record.ID, view.Sides[seated.Seat.Other()].Name, isAsked(seated)})
		}
	}
	// Only an entrant's link has a name, and the organiser may have changed that since.
	if link.Name != "" && state.Duels == nil {
		state.Name, state.Table = r.Event.CalledTo(link.Mind)
	}
	st := r.Referee.Store()
	saved, found := st.ByID(link.Mind)
	if state.Name = cmp.Or(saved.Name, state.Name, link.Name); !found || state.Duels != nil {
		return state
	}
	if revision := now.RosterRevision; (r.revision == nil || *r.revision != revision) && st.RosterRevision() == revision {
		r.tracks, r.revision = roster.OwnTracks(saved), &revision
	}
	state.Tracks = r.tracks
	return state
}

// isAsked reports whether a duel waits for a seat's choice or its real die.
func isAsked(seated referee.Seated) bool {
	view := seated.View(engine.Public)
	side, die := view.Sides[seated.Seat], view.Die
	return !seated.Busy && !seated.Paused && !view.Held && side.Bot == engine.Person &&
		(side.Prompt != nil && !side.Locked || die != nil && die.Real && die.Seat == seated.Seat)
}
