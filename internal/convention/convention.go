// Package convention runs a demo table by itself: it teaches the game, seats
// whoever walks up, keeps time and keeps a leaderboard. It is a client of the referee.
package convention

import (
	"context"
	"reflect"
	"sync"
	"time"

	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// Convention is convention mode. Its exported methods may be called from any goroutine.
type Convention struct {
	referee *referee.Referee
	// poked wakes Run after another goroutine has changed something.
	poked chan struct{}

	mu      sync.Mutex
	on      bool
	day     int
	leaders []duel.Leader
	visit   visit
	// restores is how many restored backups it has seen.
	restores int
}

// New returns convention mode, switched off.
func New(r *referee.Referee) *Convention {
	return &Convention{referee: r, poked: make(chan struct{}, 1)}
}

// Run keeps the demo table going, while it is on, until ctx ends.
func (c *Convention) Run(ctx context.Context) {
	clock := time.NewTimer(0)
	for ctx.Err() == nil {
		now, changed := c.referee.Watch()
		c.mu.Lock()
		if now.Restores != c.restores {
			c.restores, c.on = now.Restores, false
			c.turn(ctx, c.referee.Store().Settings().Convention)
		}
		c.proceed(ctx)
		if clock.Stop(); !c.visit.nextSecond.IsZero() {
			clock.Reset(time.Until(c.visit.nextSecond))
		}
		c.mu.Unlock()
		select {
		case <-ctx.Done():
		case <-changed:
		case <-c.poked:
		case <-clock.C:
		}
	}
}

// lock takes the convention for another goroutine than Run's.
func (c *Convention) lock() (unlock func()) {
	c.mu.Lock()
	return func() {
		c.mu.Unlock()
		select {
		case c.poked <- struct{}{}:
		default:
		}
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
		c.endDuel(ctx)
	}
	c.on, c.visit = on, visit{}
	c.remember(func(s *store.Settings) {
		if s.Convention = on; on {
			s.Day = max(s.Day, 1)
		}
	})
	if !on {
		c.announce(ctx)
		return
	}
	// A visitors' duel that a restart interrupted goes on.
	for _, open := range c.referee.Now().Open() {
		if open.Record.Visit != nil {
			c.visit.present = [2]bool{true, true}
			c.announce(ctx)
			_, _ = c.referee.Offer(ctx, referee.Offer{Resume: open.Record.ID}) // it is loaded
			return
		}
	}
	c.startAttract(ctx)
}

// NewDay clears the leaderboard. The day's figures are kept.
func (c *Convention) NewDay(ctx context.Context) {
	defer c.lock()()
	c.endDuel(ctx)
	c.remember(func(s *store.Settings) { s.Day, s.Leaders = s.Day+1, nil })
	c.startAttract(ctx)
}

func (c *Convention) remember(change func(*store.Settings)) {
	st := c.referee.Store()
	_ = st.UpdateSettings(change) // the screen says when the box is not saving
	settings := st.Settings()
	c.day, c.leaders = settings.Day, settings.Leaders
}

// announce tells every screen how the demo table stands.
func (c *Convention) announce(ctx context.Context) {
	var demo referee.Demo
	if c.on {
		demo = referee.Demo{On: true, Attract: c.visit.attract, Day: c.day, Leaders: c.leaders, Initials: c.visit.initials}
		if c.visit.seconds <= clockShown {
			demo.Seconds = c.visit.seconds
		}
	}
	if now := c.referee.Now().Demo; !reflect.DeepEqual(now, demo) {
		_ = c.referee.SetDemo(ctx, demo) // it fails only once the box has stopped
	}
}

func (c *Convention) onBox() *referee.Duel { return c.referee.Now().OnBox }

// command gives a command to the duel on the box. A visitor's press may have come first, and then it is dropped.
func (c *Convention) command(ctx context.Context, command duel.Command) {
	_, _ = c.referee.Play(ctx, referee.Request{At: c.onBox().At(), By: referee.GM, Command: command})
}

// endDuel closes the visitors' duel, if one is open.
func (c *Convention) endDuel(ctx context.Context) {
	for _, open := range c.referee.Now().Open() {
		if open.Record.Visit != nil {
			_, _ = c.referee.Play(ctx, referee.Request{At: referee.At{Duel: open.Record.ID}, By: referee.GM, Command: duel.Say(duel.End), Hurry: true})
		}
	}
}

func isPerson(d *referee.Duel, seat engine.Seat) bool { return d.Place.Bots[seat] == engine.Person }
