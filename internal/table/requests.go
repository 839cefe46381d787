package table

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"duelbox/engine"
)

// ErrStale refuses a request made at a moment that has passed.
var ErrStale = errors.New("the duel has moved on; look again")

var (
	errStopped    = errors.New("the box has stopped")
	errConvention = errors.New("the box is in convention mode; switch that off first")
)

// Now returns the current moment, without waiting for the loop.
func (t *Table) Now() *Moment { return t.now.Load() }

// Ping returns once the loop has shown that it is alive.
func (t *Table) Ping(ctx context.Context) error { return t.send(ctx, t.pings, nil) }

func (t *Table) post(ctx context.Context, job func()) error { return t.send(ctx, t.jobs, job) }

func (t *Table) send(ctx context.Context, to chan<- func(), job func()) error {
	select {
	case to <- job:
		return nil
	case <-t.stopped:
		return errStopped
	case <-ctx.Done():
		return ctx.Err()
	}
}

// request does something on the loop, and returns once its result is published.
func (t *Table) request(ctx context.Context, do func() error) error {
	result := make(chan error, 1)
	err := t.post(ctx, func() {
		t.wake()
		err := do()
		t.render()
		result <- err
	})
	if err != nil {
		return err
	}
	return <-result
}

// requestAt is a request that holds only at the named moment. In a countdown
// the duel has already moved on, though nobody has seen where.
func (t *Table) requestAt(ctx context.Context, at string, do func() error) error {
	return t.request(ctx, func() error {
		if at != t.momentName() || t.show.countingDown() {
			return ErrStale
		}
		return do()
	})
}

// Start ends the open duel and starts another. A fault in a key is a *keys.Error.
func (t *Table) Start(ctx context.Context, at string, asked engine.Setup) error {
	return t.requestDuel(ctx, at, func() error { return t.start(asked) })
}

// Rematch is Start with the same duel again.
func (t *Table) Rematch(ctx context.Context, at string) error {
	return t.requestDuel(ctx, at, t.rematch)
}

func (t *Table) requestDuel(ctx context.Context, at string, start func() error) error {
	return t.requestAt(ctx, at, func() error {
		if t.settings.Convention {
			return errConvention
		}
		return start()
	})
}

// Say obeys one line of `duelbox play`: gm COMMAND, roll N, left MOVE or right MOVE.
func (t *Table) Say(ctx context.Context, at, line string) error {
	return t.requestAt(ctx, at, func() error {
		if t.settings.Convention && (t.visit.attract || strings.Contains(strings.ToLower(line), "undo")) {
			return errConvention
		}
		return t.say(line)
	})
}

// Switch is something that the GM turns on or off.
type Switch string

// The switches.
const (
	Pause      Switch = "pause"
	Auto       Switch = "auto"
	Convention Switch = "convention"
)

// Turn sets a switch.
func (t *Table) Turn(ctx context.Context, which Switch, on bool) error {
	return t.request(ctx, func() error {
		switch which {
		case Pause:
			t.paused = on
		case Auto:
			t.auto = on
		case Convention:
			t.setConvention(on)
		default:
			return fmt.Errorf("there is no switch %.20q; accepted: %s, %s, %s", which, Pause, Auto, Convention)
		}
		return nil
	})
}

// RenewToken replaces the token.
func (t *Table) RenewToken(ctx context.Context) error {
	return t.request(ctx, func() error {
		t.renewToken()
		t.screens = nil
		return nil
	})
}
