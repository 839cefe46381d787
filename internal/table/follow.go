package table

import (
	"errors"
	"fmt"
	"reflect"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
)

// follow catches up with the referee, and reports whether the box has anything new to show.
func (t *Table) follow() bool {
	before, was := t.now, t.duel
	t.now, t.changed = t.opts.Referee.Watch()
	t.duel = t.now.OnBox
	if t.duel == was && reflect.DeepEqual(before.Demo, t.now.Demo) && before.Restores == t.now.Restores {
		return false
	}
	d, another := t.duel, t.duel.Serial != was.Serial
	if another || d.Own != was.Own || d.Countdown > was.Countdown {
		t.overlays = nil
	}
	if another || d.Record.Steps != was.Record.Steps || d.Keyframes != was.Keyframes || d.Paused != was.Paused {
		t.wake()
	}
	t.followPlayers(was)
	t.followPerformance(was)
	if before.Restores != t.now.Restores {
		t.settings = t.opts.Referee.Store().Settings()
		t.tellOfLost()
	}
	t.followQuestion(before.Demo.Question)
	return true
}

// followPlayers drops the entries that a step has made pointless. A half-made
// one outlives a GM's command, as a lock does.
func (t *Table) followPlayers(was *referee.Duel) {
	d := t.duel
	if d.Serial == was.Serial && d.Record.Steps == was.Record.Steps {
		return
	}
	view := d.View(engine.Public)
	for _, seat := range engine.Seats {
		if d.Serial != was.Serial || d.Played != was.Played || view.Sides[seat].Prompt == nil && d.Own != was.Own || view.Winner != engine.Undecided {
			t.players[seat] = player{}
		}
		t.players[seat].cursor = display.Cursor{}
	}
}

func (t *Table) followPerformance(was *referee.Duel) {
	d := t.duel
	if d.Serial != was.Serial {
		t.menuNext = false
		return
	}
	t.screen.atOnce = t.screen.atOnce || d.Reveals != was.Reveals
	if sound := d.Keyframe.Sound; d.Keyframes != was.Keyframes && len(sound) > 0 && !t.now.Demo.Attract {
		t.beep(sound)
	}
	if d.Refusals != was.Refusals {
		t.beep(display.Refuse)
	}
}

// report tells the referee what it must know of the box: whether a menu covers
// the duel, whether a secret code has been dropped, and any fault.
func (t *Table) report() {
	r := t.opts.Referee
	// These fail only once the box has stopped.
	if covered := len(t.overlays) > 0 || t.menuNext; covered != t.duel.Covered {
		_ = r.Cover(t.ctx, covered)
	}
	for _, seat := range engine.Seats {
		if t.duel.View(engine.Public).Sides[seat].Entered > 0 && len(t.players[seat].presses) == 0 {
			_ = r.Entering(t.ctx, t.duel.At(), seat, 0)
		}
	}
	if warning := t.fault(); warning != t.now.Warning {
		_ = r.Warn(t.ctx, warning)
	}
}

// play gives a command to the duel on the box, as it is shown.
func (t *Table) play(by referee.Asker, command duel.Command) {
	_, err := t.opts.Referee.Play(t.ctx, referee.Request{At: t.duel.At(), By: by, Command: command, FromBox: true})
	t.follow()
	// A press that comes just too late or too early is dropped, as one during a reveal is.
	if by == referee.GM || !errors.Is(err, referee.ErrStale) && !errors.Is(err, referee.ErrWait) {
		t.refuse(err)
	}
}

// refuse says on the screen why something could not be done, if err is set.
func (t *Table) refuse(err error) {
	if err != nil {
		t.beep(display.Refuse)
		t.tell("Not done", err.Error())
	}
}

func (t *Table) tellOfLost() {
	for _, lost := range t.now.Lost {
		t.tell("Cannot resume", fmt.Sprintf("Duel %d cannot go on. It is kept, and the GM's page says why.", lost.ID))
	}
}
