package convention

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"duelbox/engine"
	"duelbox/internal/event"
	"duelbox/internal/referee"
)

// visitorHolder begins the holder of each link that a visitor's phone has to a seat of the box.
const visitorHolder = "visitor "

var (
	errNoSitting = errors.New("this table is not taking visitors by phone now")
	errNoRoom    = fmt.Errorf("%w: both seats are taken", referee.ErrWait)
)

func isVisitorsLink(link referee.Link) bool { return strings.HasPrefix(link.Holder, visitorHolder) }

// phoneIn returns the link of the visitor who has a seat by phone. Its name is their initials.
func (c *Convention) phoneIn(seat engine.Seat) (referee.Link, bool) {
	for _, link := range c.referee.Now().Links() {
		if isVisitorsLink(link) && link.Seat == seat {
			return link, true
		}
	}
	return referee.Link{}, false
}

// freePhones takes seats away from visitors' phones.
func (c *Convention) freePhones(ctx context.Context, seats [2]bool) {
	_ = c.referee.Withdraw(ctx, func(link referee.Link) bool { return isVisitorsLink(link) && seats[link.Seat] })
}

// Sit gives a free seat to the phone with a key, and returns the seat's token.
// The phone keeps it until its owner loses or stops playing. With no seat free
// the error is referee.ErrWait.
func (c *Convention) Sit(ctx context.Context, key, initials string) (token string, err error) {
	id, err := event.PhoneID(key)
	if err == nil {
		initials, err = event.CheckInitials(initials)
	}
	if err != nil {
		return "", err
	}
	defer c.lock()()
	if !c.on || !c.event.Setup().SitByPhone {
		return "", errNoSitting
	}
	holder := visitorHolder + string(id)
	for token, link := range c.referee.Now().Links() {
		if link.Holder == holder {
			return token, nil
		}
	}
	if c.visit.attract {
		c.seatVisitors(ctx)
	}
	for _, seat := range engine.Seats {
		if d := c.onBox(); !isVisitors(d) || c.visit.present[seat] || !givesUp(d) {
			continue
		}
		if c.arrive(ctx, seat); c.visit.present[seat] {
			c.visit.clock.deadline = time.Time{} // the page has still to load
			link := referee.ToBox(seat)
			link.Name, link.Holder = initials, holder
			return c.referee.Link(ctx, link)
		}
	}
	return "", errNoRoom
}
