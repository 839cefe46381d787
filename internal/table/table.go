// Package table is the one loop that owns the box's state.
package table

import (
	"context"
	"errors"

	"duelbox/engine"
)

// ErrStale refuses a request made at a moment that has passed.
var ErrStale = errors.New("the duel has moved on; look again")

// Table is the box. Its methods may be called from any goroutine.
type Table struct{}

// Now returns the current moment, without waiting for the loop.
func (t *Table) Now() *Moment { return nil }

// Start ends the open duel and starts another. A fault in a key is a *keys.Error.
func (t *Table) Start(ctx context.Context, at string, asked engine.Setup) error { return nil }

// Say obeys one line of `duelbox play`: gm COMMAND, roll N, left MOVE or right MOVE.
func (t *Table) Say(ctx context.Context, at, line string) error { return nil }

// Switch is something that the GM turns on or off.
type Switch string

// The switches.
const (
	Pause      Switch = "pause"
	Auto       Switch = "auto"
	Convention Switch = "convention"
)

// Turn sets a switch.
func (t *Table) Turn(ctx context.Context, which Switch, on bool) error { return nil }

// Token returns the GM's token: ten capital letters and digits, with no I, L, O or U.
func (t *Table) Token() string { return "" }

// RenewToken replaces the token.
func (t *Table) RenewToken(ctx context.Context) error { return nil }
