package referee

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// Snapshot is everything as it is shown now. It never changes, and holds no
// seed, no choice that has not been revealed, and nothing that is not yet saved.
type Snapshot struct {
	General
	// OnBox is the duel that has the box's buttons, screen and audience page. It
	// may be closed. A brief referee may have none.
	OnBox *Duel
	// Duels is every open duel and some that have lately closed, in order of ID.
	Duels []*Duel
	// Lost lists the open duels that could not be resumed. They stay in the store.
	Lost []Lost
}

// General is the part of a snapshot that belongs to no duel.
type General struct {
	// HoldRounds makes each duel wait for the GM at the end of a game round.
	HoldRounds bool
	Saving     bool
	// Warning is a few words about a fault in the box, such as a stuck button.
	Warning string
	// RosterRevision moves on with each change to the roster that has been shown.
	RosterRevision uint64
	// Campaign counts the changes to house rules and encounters since the start.
	Campaign int
	// Restores counts the backups that have been restored since the start.
	Restores int
	// Undoable names the change to the roster that can be taken back, if there is one.
	Undoable string
	Demo     Demo
	// EventRevision moves on with each saved change to a convention's records.
	EventRevision uint64

	// links has what each seat's token opens. It is replaced, and never changed.
	links map[string]store.Link
}

// Lost is a duel that could not be resumed.
type Lost struct {
	ID  uint64 `json:"id"`
	Why string `json:"why"`
}

// Open returns the open duels.
func (s *Snapshot) Open() []*Duel {
	return slices.DeleteFunc(slices.Clone(s.Duels), func(d *Duel) bool { return d.Record.Over })
}

// Find returns the duel with this ID, or nil.
func (s *Snapshot) Find(id uint64) *Duel {
	if i := slices.IndexFunc(s.Duels, func(d *Duel) bool { return d.Record.ID == id }); i >= 0 {
		return s.Duels[i]
	}
	return nil
}

// Duel is one duel as it is shown now.
type Duel struct {
	Progress
	// Serial changes whenever the duel is loaded afresh, as after a restore. While it stays the same, the log only grows.
	Serial uint64
	// Keyframe is what is being performed, while Busy is set. Keyframes counts
	// those that have begun, and Reveals those that must appear all at once.
	Keyframe           display.Keyframe
	Keyframes, Reveals int
	// Busy is set during a countdown or a performance.
	Busy bool
	// Pending is set while a step of the duel's own is being saved, and is not yet shown.
	Pending bool
	// Countdown is 3, 2 or 1 before a reveal, and otherwise 0.
	Countdown int
	// Paused is set while the GM has stopped the duel. Auto is set while the box
	// rolls on past each pause by itself.
	Paused, Auto bool
	// Covered is set while a menu holds the duel on the box.
	Covered bool
	// Refusals counts the reveals that found an entry impossible.
	Refusals int

	views, settled [2]func() engine.View
}

// Progress is how far a duel has been shown.
type Progress struct {
	// Record has no seed. Its ID is 0 for a duel that is only on offer, which is
	// stored with its first step.
	Record duel.Record
	Place  duel.Place
	// Own is the length of the log at the duel's own latest step, as against a change
	// from another duel or the roster. Played leaves out the GM's commands as well.
	Own, Played int
	// Commands and CanUndo are for the GM. See duel.Duel.Commands.
	Commands []engine.Command
	CanUndo  bool

	log   duel.Log
	view  engine.View
	hands func(engine.Seat, engine.Audience) engine.Hand
}

// View returns the duel as an audience may see it. A seat sees what the public does.
func (d *Duel) View(audience engine.Audience) engine.View { return d.views[audience]() }

// Settled is View for a screen with no animation of its own. It keeps the view from
// before a step until the performance has moved the tracks, so no screen is ahead.
func (d *Duel) Settled(audience engine.Audience) engine.View { return d.settled[audience]() }

