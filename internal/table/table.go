// Package table is the box's own buttons, menus and screen. It is a client of
// the referee: presses become commands, and snapshots become pictures, lights
// and sounds.
package table

import (
	"context"
	"log/slog"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/internal/live"
	"duelbox/internal/referee"
	"duelbox/internal/store"
)

// Options is what a table is made from.
type Options struct {
	Board      *hw.Board
	Hardware   hw.Config
	Layout     display.Layout
	Referee    *referee.Referee
	Convention Convention
	Log        *slog.Logger

	// Notices are shown on the screen before anything else.
	Notices []display.Message
	// Warning stays on the screen, as long as nothing more urgent does.
	Warning string
	// WiFi, if set, is the box's own hotspot.
	WiFi display.WiFi
	// Network is nil if the pages are not being served.
	Network Network
	// PowerOff, if set, shuts the computer down.
	PowerOff func() error
	// AfterSelfTest, if set, starts the box in its self-test, and is called when that has left the screen.
	AfterSelfTest func()
}

// Convention is what the buttons can ask of convention mode.
type Convention interface {
	Turn(ctx context.Context, on bool)
	NewDay(ctx context.Context)
	// Press tells of a press on a seat's buttons, and reports whether it counts as play.
	Press(ctx context.Context, seat engine.Seat) bool
	Initials(ctx context.Context, seat engine.Seat, letters string)
	Stay(ctx context.Context, seat engine.Seat, stay bool)
}

// Table is the box. Its exported methods may be called from any goroutine, and
// everything else belongs to the one that calls Run.
type Table struct {
	opts Options
	// ctx is Run's, once that has been called.
	ctx      context.Context
	settings store.Settings
	alarms   alarms
	// jobs carries work from other goroutines to the loop.
	jobs   chan func()
	legend live.Value[display.Legend]

	// now is the snapshot that is shown, and duel its duel on the box.
	now     *referee.Snapshot
	duel    *referee.Duel
	changed <-chan struct{}

	players [2]player
	down    [hw.Buttons]bool
	// stuck is what to call each button that is stuck.
	stuck [hw.Buttons]string
	// padUse is what the board was last told about pads.
	padUse hw.PadUse
	// overlays are the GM's menus, with the one in use last.
	overlays []overlay
	// menuNext is set when the GM has asked for the menu during a performance.
	menuNext bool
	screen   screen
}

// New makes a table, and shows the duel that is on the box.
func New(opts Options) *Table {
	t := &Table{opts: opts, ctx: context.Background(), settings: opts.Referee.Store().Settings(), jobs: make(chan func())}
	t.now, t.changed = opts.Referee.Watch()
	t.duel = t.now.OnBox
	t.alarms.start()
	t.legend.Set(display.Legend{}, 0)
	if t.settings.Controller != "" {
		opts.Board.SetController(t.controller())
	}
	t.followQuestion(referee.Question{})
	t.tellOfLost()
	for _, notice := range opts.Notices {
		t.push(&message{Message: notice})
	}
	if opts.AfterSelfTest != nil {
		t.startSelfTest()
	}
	t.wake()
	t.render()
	return t
}

// Run runs the table until ctx ends.
func (t *Table) Run(ctx context.Context) {
	for t.ctx = ctx; ctx.Err() == nil; {
		t.report()
		t.await()
		t.follow()
		t.render()
	}
}

// await waits for the next press, snapshot, job or alarm, and deals with it.
func (t *Table) await() {
	for {
		select {
		case <-t.ctx.Done():
		case input := <-t.opts.Board.Inputs():
			t.follow()
			t.input(input)
		case press := <-t.opts.Board.PadPresses():
			t.follow()
			t.padPress(press)
		case <-t.opts.Board.ScreensChanged():
			if t.opts.Board.HasTV() {
				t.wake()
			}
		case <-t.changed:
			// Another duel's step is not worth a redraw.
			if before := t.now; !t.follow() && before.Saving == t.now.Saving && len(t.overlays) == 0 {
				continue
			}
		case job := <-t.jobs:
			if job == nil {
				continue
			}
			job()
		case <-t.alarms.next():
			t.follow()
			t.alarms.ring()
		}
		return
	}
}

// Ping returns once the loop has shown that it is alive.
func (t *Table) Ping(ctx context.Context) error { return t.post(ctx, nil) }

func (t *Table) post(ctx context.Context, job func()) error {
	select {
	case t.jobs <- job:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// aside does slow work beside the loop, while the screen says so, and then goes on with its result.
func (t *Table) aside(title string, work func() error, then func(error)) {
	working := &busy{display.Message{Title: title, Text: "Working..."}}
	t.push(working)
	go func() {
		err := work()
		_ = t.post(t.ctx, func() {
			t.follow()
			t.overlays = nil
			then(err)
		})
	}()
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
			t.startSelfTest()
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
	case len(t.overlays) > 0:
		t.beep(display.Click)
		t.top().press(t, button)
	case seat == engine.Nobody:
		t.gmPress(button)
	case t.now.Demo.Attract:
		t.beep(display.Click)
		t.opts.Convention.Press(t.ctx, seat)
	case !t.now.Demo.On || t.opts.Convention.Press(t.ctx, seat):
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
	_ = t.opts.Referee.ChangeSettings(t.ctx, change) // it fails only once the box has stopped
	t.settings = t.opts.Referee.Store().Settings()
}
