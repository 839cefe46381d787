// Package table is the one loop that owns the box's state. Presses and the
// GM's requests go in; pictures, lights, sounds and moments come out. Every
// step is on disk before it is shown.
package table

import (
	"context"
	"log/slog"
	"sync/atomic"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// Options is what a table is made from.
type Options struct {
	Board    *hw.Board
	Hardware hw.Config
	Layout   display.Layout
	Store    *store.Store
	Log      *slog.Logger

	// Duel, if set, is started, unless it is the duel that is already open.
	Duel *engine.Setup
	// Once makes Duel start only the first time that it is given, as for a file
	// that stays on the boot partition.
	Once bool
	// Seed, if set, seeds the first duel, and each later one gets the next number.
	Seed *uint64
	// Convention switches convention mode on.
	Convention bool
	// Notices are shown on the screen before anything else.
	Notices []display.Message
	// Warning stays on the screen, as long as nothing more urgent does.
	Warning string
	// Address returns the host and port of the GM's page, or "" if a phone cannot reach it.
	Address func() string
	// PowerOff, if set, shuts the computer down.
	PowerOff func() error
}

// Table is the box. Its exported methods may be called from any goroutine, and
// everything else belongs to the one that calls Run.
type Table struct {
	opts     Options
	settings store.Settings
	alarms   alarms
	// jobs carries work from other goroutines to the loop, until stopped is closed.
	jobs    chan func()
	stopped chan struct{}
	pings   chan func()
	now     atomic.Pointer[Moment]
	token   atomic.Pointer[token]
	changed chan struct{}
	// pressed is set while the loop answers a button.
	pressed bool

	duel *duel.Duel
	// serial counts the duels since the start, and seeded those given a seed.
	serial, seeded uint64
	// saved is how many of the duel's steps are stored.
	saved int
	// thinking ends the bots' thoughts about the present step.
	thinking     context.CancelFunc
	paused, auto bool

	players [2]player
	down    [hw.Buttons]bool
	// stuck is what to call each button that is stuck.
	stuck [hw.Buttons]string
	// screens are the GM's menus, with the one in use last.
	screens []overlay
	show    performance
	screen  screen
	visit   visit
}

// New sets a table: it resumes the saved duel, starts the one in the options,
// or else offers the default. A fault in that duel's keys is a *keys.Error.
func New(opts Options) (*Table, error) {
	t := &Table{opts: opts, settings: opts.Store.Settings(), jobs: make(chan func()), pings: make(chan func()), stopped: make(chan struct{})}
	t.alarms.start()
	if t.settings.Token == "" {
		t.renewToken()
	} else {
		t.useToken()
	}
	if controller := t.settings.Controller; controller != "" {
		opts.Board.SetController(hw.Controller(controller))
	}
	if err := t.open(); err != nil {
		return nil, err
	}
	for _, notice := range opts.Notices {
		t.push(&message{Message: notice})
	}
	t.wake()
	t.render()
	return t, nil
}

// Run runs the table until ctx ends.
func (t *Table) Run(ctx context.Context) {
	defer close(t.stopped)
	defer t.stopThinking()
	for ctx.Err() == nil {
		t.proceed()
		t.render()
		t.await(ctx)
	}
}

// await deals with the next thing that happens. A ping is not worth a redraw.
func (t *Table) await(ctx context.Context) {
	t.pressed = false
	for {
		select {
		case <-t.pings:
			continue
		case <-ctx.Done():
		case input := <-t.opts.Board.Inputs():
			t.pressed = true
			t.input(input)
		case job := <-t.jobs:
			job()
		case <-t.alarms.next():
			t.alarms.ring()
		case <-t.opts.Store.Restored():
			t.reload()
		}
		return
	}
}

// input is one thing that a button did.
func (t *Table) input(input hw.Input) {
	button := input.Button
	seat, key := seatOf(button)
	t.down[button] = input.Kind != hw.Up
	switch input.Kind {
	case hw.Down:
		if t.wake() {
			t.press(button)
		}
	case hw.Up:
		t.stuck[button] = ""
		t.alarms.release(button)
		if seat != engine.Nobody {
			t.playerRelease(seat, key)
		}
	case hw.Stuck:
		// A button that a player is leaning on may be a secret choice.
		if t.stuck[button] == "" && seat != engine.Nobody {
			t.reportStuck(button, seat.String()+" button")
		} else if t.stuck[button] == "" {
			t.reportStuck(button, button.String())
		}
	case hw.DownAtStart:
		if button == hw.OK {
			t.push(newSelfTest(t))
		} else {
			t.reportStuck(button, button.String())
		}
	}
}

func (t *Table) reportStuck(button hw.Button, name string) {
	t.stuck[button] = name
	t.opts.Log.Warn("a button is stuck down", "button", name)
}

func (t *Table) press(button hw.Button) {
	seat, key := seatOf(button)
	switch {
	case len(t.screens) > 0:
		t.beep(display.Click)
		t.top().press(t, button)
	case seat == engine.Nobody:
		t.gmPress(button)
	case t.settings.Convention:
		t.visitorPress(seat, key)
	default:
		t.playerPress(seat, key)
	}
}

// seatOf returns whose button it is and which, from 0. The GM's are Nobody's.
func seatOf(button hw.Button) (engine.Seat, int) {
	return engine.Seat(button / engine.Buttons), int(button % engine.Buttons)
}

func buttonOf(seat engine.Seat, key int) hw.Button { return hw.Button(int(seat)*engine.Buttons + key) }

// remember changes the settings.
func (t *Table) remember(change func(*store.Settings)) {
	if err := t.opts.Store.UpdateSettings(change); err != nil {
		t.opts.Log.Error("cannot save the settings", "err", err)
	}
	t.settings = t.opts.Store.Settings()
}
