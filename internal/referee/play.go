package referee

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// Asker is who gives a command.
type Asker struct {
	gm   bool
	seat engine.Seat
}

// GM may give any command.
var GM = Asker{gm: true, seat: engine.Nobody}

// Player may choose, roll and yield for one seat.
func Player(seat engine.Seat) Asker { return Asker{seat: seat} }

// At says which duel a command is for, and how much of it the asker has seen.
type At struct {
	// Duel is an ID, or 0 for the duel on offer.
	Duel uint64
	// Steps counts the steps that were shown. If the duel has made another since,
	// the command is refused. With 0, it holds at any step that has been shown.
	Steps int
}

// MarshalText writes "DUEL.STEPS".
func (a At) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%d.%d", a.Duel, a.Steps), nil }

// UnmarshalText reads what MarshalText writes.
func (a *At) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(string(text), "%d.%d", &a.Duel, &a.Steps); err != nil {
		return ErrStale
	}
	return nil
}

// At returns the duel's place, for a command to quote.
func (d *Duel) At() At { return At{d.Record.ID, d.Record.Steps} }

// Request is a command for one duel.
type Request struct {
	At      At
	By      Asker
	Command duel.Command
	// Hurry skips the countdown, and answers only once the duel needs a person
	// again. With no Command, that is all that happens.
	Hurry bool
	// FromBox lets the box's own light and screen answer before the other viewers are woken.
	FromBox bool
}

// HeadStart is how long the pages wait to hear of a press, so that the box has the processor for its own light and screen.
const HeadStart = 20 * time.Millisecond

// The refusals that clients tell apart.
var (
	// ErrStale refuses a command that was meant for a step that has passed.
	ErrStale = errors.New("the duel has moved on; look again")
	// ErrForbidden refuses a command that is not the asker's to give.
	ErrForbidden = errors.New("that is not this seat's to do")
	// ErrWait is wrapped by the refusal of a command that may be given again later.
	ErrWait = errors.New("not yet")
)

// Play obeys a command, and returns the duel as it is then shown. One that is
// refused changes nothing, and still returns the duel if there is one.
func (r *Referee) Play(ctx context.Context, request Request) (*Duel, error) {
	if request.Command.Verb == duel.Undo && request.By.gm {
		r.readAheadOfUndo(ctx, request.At.Duel)
	}
	return r.doForDuel(ctx, func() (*running, error) {
		if request.Command.Verb == duel.End && request.By.gm && r.abandon(request.At.Duel) {
			return nil, nil
		}
		d, err := r.find(request.At.Duel)
		if err != nil {
			return nil, err
		}
		if request.FromBox {
			r.wakeLater = HeadStart
		}
		if request.Hurry {
			if d.hurry = true; d.stepsShown < d.Record.Steps {
				d.skipAnimation()
			}
			d.finishCauses()
		}
		if request.Command == (duel.Command{}) {
			return d, nil
		}
		if err := r.allow(d, request); err != nil {
			return d, err
		}
		if request.Command.Verb == duel.Lock {
			d.entered[request.Command.Seat] = 0
		}
		return d, r.obey(d, request.Command)
	})
}

func (r *Referee) obey(d *running, command duel.Command) error {
	if command.Verb == duel.Undo {
		if err := r.checkReopening(d); err != nil {
			return err
		}
	}
	return r.act(d, func() error { return d.Do(command) })
}

// allow says why a request cannot be obeyed, whatever the rules say.
func (r *Referee) allow(d *running, request Request) error {
	verb, player := request.Command.Verb, !request.By.gm
	entry := verb == duel.Lock || verb == duel.Unlock || verb == duel.Choose
	play := entry || verb == duel.Roll || verb == duel.Next
	switch {
	case !request.Hurry && d.movedOn(request.At), entry && d.Ready():
		return ErrStale
	case player && !request.By.may(request.Command, d):
		return ErrForbidden
	case d.lesson && !entry, d.Record.Visit != nil && verb == duel.Undo:
		return ErrConvention
	case play && r.held(d):
		return fmt.Errorf("%w: the game round is over, and the duel waits for the GM's Next round", ErrWait)
	case player && d.paused:
		return fmt.Errorf("%w: the GM has paused the duel", ErrWait)
	case !entry && d.awaitsCause() && (player || slices.ContainsFunc(d.causes, func(cause *running) bool { return cause.countdown > 0 })):
		return fmt.Errorf("%w: another duel is showing a blow to one of these duelists", ErrWait)
	}
	return nil
}

