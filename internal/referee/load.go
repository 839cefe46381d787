package referee

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// MaxOpen is how many duels can be open at once.
const MaxOpen = 64

// ErrFull refuses to open or reopen one duel too many.
var ErrFull = fmt.Errorf("%d duels are open, which is the limit; end one first", MaxOpen)

func (r *Referee) roomFor(more int) error {
	for _, d := range r.duels {
		if d.isOpen() {
			more++
		}
	}
	if more > MaxOpen {
		return ErrFull
	}
	return nil
}

// load resumes the store's open duels, and puts the right one on the box.
func (r *Referee) load() {
	st := r.opts.Store
	r.general.HoldRounds, r.changedByGM, r.changedInDuel = st.Settings().HoldRounds, st.RosterRevision(), map[engine.ID]uint64{}
	r.general.Undoable = st.LastChangeName()
	for _, id := range st.OpenDuels() {
		if _, err := r.find(id); err != nil {
			r.opts.Log.Error("cannot resume a duel", "err", err)
			r.lost = append(r.lost, Lost{id, err.Error()})
		}
	}
	r.loadLinks()
	r.restoreOnBox()
}

// restoreOnBox puts the duel on the box that the GM last had there, or else offers one.
func (r *Referee) restoreOnBox() {
	if id := r.opts.Store.Settings().OnBox; id != 0 {
		if d, err := r.find(id); err == nil && d.Record.Visit == nil {
			r.place(d)
			return
		}
	}
	if !r.opts.Brief {
		r.offerDefault()
	}
}

// place puts a duel on the box. One that was only on offer is forgotten.
func (r *Referee) place(d *running) {
	if old := r.onBox; old != nil && old != d {
		old.entered, old.changed = [2]int{}, true
		if old.Record.ID == 0 {
			old.drop()
			r.duels = slices.DeleteFunc(r.duels, func(other *running) bool { return other == old })
		}
	}
	r.onBox, d.changed = d, true
}

// find returns a duel, and loads it if need be.
func (r *Referee) find(id uint64) (*running, error) {
	for _, d := range r.duels {
		// A duel on offer has its ID before its first step is shown.
		if d.Record.ID == id || id == 0 && d == r.onBox && d.progress.Record.ID == 0 {
			return d, nil
		}
	}
	if id == 0 {
		return nil, ErrStale
	}
	st := r.opts.Store
	record, err := st.Record(id)
	if errors.Is(err, store.ErrNoDuel) {
		return nil, fmt.Errorf("%w: %d", err, id)
	}
	var resumed *duel.Duel
	if err == nil {
		resumed, err = duel.Resume(record, st.Log(id), &r.records)
	}
	if err != nil {
		return nil, fmt.Errorf("duel %d cannot be resumed, and is kept as it is: %w", id, err)
	}
	return r.add(resumed), nil
}

// add loads a duel whose steps need no performance.
func (r *Referee) add(loaded *duel.Duel) *running {
	r.loadCount++
	steps := loaded.Record.Steps
	d := &running{Duel: loaded, serial: r.loadCount, loaded: time.Now(), needed: time.Now(), own: steps, played: steps, stepsShown: steps, changed: true}
	d.auto = loaded.Record.Visit != nil // a convention has no GM to step in at a pause
	d.OffersSpoils, d.progress = d.hasGM(), r.progressOf(d)
	r.duels = append(r.duels, d)
	return d
}

// keepClosed is how long a closed duel stays loaded, so that its players can see how it ended.
const keepClosed = 15 * time.Minute

// unloadClosed forgets the duels that closed a while ago, and more if many are loaded.
func (r *Referee) unloadClosed() {
	spare, now := len(r.duels)-2*MaxOpen, time.Now()
	r.duels = slices.DeleteFunc(r.duels, func(d *running) bool {
		if !d.Record.Over || d.changed {
			d.needed = now
		}
		unload := (spare > 0 || now.Sub(d.needed) > keepClosed) && d.Record.Over && d != r.onBox && !d.hurry && !d.changed && d.stepsShown == d.Record.Steps && len(d.keyframes) == 0
		if unload {
			spare--
		}
		return unload
	})
}

func (r *Referee) dropAll() {
	for _, d := range r.duels {
		d.drop()
	}
	r.duels, r.onBox, r.lost = nil, nil, nil
}

func (d *running) drop() {
	d.dropThoughts()
	d.hurry, d.own, d.keyframes = false, d.stepsShown, nil
}
