// Package tabletest runs a whole box on the virtual board, for tests that read
// like play. It works in real time and inside a testing/synctest bubble.
package tabletest

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"sync"
	"testing"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/hw/virtual/virtualtest"
	"duelbox/internal/convention"
	"duelbox/internal/event"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/table"
)

// Box is a running box.
type Box struct {
	*table.Table
	GM         refereetest.GM
	Referee    *referee.Referee
	Convention *convention.Convention
	Event      *event.Event
	Virtual    *virtualtest.Board
	Store      *store.Store
	// Dir is the data folder.
	Dir string

	tb   testing.TB
	stop func()
	log  logBuffer
}

// Option changes a box before it is switched on.
type Option func(*Box, *Options)

// Options is how a box is switched on.
type Options struct {
	table.Options
	// Duel, if set, is started, unless it is open already.
	Duel *engine.Setup
	Seed uint64
	// Demo switches convention mode on.
	Demo bool
	// Transport, if set, carries the box's reports to a host.
	Transport http.RoundTripper
}

// Duel starts the box with a duel file.
func Duel(text string) Option {
	return func(b *Box, o *Options) { o.Duel = new(refereetest.Setup(b.tb, text)) }
}

// Seed sets the first duel's seed, which is otherwise 1.
func Seed(seed uint64) Option { return func(_ *Box, o *Options) { o.Seed = seed } }

// Start switches on a box with an empty data folder. It is switched off when the test ends.
func Start(tb testing.TB, options ...Option) *Box {
	tb.Helper()
	return StartIn(tb, tb.TempDir(), options...)
}

// StartIn is Start with a data folder that may have been used.
func StartIn(tb testing.TB, dir string, options ...Option) *Box {
	tb.Helper()
	b := &Box{tb: tb, Dir: dir, stop: func() {}}
	tb.Cleanup(func() { b.stop() })
	b.Restart(options...)
	return b
}

// Restart pulls the plug, and switches on again with these options.
func (b *Box) Restart(options ...Option) {
	b.tb.Helper()
	b.stop()
	var err error
	if b.Store, err = store.Open(b.Dir, nil); err != nil {
		b.tb.Fatal(err)
	}
	opts := Options{Seed: 1, Options: table.Options{
		Hardware: hw.DefaultConfig(), Layout: display.SideBySide,
		Log: slog.New(slog.NewTextHandler(&b.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}}
	b.Virtual = virtualtest.New(opts.Hardware)
	for _, option := range options {
		option(b, &opts)
	}
	opts.Board = hw.NewBoard(b.Virtual.Ports(), opts.Hardware, opts.Log)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	b.stop = sync.OnceFunc(func() {
		cancel()
		running.Wait()
		_ = opts.Board.Close()
		_ = b.Store.Close()
	})
	b.Referee = referee.New(referee.Options{Store: b.Store, Log: opts.Log, Seed: &opts.Seed})
	b.GM = refereetest.GM{Referee: b.Referee, TB: b.tb}
	b.Event = event.New(b.Referee)
	b.Convention = convention.New(b.Referee, b.Event)
	if opts.Transport != nil {
		b.Convention.Transport = opts.Transport
	}
	opts.Referee, opts.Convention = b.Referee, b.Convention
	running.Go(func() { b.Referee.Run(ctx) })
	if opts.Duel != nil {
		if _, err := b.Referee.Open(ctx, referee.Opening{Setup: *opts.Duel, Reuse: true}); err != nil {
			b.tb.Fatal(err)
		}
	}
	b.Convention.Begin(ctx, opts.Duel == nil && (opts.Demo || b.Store.Settings().Convention))
	b.Table = table.New(opts.Options)
	running.Go(func() { b.Convention.Run(ctx) })
	running.Go(func() { b.Run(ctx) })
	time.Sleep(100 * time.Millisecond)
}

// Stop pulls the plug.
func (b *Box) Stop() { b.stop() }

// Press presses each button in turn.
func (b *Box) Press(buttons ...hw.Button) {
	for _, button := range buttons {
		b.Virtual.Press(button)
	}
}

// Hold holds a button down for a while.
func (b *Box) Hold(button hw.Button, duration time.Duration) {
	b.Virtual.Set(button, true)
	time.Sleep(duration)
	b.Virtual.Set(button, false)
	time.Sleep(50 * time.Millisecond)
}

// Button returns one of a seat's buttons, from 1 to 6.
func Button(seat engine.Seat, number int) hw.Button {
	return hw.Button(int(seat)*engine.Buttons + number - 1)
}

// Rest waits until the screen has finished what it is performing.
func (b *Box) Rest() {
	for now, changed := b.Referee.Watch(); now.OnBox.Busy || now.OnBox.Pending; now, changed = b.Referee.Watch() {
		<-changed
	}
	time.Sleep(50 * time.Millisecond)
}

// Now returns the duel that is on the box.
func (b *Box) Now() *referee.Duel { return b.Referee.Now().OnBox }

// View returns the GM's view of it.
func (b *Box) View() engine.View { return b.Now().View(engine.GM) }

// Say gives a duel a line of `duelbox play`, as the GM's page would.
func (b *Box) Say(at referee.At, line string) error {
	command, err := duel.Parse(line)
	if err == nil {
		_, err = b.Referee.Play(context.Background(), referee.Request{At: at, By: referee.GM, Command: command})
	}
	return err
}

// Tell says lines to the duel on the box, and waits for each to be shown.
func (b *Box) Tell(lines ...string) {
	b.tb.Helper()
	for _, line := range lines {
		if err := b.Say(b.Now().At(), line); err != nil {
			b.tb.Fatalf("%s: %v", line, err)
		}
		b.Rest()
	}
}

// Open starts a duel file on the box, as the GM's page would, and returns its ID.
func (b *Box) Open(text string) uint64 {
	b.tb.Helper()
	defer b.Rest()
	return b.GM.Start(text)
}

// Last returns the latest step that the duel on the box has shown.
func (b *Box) Last() duel.Step {
	b.tb.Helper()
	step, err := b.Now().Step(b.Now().Record.Steps - 1)
	if err != nil {
		b.tb.Fatal(err)
	}
	return step
}

// Await waits until the box shows something else than this.
func (b *Box) Await(shown *referee.Duel) {
	for now, changed := b.Referee.Watch(); now.OnBox == shown; now, changed = b.Referee.Watch() {
		<-changed
	}
}

// Log returns all that the box has logged.
func (b *Box) Log() string {
	b.log.Lock()
	defer b.log.Unlock()
	return b.log.text.String()
}

type logBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}
