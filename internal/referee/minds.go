package referee

import (
	"fmt"
	"slices"
	"time"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// act does something to a duel. Any steps that it makes are committed in one
// batch with what they did to the roster and to the other duels of the same minds.
func (r *Referee) act(d *running, do func() error) error {
	steps := d.Record.Steps
	d.changed = true
	if err := do(); err != nil || d.Record.Steps == steps {
		return err
	}
	d.releaseFromCauses()
	d.cutShort()
	var change transaction
	made := r.collect(&change, d, steps)
	if d.lesson {
		return nil
	}
	first := &made.Steps[len(made.Steps)-(d.Record.Steps-steps)]
	if first.Ended = r.spread(&change, d, made); first.Undo {
		// Left running, the box would at once do it all again.
		d.auto, d.paused = false, d.paused || d.PlaysItself()
	}
	change.Roster = store.EncodeRoster(made.Roster)
	r.commitAll(&change)
	for _, changed := range made.Roster {
		if changed.After != nil {
			r.charged[changed.After.ID] = r.opts.Store.RosterRevision()
		}
	}
	return nil
}

// transaction is a batch in the making, with the duels that it changes.
type transaction struct {
	store.Batch
	duels []*running
}

// collect adds what a duel has made, since it had so many steps, to a transaction.
func (r *Referee) collect(change *transaction, d *running, since int) duel.Made {
	d.changed = true
	for i := since; i < d.Record.Steps; i++ {
		step, _ := d.Step(i) // it is still in memory
		if i == d.told {
			d.earlier, d.lastEvents = nil, nil
		}
		d.earlier, d.lastEvents = append(d.earlier, d.lastEvents...), step.Events
		if !step.Outside {
			d.own = i + 1
		}
		if !step.Outside && !step.Command {
			d.played, d.entered = i+1, [2]int{}
		}
		d.dropThoughts()
	}
	if d.lesson {
		return duel.Made{}
	}
	if d.Record.ID == 0 {
		r.number(change, d)
	}
	if visit := d.Record.Visit; visit != nil && since < d.Record.Steps {
		figures := *visit
		figures.Seconds = max(visit.Seconds, int(time.Since(d.loaded).Seconds()))
		// A seat that the box only minded, in a duel that was then abandoned, does not count.
		figures.AgainstBox = d.Last().Place.Bots != [2]engine.Bot{} && (visit.AgainstBox || d.Record.Turns == 0 || d.Record.Winner != engine.Undecided)
		d.Record.Visit = &figures
	}
	made := d.Take(r.opts.Store.Log(d.Record.ID))
	change.Duels, change.duels = append(change.Duels, store.DuelChange{Record: d.Record, Steps: made.Steps}), append(change.duels, d)
	return made
}

func (r *Referee) commitAll(change *transaction) {
	number := r.commit(change.Batch)
	for _, d := range change.duels {
		if d.needs = number; d.Record.Over {
			r.BackUp()
		}
	}
}

// seatsOf returns, for each seat of another duel, this duel's seat with the same mind, or Nobody.
func (d *running) seatsOf(other *running) (seats [2]engine.Seat, shares bool) {
	for _, seat := range engine.Seats {
		seats[seat] = engine.Nobody
		if i := slices.Index(d.Record.Minds[:], other.Record.Minds[seat]); i >= 0 && other != d {
			seats[seat], shares = engine.Seat(i), true
		}
	}
	return seats, shares
}

func (d *running) where() string { return fmt.Sprint("in duel ", d.Record.ID) }

// spread passes what a duel has made on to the other duels of its minds, and returns those that this ends.
func (r *Referee) spread(change *transaction, from *running, made duel.Made) (ended []uint64) {
	for _, id := range made.Reopens {
		_, _ = r.find(id) // one that cannot be loaded stays closed
	}
	for _, d := range r.duels {
		seats, shares := from.seatsOf(d)
		steps, setup := d.Record.Steps, d.Record.Setup
		reopened := shares && slices.Contains(made.Reopens, d.Record.ID) && d.Reopen(from.where())
		if !shares || d.Record.Over {
			continue
		}
		var shifts [2]duel.Shifts
		if reopened {
			shifts = d.Recorded()
		}
		for seat, theirs := range seats {
			if theirs != engine.Nobody && reopened {
				shifts[seat] = from.Levels(theirs)
			} else if theirs != engine.Nobody {
				shifts[seat] = made.Shifts[theirs]
			}
		}
		// Closing comes after a step's losses, so an undo takes it back before them.
		if !from.Record.Over && !reopened {
			r.adopt(d, made.Edits, from.where())
		}
		d.Follow(shifts, from.where())
		if from.Record.Over && !d.Record.Over {
			r.adopt(d, made.Edits, from.where())
		}
		if d.Record.Over {
			ended = append(ended, d.Record.ID)
		}
		if hid := r.hideShared(d); hid || d.Record.Steps > steps || setup.Names() != d.Record.Setup.Names() {
			if from.hurry {
				d.showAtOnce()
			} else {
				d.causes = append(d.causes, from)
			}
			r.collect(change, d, steps)
		}
	}
	if !from.Record.Over && r.hideShared(from) {
		r.collect(change, from, from.Record.Steps)
	}
	return ended
}

// changesFor picks out the changes to a duel's saved duelists.
func (d *running) changesFor(byID map[engine.ID]*duel.Change) [2]*duel.Change {
	return [2]*duel.Change{byID[d.Record.Minds[engine.Left]], byID[d.Record.Minds[engine.Right]]}
}

// byID indexes changes to duelists who were saved already.
func byID(changes []duel.Change) map[engine.ID]*duel.Change {
	index := map[engine.ID]*duel.Change{}
	for i, change := range changes {
		if change.Before != nil {
			index[change.Before.ID] = &changes[i]
		}
	}
	return index
}

// adopt lets a duel take over growth and spoils from another. If its rules
// cannot take the new numbers, it goes on with the old ones.
func (r *Referee) adopt(d *running, edits []duel.Change, cause string) {
	kept := slices.DeleteFunc(slices.Clone(edits), func(c duel.Change) bool { return c.After == nil })
	if changes := d.changesFor(byID(kept)); changes != [2]*duel.Change{} {
		if edit, err := d.Consider(changes); err == nil {
			d.Adopt(edit, cause)
		}
	}
}

// hideShared hides each of a duel's seats whose mind is hidden in another open duel, and reports whether it hid any.
func (r *Referee) hideShared(d *running) (hid bool) {
	for _, other := range r.duels {
		seats, shares := other.seatsOf(d)
		for _, seat := range engine.Seats {
			if theirs := seats[seat]; shares && !other.Record.Over && other.Record.Setup.Hidden()[theirs] && !d.Record.Setup.Hidden()[seat] {
				d.Hide(seat)
				hid = true
			}
		}
	}
	return hid
}

// readyToUndo tells a closed duel where its minds stand now, and makes sure that there is room to reopen it.
func (r *Referee) readyToUndo(d *running) error {
	if !d.Record.Over {
		return nil
	}
	for _, seat := range engine.Seats {
		d.Meet(seat, nil)
	}
	for _, other := range r.duels {
		seats, _ := other.seatsOf(d)
		for _, seat := range engine.Seats {
			if theirs := seats[seat]; theirs != engine.Nobody && !other.Record.Over {
				d.Meet(seat, other.Levels(theirs))
			}
		}
	}
	step, err := d.Step(d.Record.Steps - 1)
	if err != nil {
		return err
	}
	return r.roomFor(1 + len(step.Ended))
}
