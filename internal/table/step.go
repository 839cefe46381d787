package table

import (
	"context"
	"time"

	"duelbox/display"
	"duelbox/engine"
)

// autoDelay is how long auto-run waits at a pause: the GM's moment to step in.
const autoDelay = 1200 * time.Millisecond

func (t *Table) say(line string) error { return t.act(func() error { return t.duel.Apply(line) }) }

// act does something to the duel. If that makes a step, it is saved and then
// performed; secret choices are counted down to while they are being saved.
func (t *Table) act(do func() error) error {
	defer t.opts.Store.LockRoster()()
	before, steps := t.moment(), len(t.duel.Steps)
	if err := do(); err != nil || len(t.duel.Steps) == steps {
		return err
	}
	step := t.duel.Last()
	t.stopThinking()
	t.endShow()
	t.screens = nil
	for _, seat := range engine.Seats {
		// A half-made entry outlives a GM's command, as a lock does.
		if !step.Command || !t.duel.Wait().Choice[seat] || step.Winner != engine.Undecided {
			t.players[seat] = player{}
		}
		t.players[seat].cursor = display.Cursor{}
	}
	if step.Undo {
		// Left running, the box would at once do it all again.
		t.auto, t.paused = false, t.paused || t.playsItself()
	}
	if t.settings.Convention {
		t.visitStep()
	}
	t.perform(before, step.Moves != [2]string{} && before.asksInSecret())
	return nil
}

// perform saves the latest step and shows it.
func (t *Table) perform(before *Moment, secret bool) {
	if secret {
		t.countDown(before)
		t.render()
	}
	if !t.visit.attract {
		t.save()
	}
	t.play(display.Perform(before.View(engine.Public), t.duel.View(engine.Public))...)
}

// proceed does whatever needs nobody: the box's own moves, a reveal that is
// due, and auto-run.
func (t *Table) proceed() {
	if t.visit.attract {
		t.attract()
		return
	}
	t.think()
	if t.show.running() || t.paused || len(t.screens) > 0 {
		t.alarms.clear(autoAlarm)
		return
	}
	if t.settings.Convention && t.runConvention() {
		t.proceed()
		return
	}
	switch {
	case t.duel.Ready():
		t.reveal()
	case !t.duel.Paused() || !t.auto && !t.playsItself():
		t.alarms.clear(autoAlarm)
	case !t.alarms.isSet(autoAlarm):
		t.alarms.set(autoAlarm, autoDelay, t.next)
	}
}

func (t *Table) playsItself() bool {
	bots := t.duel.Last().Place.Bots
	return bots[engine.Left] != engine.Person && bots[engine.Right] != engine.Person
}

func (t *Table) reveal() {
	t.render() // the second lock's light does not wait for the rules
	steps := len(t.duel.Steps)
	err := t.act(t.duel.Reveal)
	switch {
	case err != nil:
		t.duel.Unlock(engine.Left)
		t.duel.Unlock(engine.Right)
		t.refuse(err)
	case len(t.duel.Steps) == steps:
		t.beep(display.Refuse)
	default:
		t.wake()
		t.proceed()
	}
}

func (t *Table) next() {
	t.wake()
	t.refuse(t.act(t.duel.Next))
}

// refuse says on the screen why something could not be done, if err is set.
func (t *Table) refuse(err error) {
	if err != nil {
		t.beep(display.Refuse)
		t.tell("Not done", err.Error())
	}
}

// think sets the box's seats thinking, off the loop so that no press waits.
func (t *Table) think() {
	if t.thinking != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	t.thinking = cancel
	for _, seat := range engine.Seats {
		if thought := t.duel.Thought(seat); thought != nil {
			go func() {
				words := thought(ctx)
				_ = t.post(ctx, func() {
					if ctx.Err() == nil {
						t.lock(seat, words)
					}
				})
			}()
		}
	}
}

func (t *Table) stopThinking() {
	if t.thinking != nil {
		t.thinking()
		t.thinking = nil
	}
}

// lock takes the entry of a seat that is being asked for one.
func (t *Table) lock(seat engine.Seat, words string) { t.refuse(t.duel.Lock(seat, words)) }
