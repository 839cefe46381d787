package referee

import (
	"context"
	"slices"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// autoDelay is how long auto-run waits at a pause: the GM's moment to step in.
const autoDelay = 1200 * time.Millisecond

// running is a loaded duel, with how far it has been shown.
type running struct {
	*duel.Duel
	serial uint64
	// lesson is set for a duel that only teaches, and is never stored.
	lesson bool
	// loaded is when the duel was loaded, and needed when it was last open or changed.
	loaded, needed time.Time
	// rematched is set once a rematch has followed it, so that a second tap starts no other.
	rematched bool
	// own and played are those of Progress, for all the steps so far.
	own, played int

	// stepsShown counts the steps that viewers can see, and progress is the duel
	// after the last of them. Later steps wait until the batch numbered awaitedBatch
	// is saved, and until each of causes, the duels that brought them about, has
	// shown its own step.
	stepsShown   int
	progress     Progress
	awaitedBatch uint64
	causes       []*running
	// Several steps may be shown as one. lastEvents has the events of the last of them, and earlier those of the others.
	earlier, lastEvents []engine.Event
	// shown is the duel's snapshot, which is out of date if changed is set.
	shown   *Duel
	changed bool

	// keyframes is what is still to be performed. The first countdown of them are a countdown.
	keyframes []display.Keyframe
	countdown int
	// due is when the present keyframe ends, or else when auto-run rolls.
	due                               time.Time
	keyframesBegun, reveals, refusals int
	entered                           [2]int
	paused, auto                      bool
	// hurry is set until the duel needs a person again, for an asker who waits for no animation.
	hurry bool
	// stopThinking cancels the bots' work on the present step, and thoughts counts the moves still to come from it.
	stopThinking context.CancelFunc
	thoughts     int
}

// isOpen reports whether the duel has been stored, and is not over.
func (d *running) isOpen() bool { return d.Record.ID != 0 && !d.Record.Over }

// hasUnshownLoss reports whether the duel has still to show what its own latest step did to the tracks.
func (d *running) hasUnshownLoss() bool {
	return d.own > d.stepsShown || len(d.keyframes) > 0 && d.keyframes[0].Untold.Tracks
}

// held reports whether a duel waits for the GM's Next round.
func (r *Referee) held(d *running) bool {
	return r.general.HoldRounds && d.Record.Visit == nil && !d.lesson && d.RoundIsOver()
}

// proceed does whatever needs nobody in each duel, and returns when more is due.
func (r *Referee) proceed() (due time.Time) {
	// One duel's progress can free or change another.
	for again := true; again; {
		again = false
		for _, d := range r.duels {
			again = r.advance(d) || again
		}
	}
	for _, d := range r.duels {
		if !d.due.IsZero() && (due.IsZero() || d.due.Before(due)) {
			due = d.due
		}
	}
	r.unloadClosed()
	return due
}

// advance takes a duel one move further, and reports whether it did.
func (r *Referee) advance(d *running) bool {
	active := d.hurry || !r.opts.Brief
	if active {
		r.think(d)
	}
	isDue := !d.due.IsZero() && !time.Now().Before(d.due)
	switch {
	case isDue && len(d.keyframes) > 0 && (d.countdown != 1 || r.saved >= d.awaitedBatch):
		d.keyframes, d.countdown = d.keyframes[1:], max(d.countdown-1, 0)
		d.beginKeyframe()
	case isDue && d.countdown == 1:
		d.due = time.Now().Add(10 * time.Millisecond) // a slow card makes the countdown longer
	case d.hurry && d.Ready() && !r.held(d):
		r.reveal(d)
	case d.hurry && d.thoughts > 0:
		return false
	case d.stepsShown < d.Record.Steps:
		if len(d.keyframes) > 0 || r.saved < d.awaitedBatch || d.awaitsCause() {
			return false
		}
		r.show(d)
	case d.hurry:
		d.hurry = false
	case len(d.keyframes) > 0 || !active:
		return false
	default:
		return r.playOn(d, isDue)
	}
	return true
}

// awaitsCause reports whether another duel has still to show what it did to this one.
func (d *running) awaitsCause() bool {
	d.causes = slices.DeleteFunc(d.causes, func(cause *running) bool { return !cause.hasUnshownLoss() })
	return len(d.causes) > 0
}

// showAtOnce ends any performance, so that the next step is shown at once. A countdown is left to finish.
func (d *running) showAtOnce() {
	if d.countdown == 0 {
		d.skipAnimation()
	}
}

// playOn reveals or rolls in a duel with no performance under way, if that needs nobody.
func (r *Referee) playOn(d *running, isDue bool) bool {
	stopped := d.paused || r.menuOpen && d == r.onBox || r.held(d)
	switch {
	case !stopped && d.Ready():
		r.reveal(d)
		return true
	case stopped || !d.Paused() || !d.auto && !d.PlaysItself():
		d.due = time.Time{}
	case isDue:
		if err := r.act(d, func() error { return d.Do(duel.Say(duel.Next)) }); err != nil {
			d.paused, d.changed = true, true
		}
		return true
	case d.due.IsZero():
		d.due = time.Now().Add(autoDelay)
	}
	return false
}

// reveal plays the entries. Secret ones are counted down to while they are being saved.
func (r *Referee) reveal(d *running) {
	before, steps := r.progressOf(d), d.Record.Steps
	err := r.act(d, d.Reveal)
	switch secret := slices.ContainsFunc(before.view.Sides[:], func(s engine.Side) bool { return s.Prompt != nil && !s.Prompt.Open }); {
	case err != nil:
		d.paused = true
		fallthrough
	case d.Record.Steps == steps:
		d.refusals++
		if !d.paused {
			d.dropThoughts()
		}
	case secret && !d.hurry:
		before.Commands, before.CanUndo = nil, false
		d.progress, d.keyframes = before, display.Countdown(before.view.For(engine.Public))
		d.countdown = len(d.keyframes)
		d.beginKeyframe()
	}
}

// mostPerformed is how many steps may be performed as one. More are only shown.
const mostPerformed = 4

// show makes the steps that were waiting known, and starts their performance.
func (r *Referee) show(d *running) {
	before, steps := d.progress.view, d.Record.Steps-d.stepsShown
	d.stepsShown, d.progress, d.changed = d.Record.Steps, r.progressOf(d), true
	// A change from outside must not keep a duel's own players waiting.
	if !r.opts.Brief && steps <= mostPerformed && (d.own > d.stepsShown-steps || d.Record.Over) {
		d.keyframes = display.Perform(before.For(engine.Public), d.progress.view.For(engine.Public))
		d.beginKeyframe()
	}
}

func (d *running) beginKeyframe() {
	if d.due, d.changed = (time.Time{}), true; len(d.keyframes) == 0 {
		return
	}
	d.due = time.Now().Add(d.keyframes[0].Hold)
	if d.keyframesBegun++; d.keyframes[0].AtOnce {
		d.reveals++
	}
}

// skipAnimation ends a countdown or a performance.
func (d *running) skipAnimation() {
	d.keyframes, d.countdown = nil, 0
	d.beginKeyframe()
}

// hasGM reports whether a GM could be asked for a bot's spoils. A duel of two
// bots runs to its end with nobody watching.
func (d *running) hasGM() bool { return d.Record.Visit == nil && !d.lesson && !d.PlaysItself() }

// think sets the box's seats thinking, beside the loop so that no press waits.
func (r *Referee) think(d *running) {
	if d.stopThinking != nil || r.held(d) || d.Record.Over {
		return
	}
	var ctx context.Context
	ctx, d.stopThinking = context.WithCancel(context.Background())
	for _, seat := range engine.Seats {
		thought := d.Thought(seat)
		if thought == nil {
			continue
		}
		d.thoughts++
		go func() {
			r.botSlots <- struct{}{}
			words := thought(ctx)
			<-r.botSlots
			_ = r.post(ctx, func() {
				if ctx.Err() == nil {
					d.thoughts--
					_ = r.act(d, func() error { return d.Do(duel.Command{Verb: duel.Lock, Seat: seat, Words: words}) })
				}
			})
		}()
	}
}

func (d *running) dropThoughts() {
	if d.stopThinking != nil {
		d.stopThinking()
	}
	d.stopThinking, d.thoughts = nil, 0
}
