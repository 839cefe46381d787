package referee

import (
	"context"
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// ErrNoSeat refuses a link to a mind that is in no duel.
var ErrNoSeat = fmt.Errorf("%w: this duelist is in no duel now", ErrWait)

// Seated is a seat that a link opens.
type Seated struct {
	*Duel
	Seat engine.Seat
}

// Hand returns a seat's moves for an audience, or nil if it has no choice to make.
func (d *Duel) Hand(seat engine.Seat, audience engine.Audience) engine.Hand {
	return d.hands(seat, audience)
}

// Seats returns the seats that a link opens in the snapshot's duels, in order of ID.
func (s *Snapshot) Seats(link Link) []Seated {
	if link.IsBox() && s.OnBox != nil {
		return []Seated{{s.OnBox, link.Seat}}
	}
	var seats []Seated
	for _, d := range s.Duels {
		if seat := link.seatIn(d.Record); seat != engine.Nobody {
			seats = append(seats, Seated{d, seat})
		}
	}
	return seats
}

// seatIn returns the seat that a link to a duel or a mind opens in a duel, or Nobody.
func (l Link) seatIn(record duel.Record) engine.Seat {
	if i := slices.Index(record.Minds[:], l.Mind); l.Mind != "" && i >= 0 {
		return engine.Seat(i)
	}
	if l.Duel != 0 && l.Duel == record.ID {
		return l.Seat
	}
	return engine.Nobody
}

// SeatRequest is what the holder of a link asks for.
type SeatRequest struct {
	Token string
	// At may be left out. The request is then for the link's oldest open duel, as it stands.
	At *At
	// Command is for the link's own seat, whichever it names. With neither it nor
	// a Name, the request only looks.
	Command duel.Command
	// Name renames the seat, if MayRename allows it.
	Name *string
}

// PlaySeat obeys the holder of a link. A choice only locks, whether or not it can
// be paid for, and replaces any earlier one.
func (r *Referee) PlaySeat(ctx context.Context, request SeatRequest) (Seated, error) {
	var played engine.Seat
	shown, err := r.doForDuel(ctx, func() (*running, error) {
		stored, found := r.general.links[request.Token]
		if !found {
			return nil, ErrNoLink
		}
		link := linkOf(stored)
		d, seat, err := r.seatOf(link, request.At)
		if err != nil {
			return nil, err
		}
		played = seat
		switch {
		case request.Name == nil:
			return d, r.playSeat(d, seat, request)
		case !r.published.MayRename(link, Seated{d.shown, seat}):
			return d, ErrForbidden
		case d.movedOn(At{}):
			return d, ErrStale
		}
		return d, r.act(d, func() error { return d.Rename(seat, *request.Name) })
	})
	if shown == nil {
		return Seated{}, err
	}
	return Seated{shown, played}, err
}

func (r *Referee) seatOf(link Link, at *At) (*running, engine.Seat, error) {
	var d *running
	var err error
	switch {
	case link.IsBox() && r.onBox != nil:
		d = r.onBox
	case link.Duel != 0:
		d, err = r.find(link.Duel)
	default:
		seats := r.published.Seats(link)
		if at != nil {
			seats = slices.DeleteFunc(seats, func(s Seated) bool { return s.Record.ID != at.Duel })
		}
		if len(seats) == 0 {
			return nil, engine.Nobody, ErrNoSeat
		}
		seated := Foremost(seats)
		d, err = r.find(seated.Record.ID)
		link.Seat = seated.Seat
	}
	if err == nil && at != nil && at.Duel != d.progress.Record.ID {
		err = ErrStale
	}
	return d, link.Seat, err
}

// Foremost returns the oldest of some seats whose duel is open, or else the latest.
func Foremost(seats []Seated) Seated {
	if i := slices.IndexFunc(seats, func(s Seated) bool { return !s.Record.Over }); i >= 0 {
		return seats[i]
	}
	return seats[len(seats)-1]
}

func (r *Referee) playSeat(d *running, seat engine.Seat, asked SeatRequest) error {
	if asked.Command == (duel.Command{}) {
		return nil
	}
	request := Request{By: Player(seat), Command: asked.Command}
	if request.Command.Seat = seat; asked.At != nil {
		request.At = *asked.At
	}
	if err := r.allow(d, request); err != nil {
		return err
	}
	// Trying faces would give away the size of a hidden die.
	if die := d.Wait().Die; request.Command.Verb == duel.Roll && die.Private && d.Record.Setup.Hidden()[seat] {
		return ErrForbidden
	}
	if command := &request.Command; command.Verb == duel.Choose || command.Verb == duel.Lock {
		words, err := d.Spell(seat, command.Words)
		if err != nil {
			return err
		}
		command.Verb, command.Words, d.entered[seat] = duel.Lock, words, 0
	}
	return r.obey(d, request.Command)
}

// MayRename reports whether a link's holder may name its seat: before the first
// turn is over, and unless the name belongs to a record, a visit or another duel.
func (s *Snapshot) MayRename(link Link, seated Seated) bool {
	record, seat := seated.Record, seated.Seat
	inOthers := slices.ContainsFunc(s.Seats(ToMind(record.Minds[seat])), func(other Seated) bool { return other.Record.ID != record.ID })
	return link.Mind == "" && !inOthers && record.Visit == nil && (!s.Demo.On || seated.Duel != s.OnBox) &&
		record.Turns == 0 && record.Steps < mostStepsNamed && record.Winner == engine.Undecided && !record.Over &&
		!record.Setup.Sides[seat].Has(engine.DuelistKey) && !record.Setup.Hidden()[seat] && seated.Place.Bots[seat] == engine.Person
}

// mostStepsNamed keeps names, each of which is a step, from filling a duel's log.
const mostStepsNamed = 32
