// Package convention runs a table by itself: it teaches the game, seats whoever
// walks up, keeps time, plays a tournament's matches, and reports to a host.
// It is a client of the referee, and keeps its records in an event.Event.
//
// Its commands to those two fail only when a player's press has come first or the
// box has stopped. Either way the next look at the duels sets things right, so
// their errors are dropped.
package convention

import (
	"context"
	"net/http"
	"reflect"
	"sync"
	"time"

	"duelbox/engine"
	"duelbox/internal/event"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
)

// Convention is convention mode. Its exported methods may be called from any goroutine.
type Convention struct {
	// Transport carries reports to a host. It may be replaced before Run.
	Transport http.RoundTripper

	referee *referee.Referee
	event   *event.Event
	// poked wakes Run after another goroutine has changed something.
	poked chan struct{}

	mu    sync.Mutex
	on    bool
	visit visit
	// clocks times the games of matches, by duel.
	clocks map[uint64]*clock
	// resting says when each player who has just finished a game can begin the next.
	resting map[engine.ID]time.Time
	// due is when there is next something to do that no snapshot will announce.
	due time.Time
	// restores is how many restored backups it has seen.
	restores int
}

// New returns convention mode, switched off.
func New(r *referee.Referee, e *event.Event) *Convention {
	return &Convention{
		Transport: &http.Transport{IdleConnTimeout: reportTimeout}, referee: r, event: e,
		poked: make(chan struct{}, 1), resting: map[engine.ID]time.Time{},
	}
}

// Run keeps the table going, while the mode is on, until ctx ends.
func (c *Convention) Run(ctx context.Context) {
	var reporting sync.WaitGroup
	defer reporting.Wait()
	reporting.Go(func() { c.keepReporting(ctx) })
	timer := time.NewTimer(0)
	for ctx.Err() == nil {
		c.mu.Lock()
		now, changed := c.referee.Watch()
		c.proceed(ctx, now)
		if timer.Stop(); !c.due.IsZero() {
			timer.Reset(time.Until(c.due))
		}
		c.mu.Unlock()
		select {
		case <-ctx.Done():
		case <-changed:
		case <-c.poked:
		case <-timer.C:
		}
	}
}

// proceed does what one snapshot calls for. Each duel that it shows as finished
// has its result before anything is made of that.
func (c *Convention) proceed(ctx context.Context, now *referee.Snapshot) {
	if c.due = (time.Time{}); now.Restores != c.restores {
		c.restores, c.on = now.Restores, false
		c.turn(ctx, c.referee.Store().Settings().Convention)
		c.wakeAt(time.Now())
		return
	}
	if c.event.Collect(ctx, now) != nil {
		return
	}
	c.tendMatches(ctx, now)
	if c.on {
		c.tendTable(ctx, now)
		c.announce(ctx)
	}
}

func (c *Convention) wakeAt(when time.Time) {
	if c.due.IsZero() || when.Before(c.due) {
		c.due = when
	}
}

// lock locks the convention for a goroutine other than Run's. Unlocking it wakes Run.
func (c *Convention) lock() (unlock func()) {
	c.mu.Lock()
	return func() {
		c.mu.Unlock()
		c.poke()
	}
}

func (c *Convention) poke() {
	select {
	case c.poked <- struct{}{}:
	default:
	}
}

// Begin says whether convention mode is on as the box starts.
func (c *Convention) Begin(ctx context.Context, on bool) {
	defer c.lock()()
	if on || c.referee.Store().Settings().Convention {
		c.turn(ctx, on)
	}
}

// Turn switches convention mode on or off. The GM's duels stay open meanwhile.
func (c *Convention) Turn(ctx context.Context, on bool) {
	defer c.lock()()
	if on != c.on {
		c.turn(ctx, on)
	}
}

func (c *Convention) turn(ctx context.Context, on bool) {
	if !on {
		c.sendVisitorsAway(ctx)
	}
	c.on, c.visit = on, visit{}
	_ = c.event.SetMode(ctx, on)
	if on {
		_ = c.event.Collect(ctx, c.referee.Now())
		c.resume(ctx)
	}
	c.announce(ctx)
}

// NewDay starts an empty leaderboard. The days before it are kept.
func (c *Convention) NewDay(ctx context.Context) {
	defer c.lock()()
	c.sendVisitorsAway(ctx)
	if _ = c.event.NewDay(ctx); c.on && !isMatch(c.onBox()) {
		c.startAttract(ctx)
	}
}

// announce tells every screen how the table stands.
func (c *Convention) announce(ctx context.Context) {
	var demo referee.Demo
	if v := &c.visit; c.on {
		board := c.event.Board()
		demo = referee.Demo{
			On: true, Attract: v.attract, Day: board.Day, Leaders: board.Leaders, Match: v.match, Question: v.question,
			Seconds: v.clock.shown(), Clocks: map[uint64]int{},
		}
		for id, clock := range c.clocks {
			if seconds := clock.shown(); seconds > 0 && id == c.onBox().Record.ID {
				demo.Seconds = seconds
			} else if seconds > 0 {
				demo.Clocks[id] = seconds
			}
		}
	}
	if now := c.referee.Now().Demo; !reflect.DeepEqual(now, demo) {
		_ = c.referee.SetDemo(ctx, demo)
	}
}

func (c *Convention) onBox() *referee.Duel { return c.referee.Now().OnBox }

// command gives a command to a duel, unless it has moved on since it was like this.
func (c *Convention) command(ctx context.Context, d *referee.Duel, command duel.Command) {
	_, _ = c.referee.Play(ctx, referee.Request{At: d.At(), By: referee.GM, Command: command})
}

// end closes a duel where it stands.
func (c *Convention) end(ctx context.Context, d *referee.Duel) {
	_, _ = c.referee.Play(ctx, referee.Request{At: referee.At{Duel: d.Record.ID}, By: referee.GM, Command: duel.Say(duel.End), Hurry: true})
}

// declineSpoils closes a duel that has been won, and reports whether this is one.
func (c *Convention) declineSpoils(ctx context.Context, d *referee.Duel) bool {
	winner := d.Record.Winner.Seat()
	if winner == engine.Nobody {
		return false
	}
	if side := d.View(engine.GM).Sides[winner]; isPerson(d, winner) && side.Prompt != nil && !side.Locked {
		c.command(ctx, d, duel.Command{Verb: duel.Lock, Seat: winner, Words: side.Prompt.Declining()})
	}
	return true
}

func isPerson(d *referee.Duel, seat engine.Seat) bool { return d.Place.Bots[seat] == engine.Person }

func isMatch(d *referee.Duel) bool { return d.Record.Visit != nil && d.Record.Visit.Ticket != "" }

// isVisitors reports whether a duel is between whoever walked up.
func isVisitors(d *referee.Duel) bool { return d.Record.Visit != nil && !isMatch(d) }

// isHeld reports whether nobody could choose in a duel just now.
func isHeld(d *referee.Duel) bool { return d.Busy || d.Pending || d.Paused || d.Covered }
