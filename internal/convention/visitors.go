package convention

import (
	"context"
	"fmt"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
)

const (
	// joinSeconds is how long an empty seat is kept once the other has chosen.
	joinSeconds = 5
	// lateTurns is how many turns the box may have played in a seat that it still gives up.
	lateTurns = 2
)

// visit is the state of the box's own table.
type visit struct {
	// attract is set while nobody plays, and lesson is how far the loop has got.
	attract bool
	lesson  int
	present [2]bool
	clock   clock
	// match says which game of a match is on the box, if one is.
	match string
	// stage is how far the table has got with a duel that is over.
	stage    stage
	question referee.Question
	// until is when a champion who has not answered steps down.
	until time.Time
}

// resume goes on with whatever a restart interrupted.
func (c *Convention) resume(ctx context.Context) {
	var err error
	if id := c.event.Unfinished(); id != 0 {
		c.visit.present = [2]bool{true, true}
		_, err = c.referee.Offer(ctx, referee.Offer{Resume: id})
	} else if c.event.Champion().Streak > 0 {
		c.visit.stage = credited
		_, err = c.referee.Offer(ctx, referee.Offer{Setup: c.event.Setup().Setup, Lesson: true})
	} else {
		c.startAttract(ctx)
	}
	if err != nil {
		c.startAttract(ctx)
	}
}

// tendTable takes the table's next step, such as a lesson, a match or a time limit, once no animation is under way.
func (c *Convention) tendTable(ctx context.Context, now *referee.Snapshot) {
	v, d := &c.visit, now.OnBox
	if isVisitors(d) {
		v.clock.follow(d)
	}
	switch {
	case v.attract && !d.Covered && c.playMatch(ctx, now):
	case isHeld(d) && v.question.Kind != referee.AskToStay:
	case v.attract:
		c.attract(ctx)
	case isMatch(d):
		c.afterGame(ctx, now)
	case d.Record.Over || v.stage != playing:
		c.afterDuel(ctx, now)
	case !c.declineSpoils(ctx, d):
		c.keepTime(ctx, d)
	}
}

// seatVisitors offers a duel, with any champion staying on.
func (c *Convention) seatVisitors(ctx context.Context) {
	c.visit = visit{}
	offer := referee.Offer{Setup: c.event.Setup().Setup.Clone(), Visit: &duel.Visit{Day: c.event.Day()}}
	if champion := c.event.Champion(); champion.Streak > 0 {
		offer.Setup.Sides[champion.Seat][engine.NameKey] = keys.String(fmt.Sprintf("%s x%d", champion.Initials, champion.Streak))
		offer.Minds[champion.Seat], c.visit.present[champion.Seat] = champion.Player, true
	}
	for _, seat := range engine.Seats {
		if _, seated := c.phoneIn(seat); seated {
			c.visit.present[seat] = true
		}
	}
	_, _ = c.referee.Offer(ctx, offer)
	c.announce(ctx)
}

// Press notes that someone has pressed one of a seat's buttons, and reports
// whether that press counts as play. A seat that a phone has taken is that phone's alone.
func (c *Convention) Press(ctx context.Context, seat engine.Seat) bool {
	defer c.lock()()
	_, taken := c.phoneIn(seat)
	return !taken && c.arrive(ctx, seat)
}

// Tap is Press for a phone that has a link to a seat of the box.
func (c *Convention) Tap(ctx context.Context, seat engine.Seat) bool {
	defer c.lock()()
	return c.arrive(ctx, seat)
}

func (c *Convention) arrive(ctx context.Context, seat engine.Seat) bool {
	v, d := &c.visit, c.onBox()
	switch {
	case v.attract:
		c.seatVisitors(ctx)
		v.present[seat] = true
		return false
	case d.Record.Over || v.stage != playing:
		return false
	case isMatch(d):
		return true
	case !isPerson(d, seat) && !givesUp(d):
		return false
	}
	v.present[seat], v.clock.misses[seat] = true, 0
	if !isPerson(d, seat) {
		c.command(ctx, d, duel.Command{Verb: duel.Bot, Seat: seat, Words: duel.NoBot})
	}
	return isPerson(d, seat)
}

// givesUp reports whether a friend who was slow to join gets a seat from the box. Nobody takes over a lead.
func givesUp(d *referee.Duel) bool { return d.Record.Turns <= lateTurns && !d.Busy && !d.Paused }

func (c *Convention) keepTime(ctx context.Context, d *referee.Duel) {
	v, setup, view := &c.visit, c.event.Setup(), d.View(engine.GM)
	seconds := setup.ChoiceSeconds
	if d.Record.Turns == 0 {
		seconds = setup.FirstSeconds
	}
	if view.Die != nil {
		return // the referee rolls on, unless the GM has asked for real dice
	}
	for _, seat := range engine.Seats {
		other := seat.Other()
		if !v.present[seat] && isPerson(d, seat) && v.present[other] && (view.Sides[other].Locked || view.Sides[other].Prompt == nil) {
			seconds = min(seconds, joinSeconds)
		}
	}
	if late, up := c.isUp(&v.clock, d, seconds); up {
		c.timeIsUp(ctx, d, late)
	}
}

// timeIsUp chooses for whoever is late, and takes the seat of whoever is gone.
// The box never plays under a champion's initials.
func (c *Convention) timeIsUp(ctx context.Context, d *referee.Duel, late [2]bool) {
	v, champion := &c.visit, c.event.Champion()
	seat := champion.Seat
	reigns := champion.Streak > 0 && d.Record.Minds[seat] == champion.Player
	var gone [2]bool
	for _, seat := range engine.Seats {
		v.present[seat] = v.present[seat] && isPerson(d, seat) && v.clock.misses[seat] < missesToLeave
		gone[seat] = !v.present[seat]
	}
	unbegun := d.Record.Turns == 0
	switch {
	case gone == [2]bool{true, true}, late == [2]bool{true, true} && (unbegun || reigns && gone[seat]):
		c.sendVisitorsAway(ctx)
		c.startAttract(ctx)
		return
	case reigns && unbegun && late[seat]:
		c.endVisitors(ctx)
		_ = c.event.StepDown(ctx)
		c.freePhones(ctx, engine.Only(seat))
		c.seatVisitors(ctx)
		v.present[seat.Other()] = true
		return
	case reigns && gone[seat]:
		c.command(ctx, d, duel.Command{Verb: engine.Yield, Seat: seat})
		return
	}
	c.freePhones(ctx, gone)
	for _, seat := range engine.Seats {
		if late[seat] && v.present[seat] {
			c.chooseFor(ctx, &v.clock, c.onBox(), seat)
		} else if late[seat] {
			c.command(ctx, c.onBox(), duel.Command{Verb: duel.Bot, Seat: seat, Words: string(c.event.Setup().Bot)})
		}
	}
}

// endVisitors closes the visitors' duel, if one is open.
func (c *Convention) endVisitors(ctx context.Context) {
	for _, open := range c.referee.Now().Open() {
		if isVisitors(open) {
			c.end(ctx, open)
		}
	}
}

// sendVisitorsAway ends their duel and any streak. A win that waits for initials is kept without them.
func (c *Convention) sendVisitorsAway(ctx context.Context) {
	c.endVisitors(ctx)
	if d := c.onBox(); c.on && isVisitors(d) && c.visit.stage < credited {
		c.credit(ctx, d, "")
	}
	_ = c.event.StepDown(ctx)
	c.freePhones(ctx, [2]bool{true, true})
}