// movedOn reports whether the duel has made a step of its own that the asker has not seen.
func (d *running) movedOn(at At) bool {
	return d.own > d.stepsShown || at.Steps != 0 && (at.Steps < d.own || at.Steps > d.stepsShown)
}

func (a Asker) may(command duel.Command, d *running) bool {
	switch wait := d.Wait(); command.Verb {
	case duel.Lock, duel.Unlock, duel.Choose, engine.Yield:
		return command.Seat == a.seat && d.Last().Place.Bots[a.seat] == engine.Person
	case duel.Roll:
		return !wait.Rolls() || wait.Die.Seat == a.seat
	default:
		return command.Verb == duel.Next
	}
}

// finishCauses skips the animation of each duel whose change to this one is still to be shown.
func (d *running) finishCauses() {
	if d.awaitsCause() {
		for _, cause := range d.causes {
			cause.skipAnimation()
		}
	}
	d.causes = nil
}

// Entering shows how many presses of a secret code a seat has made on the box's
// buttons. A code that has begun takes the place of any that the seat had locked.
func (r *Referee) Entering(ctx context.Context, at At, seat engine.Seat, presses int) error {
	return r.do(ctx, func() error {
		d, err := r.find(at.Duel)
		if err != nil {
			return err
		}
		if presses > 0 {
			unlock := duel.Command{Verb: duel.Unlock, Seat: seat}
			if err := r.allow(d, Request{At: at, By: Player(seat), Command: unlock}); err != nil {
				return err
			}
			_ = d.Do(unlock) // that is always legal
		}
		d.entered[seat], d.changed, r.wakeLater = presses, true, HeadStart
		return nil
	})
}

// Switch is something that the GM turns on or off.
type Switch string

// The switches. Pause and Auto belong to one duel.
const (
	Pause      Switch = "pause"
	Auto       Switch = "auto"
	HoldRounds Switch = "hold"
)

// Turn sets a switch.
func (r *Referee) Turn(ctx context.Context, id uint64, which Switch, on bool) error {
	if which != Pause && which != Auto && which != HoldRounds {
		return fmt.Errorf("there is no switch %.20q; accepted: %s, %s, %s", which, Pause, Auto, HoldRounds)
	}
	return r.do(ctx, func() error {
		if which == HoldRounds {
			r.general.HoldRounds = on
			r.commit(store.Batch{Settings: func(s *store.Settings) { s.HoldRounds = on }})
			for _, d := range r.duels {
				d.changed = true
			}
			return nil
		}
		d, err := r.find(id)
		switch {
		case err != nil:
			return err
		case which == Pause:
			d.paused = on
		default:
			d.auto = on
		}
		d.changed = true
		return nil
	})
}

// Cover says whether a menu covers the duel on the box, which then does not go on by itself.
func (r *Referee) Cover(ctx context.Context, covered bool) error {
	return r.do(ctx, func() error {
		r.menuOpen, r.onBox.changed = covered, true
		return nil
	})
}

// Warn tells the GM of a fault in the box, or with "", that there is none.
func (r *Referee) Warn(ctx context.Context, warning string) error {
	return r.do(ctx, func() error {
		r.general.Warning = warning
		return nil
	})
}

// ChangeSettings saves a change to the box's settings. The change must not call the store.
func (r *Referee) ChangeSettings(ctx context.Context, change func(*store.Settings)) error {
	return r.do(ctx, func() error {
		r.commit(store.Batch{Settings: change})
		return nil
	})
}

// abandon closes a duel that could not be resumed, and reports whether this is one.
func (r *Referee) abandon(id uint64) bool {
	i := slices.IndexFunc(r.lost, func(lost Lost) bool { return lost.ID == id })
	if i < 0 {
		return false
	}
	r.lost = slices.Delete(slices.Clone(r.lost), i, i+1)
	if record, err := r.opts.Store.Record(id); err == nil {
		record.Over = true
		r.commit(store.Batch{Duels: []store.DuelChange{{Record: record}}})
	}
	return true
}