// Entry reads step i of the duel's log for an audience.
func (d *Duel) Entry(i int, audience engine.Audience) (duel.Entry, error) {
	step, err := d.log(i)
	return d.Record.Entry(i, step, audience), err
}

// Step reads step i whole, hidden numbers included.
func (d *Duel) Step(i int) (duel.Step, error) { return d.log(i) }

// PlaysItself reports whether the box plays both seats.
func (d *Duel) PlaysItself() bool { return !slices.Contains(d.Place.Bots[:], engine.Person) }

// Now returns the current snapshot, without waiting for the loop.
func (r *Referee) Now() *Snapshot {
	now, _ := r.now.Get()
	return now
}

// Watch is Now, with a channel that is closed when there is a newer snapshot.
func (r *Referee) Watch() (*Snapshot, <-chan struct{}) { return r.now.Get() }

// publish makes a new snapshot, unless nothing has changed.
func (r *Referee) publish() {
	next := &Snapshot{General: r.general, Lost: r.lost}
	next.Saving = r.opts.Store.Saving()
	settled := r.saved >= r.committed.Load()
	if settled {
		r.general.EventRevision, next.EventRevision = r.eventChanges, r.eventChanges
	}
	for _, d := range r.duels {
		if d.changed {
			d.shown, d.changed = r.snapshotOf(d), false
		}
		if d.shown.Record.ID != 0 {
			next.Duels = append(next.Duels, d.shown)
		}
		settled = settled && !d.hasUnshownLoss()
	}
	slices.SortFunc(next.Duels, func(a, b *Duel) int { return cmp.Compare(a.Record.ID, b.Record.ID) })
	if r.onBox != nil {
		next.OnBox = r.onBox.shown
	}
	if settled {
		r.general.RosterRevision = r.opts.Store.RosterRevision()
		next.RosterRevision = r.general.RosterRevision
	}
	if last := r.published; last == nil || last.OnBox != next.OnBox || !slices.Equal(last.Duels, next.Duels) ||
		!slices.Equal(last.Lost, next.Lost) || !reflect.DeepEqual(last.General, next.General) {
		r.published = next
		r.now.Set(next, r.wakeLater)
	}
	r.wakeLater = 0
}

func (r *Referee) snapshotOf(d *running) *Duel {
	if d.stepsShown == d.Record.Steps {
		d.progress = r.progressOf(d)
	}
	shown := &Duel{
		Progress: d.progress, Serial: d.serial, Keyframes: d.keyframesBegun, Reveals: d.reveals, Busy: len(d.keyframes) > 0,
		Pending: d.own > d.stepsShown, Countdown: d.countdown, Paused: d.paused, Auto: d.auto, Covered: r.menuOpen && d == r.onBox, Refusals: d.refusals,
	}
	if shown.Busy {
		shown.Keyframe = d.keyframes[0]
	}
	view := d.progress.view
	for _, seat := range engine.Seats {
		// A seat can still lock while a change from outside waits to be shown.
		if side := &view.Sides[seat]; side.Prompt != nil && d.own <= d.stepsShown {
			side.Locked, side.Entered = side.Locked || d.Locked(seat), d.entered[seat]
		}
	}
	for _, audience := range []engine.Audience{engine.Public, engine.GM} {
		shown.views[audience] = sync.OnceValue(func() engine.View { return view.For(audience) })
	}
	if !shown.Keyframe.Untold.Tracks || d.shown == nil {
		shown.settled = shown.views
	} else {
		shown.settled = d.shown.settled
	}
	return shown
}

func (r *Referee) progressOf(d *running) Progress {
	p := Progress{Record: d.Record, Place: d.Last().Place, Own: d.own, Played: d.played, log: d.Steps(), view: d.Unfiltered(), hands: d.Hands()}
	p.Record.Seed, p.view.Held, p.view.Events = 0, r.held(d), slices.Concat(d.earlier, p.view.Events)
	if !d.lesson {
		p.Commands, p.CanUndo = d.Commands(), d.CanUndo() && d.Record.Visit == nil
	}
	return p
}
