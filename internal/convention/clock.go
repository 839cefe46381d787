package convention

import (
	"context"
	"time"

	"duelbox/engine"
	"duelbox/internal/referee"
)

const (
	// clockShown is how many seconds are left when the time appears.
	clockShown = 5
	// missesToLeave is how many choices in a row a player misses before the box
	// takes them to have walked away.
	missesToLeave = 2
)

// clock times the choices in one duel.
type clock struct {
	// deadline is zero while the clock is stopped. It is for the choice after so many steps.
	deadline time.Time
	steps    int
	// misses counts each seat's missed choices in a row. forced is set if the box made the present one.
	misses [2]int
	forced [2]bool
	// asked says which seats have the present choice to make.
	asked [2]bool
}

// follow stops the clock once the duel has moved on, and forgives whoever chose.
func (k *clock) follow(d *referee.Duel) {
	moved := d.Played != k.steps
	for seat, side := range d.View(engine.GM).Sides {
		if k.asked[seat] && !k.forced[seat] && (moved || side.Locked) {
			k.misses[seat] = 0
		}
		k.asked[seat], k.forced[seat] = side.Prompt != nil, k.forced[seat] && !moved
	}
	if k.steps = d.Played; moved || isHeld(d) || k.asked == [2]bool{} {
		k.deadline = time.Time{}
	}
}

// isDeserted reports whether both have walked away, and either could show that they are back by choosing.
func (k *clock) isDeserted() bool {
	return k.asked == [2]bool{true, true} && min(k.misses[engine.Left], k.misses[engine.Right]) >= missesToLeave
}

// shown is the seconds left, or 0 unless they are few.
func (k *clock) shown() int {
	if left := time.Until(k.deadline); left > 0 && left <= clockShown*time.Second {
		return int((left + time.Second - 1) / time.Second)
	}
	return 0
}

// isUp runs a clock with at most so many seconds left. Once they have passed, it
// stops the clock, and returns the people who have not chosen.
func (c *Convention) isUp(k *clock, d *referee.Duel, seconds int) (late [2]bool, up bool) {
	if limit := time.Now().Add(time.Duration(seconds) * time.Second); k.deadline.IsZero() || limit.Before(k.deadline) {
		k.deadline = limit
	}
	if time.Now().Before(k.deadline) {
		next := clockShown
		if shown := k.shown(); shown > 0 {
			next = shown - 1
		}
		c.wakeAt(k.deadline.Add(-time.Duration(next) * time.Second))
		return late, false
	}
	k.deadline = time.Time{}
	c.wakeAt(time.Now())
	for _, seat := range engine.Seats {
		if late[seat] = isPerson(d, seat) && k.asked[seat] && !d.View(engine.GM).Sides[seat].Locked; late[seat] {
			k.misses[seat]++
		}
	}
	return late, true
}

// chooseFor makes a choice at random for a player who is out of time.
func (c *Convention) chooseFor(ctx context.Context, k *clock, d *referee.Duel, seat engine.Seat) {
	k.forced[seat] = c.referee.ChooseFor(ctx, d.At(), seat) == nil
}
