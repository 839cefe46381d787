package convention

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/event"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// callShown is how long the screen calls a match's players by name.
const callShown = 4 * time.Second

// tendMatches ends the games whose match has been moved or decided by hand,
// keeps time in the others, and opens the next game of each match between phones.
func (c *Convention) tendMatches(ctx context.Context, now *referee.Snapshot) {
	phones, called := c.event.Calls(event.Phones), map[string]bool{}
	for _, call := range slices.Concat(phones, c.event.Calls(event.Buttons)) {
		called[call.Ticket] = true
	}
	clocks := map[uint64]*clock{}
	for _, d := range now.Duels {
		switch id := d.Record.ID; {
		case !isMatch(d):
		case d.Record.Over && !d.Busy:
			if c.clocks[id] != nil && d != now.OnBox && d.Record.Winner != engine.Undecided {
				until := time.Now().Add(resultShown)
				c.resting[d.Record.Minds[engine.Left]], c.resting[d.Record.Minds[engine.Right]] = until, until
			}
		case !called[d.Record.Visit.Ticket] && !d.Record.Over:
			c.end(ctx, d)
		case c.on:
			if clocks[id] = c.clocks[id]; clocks[id] == nil {
				clocks[id] = &clock{}
			}
			c.tendGame(ctx, d, clocks[id])
		}
	}
	c.clocks = clocks
	maps.DeleteFunc(c.resting, func(_ engine.ID, until time.Time) bool { return !time.Now().Before(until) })
	for _, until := range c.resting {
		c.wakeAt(until)
	}
	if !c.on || len(now.Open()) >= referee.MaxOpen {
		return
	}
	// One game is opened for each snapshot, so that a press never waits for a whole round to be saved.
	busy := playersAtPlay(now)
	for _, call := range phones {
		if !slices.ContainsFunc(call.Players[:], func(id engine.ID) bool { return busy[id] != nil || !c.resting[id].IsZero() }) {
			_, _ = c.referee.OpenMatch(ctx, c.gameOf(call), true)
			return
		}
	}
}

// playersAtPlay has the game of each entrant who is in one that has not been shown to its end.
func playersAtPlay(now *referee.Snapshot) map[engine.ID]*referee.Duel {
	games := map[engine.ID]*referee.Duel{}
	for _, d := range now.Duels {
		if isMatch(d) && (!d.Record.Over || d.Busy) {
			games[d.Record.Minds[engine.Left]], games[d.Record.Minds[engine.Right]] = d, d
		}
	}
	return games
}

// tendGame keeps a game moving. The clock starts only after the first turn, when
// both players are known to be there, and stops if both have gone.
func (c *Convention) tendGame(ctx context.Context, d *referee.Duel, k *clock) {
	k.follow(d)
	if isHeld(d) || d.Record.Over || c.declineSpoils(ctx, d) {
		return
	}
	seconds := c.event.Setup().MatchSeconds
	if seconds == 0 || d.Record.Turns == 0 || k.asked == [2]bool{} || k.isDeserted() {
		return
	}
	late, _ := c.isUp(k, d, seconds)
	for _, seat := range engine.Seats {
		if late[seat] && !k.isDeserted() {
			c.chooseFor(ctx, k, d, seat)
		}
	}
}

func (c *Convention) gameOf(call store.Call) referee.Offer {
	offer := referee.Offer{Setup: c.event.Setup().Setup.Clone(), Minds: call.Players, Visit: &duel.Visit{Day: c.event.Day(), Ticket: call.Ticket}}
	for seat, name := range call.Names {
		offer.Setup.Sides[seat][engine.NameKey] = keys.String(name)
	}
	return offer
}

// playMatch gives the box's free table to a match, and reports whether there is one for it.
func (c *Convention) playMatch(ctx context.Context, now *referee.Snapshot) bool {
	_ = c.event.TakeMatch(ctx)
	calls := c.event.Calls(event.Buttons)
	if len(calls) == 0 {
		return false
	}
	call, games := calls[0], playersAtPlay(now)
	var err error
	switch left, right := games[call.Players[engine.Left]], games[call.Players[engine.Right]]; {
	case left == nil && right == nil:
		_, err = c.referee.OpenMatch(ctx, c.gameOf(call), false)
	case left == right && left.Record.Visit.Ticket == call.Ticket:
		_, err = c.referee.Offer(ctx, referee.Offer{Resume: left.Record.ID})
	default:
		return true // a player's last game is still being shown
	}
	if errors.Is(err, referee.ErrFull) {
		return false
	}
	_ = c.event.StepDown(ctx)
	c.freePhones(ctx, [2]bool{true, true})
	c.visit = visit{match: call.Round}
	if call.Needed > 1 {
		c.visit.match += fmt.Sprintf(", %d-%d", call.Games[engine.Left], call.Games[engine.Right])
	}
	calling := lesson(nil, fmt.Sprintf("%s:\n%s v %s", c.visit.match, call.Names[engine.Left], call.Names[engine.Right]), callShown)
	calling.Sound = display.Click
	c.present(ctx, calling)
	return true
}

// afterGame leaves a finished game up for a while, and then goes on to the next.
func (c *Convention) afterGame(ctx context.Context, now *referee.Snapshot) {
	switch v, d := &c.visit, now.OnBox; {
	case !d.Record.Over:
	case v.stage == playing && d.Record.Winner != engine.Undecided:
		v.stage = settled
		c.holdResult(ctx, d)
	case !c.playMatch(ctx, now):
		c.startAttract(ctx)
	}
}
