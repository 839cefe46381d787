// Package tabletest runs a whole box on the virtual board, for tests that read
// like play. It works in real time and inside a testing/synctest bubble.
package tabletest

import (
	"bytes"
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/hw/virtual"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/store"
	"duelbox/internal/table"
)

// Box is a running box.
type Box struct {
	*table.Table
	Virtual *virtual.Board
	Store   *store.Store
	// Dir is the data folder.
	Dir string

	tb   testing.TB
	stop func()
	log  logBuffer
}

// Option changes a box before it is switched on.
type Option func(*Box, *table.Options)

// Duel starts the box with a duel file.
func Duel(text string) Option {
	return func(b *Box, o *table.Options) { o.Duel = new(Setup(b.tb, text)) }
}

// Seed sets the first duel's seed, which is otherwise 1.
func Seed(seed uint64) Option { return func(_ *Box, o *table.Options) { o.Seed = &seed } }

// Setup reads a duel file.
func Setup(tb testing.TB, text string) engine.Setup {
	tb.Helper()
	file, err := duelfile.Parse("duel.toml", text)
	if err != nil {
		tb.Fatal(err)
	}
	return file.Setup
}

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
	if b.Store, err = store.Open(b.Dir); err != nil {
		b.tb.Fatal(err)
	}
	opts := table.Options{
		Hardware: hw.DefaultConfig(), Layout: display.SideBySide, Store: b.Store, Seed: new(uint64(1)),
		Log: slog.New(slog.NewTextHandler(&b.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}
	b.Virtual = virtual.New(opts.Hardware)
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
	if b.Table, err = table.New(opts); err != nil {
		b.tb.Fatal(err)
	}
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
	for moment := b.Now(); moment.Busy; moment = b.Now() {
		<-moment.Changed
	}
	time.Sleep(50 * time.Millisecond)
}

// View returns the GM's view now.
func (b *Box) View() engine.View { return b.Now().View(engine.GM) }

// Tell gives the box lines of `duelbox play`, as the GM's page would, and waits for each to be shown.
func (b *Box) Tell(lines ...string) {
	b.tb.Helper()
	for _, line := range lines {
		if err := b.Say(context.Background(), b.Now().Name, line); err != nil {
			b.tb.Fatalf("%s: %v", line, err)
		}
		b.Rest()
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
