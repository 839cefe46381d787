package terminal

import (
	"context"
	"slices"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// Game is a duel that a terminal plays. Each method returns once the box has made its own moves.
type Game interface {
	Look(ctx context.Context) (Shown, error)
	// Say obeys one line. One that is not legal is no error: Shown says why it was refused.
	Say(ctx context.Context, line string) (Shown, error)
}

// Shown is how a duel stands after so many steps.
type Shown struct {
	// ID is 0 for a duel that is not stored.
	ID uint64
	// View is the public's. Its events are those of all the steps that the last legal line led to.
	View    engine.View
	Steps   int
	Refused error
}

// Unstored plays a duel that is kept nowhere, and so needs no referee.
func Unstored(d *duel.Duel) Game { return &unstored{Duel: d} }

type unstored struct {
	*duel.Duel
	// shown is how many steps have been shown. If the last line led to several,
	// earlier holds the events of all but the last of them.
	earlier []engine.Event
	shown   int
}

func (u *unstored) Look(ctx context.Context) (Shown, error) {
	err := u.PlayBots(ctx)
	if u.shown < u.Record.Steps {
		u.earlier = nil
	}
	for ; u.shown < u.Record.Steps-1; u.shown++ {
		step, _ := u.Step(u.shown) // every step is in memory
		u.earlier = append(u.earlier, u.Record.Entry(u.shown, step, engine.Public).Events...)
	}
	view := u.View(engine.Public)
	u.shown, view.Events = u.Record.Steps, slices.Concat(u.earlier, view.Events)
	return Shown{View: view, Steps: u.shown}, err
}

func (u *unstored) Say(ctx context.Context, line string) (Shown, error) {
	refused := u.Apply(line)
	shown, err := u.Look(ctx)
	shown.Refused = refused
	return shown, err
}
