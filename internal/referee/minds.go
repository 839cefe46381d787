package referee

import (
	"maps"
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
	// A bot that wins during a command-line move takes no spoils. Those that wait for the GM already go on waiting.
	if d.Record.Winner == engine.Undecided || d.Record.Over {
		d.OffersSpoils = d.hasGM() && !r.opts.Brief && !d.hurry
	}
	if err := do(); err != nil || d.Record.Steps == steps {
		return err
	}
	d.finishCauses()
	d.skipAnimation()
	var change transaction
	made := r.collect(&change, d, steps)
	if d.lesson {
		return nil
	}
	r.records.expect(made.Roster)
	first := &made.Steps[len(made.Steps)-(d.Record.Steps-steps)]
	if first.Ended = r.spread(&change, d, made); first.Undo {
		// Left running, the box would at once do it all again.
		d.auto, d.paused = false, d.paused || d.PlaysItself()
	}
	change.Roster, change.Items = store.EncodeRoster(made.Roster), r.sharedFoeItems(d, made)
	r.commitAll(&change)
	for _, changed := range made.Roster {
		if changed.After != nil {
			r.changedInDuel[changed.After.ID] = r.opts.Store.RosterRevision()
		}
	}
	return nil
}

// transaction is a batch in the making, with the duels that it changes.
type transaction struct {
	store.Batch
	duels []*running
}

// collect adds a duel's record to a transaction, with its steps from number since on.
func (r *Referee) collect(change *transaction, d *running, since int) duel.Made {
	d.changed = true
	for i := since; i < d.Record.Steps; i++ {
		step, _ := d.Step(i) // it is still in memory
		if i == d.stepsShown {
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
		if d.awaitedBatch = number; d.Record.Over {
			r.BackUp()
		}
	}
}

func (d *running) where() string { return "in " + d.title() }

// spread passes a duel's new steps on to the other duels of its minds, and returns the IDs of any that this ends.
func (r *Referee) spread(change *transaction, from *running, made duel.Made) (ended []uint64) {
	since, cause := map[*running]int{}, from.where()
	for _, d := range r.duels {
		if d != from && !d.Record.Over {
			since[d] = d.Record.Steps
			d.evict(made.Edits, cause)
			d.follow(from, made, cause)
		}
	}
	for _, id := range made.Reopens {
		// One that cannot be loaded, or has lost a duelist, stays closed.
		d, err := r.find(id)
		if _, wasOpen := since[d]; err == nil && !wasOpen && r.checkStillSaved(d) == nil {
			if steps := d.Record.Steps; d.Reopen(cause) {
				since[d] = steps
				d.Follow(d.Recorded().With(r.elsewhere(d.Duel)), cause)
			}
		}
	}
	hidden := r.hiddenMinds()
	for _, d := range r.duels {
		steps, touched := since[d]
		switch {
		case d == from:
			steps = d.Record.Steps
		case !touched:
			continue
		case d.Record.Over:
			ended = append(ended, d.Record.ID)
		}
		if hid := d.hide(hidden); !hid && d.Record.Steps == steps {
			continue
		}
		if from.hurry {
			d.showAtOnce()
		} else if d != from && !slices.Contains(d.causes, from) {
			d.causes = append(d.causes, from)
		}
		r.collect(change, d, steps)
	}
	return ended
}

// follow applies another duel's changes to the minds that it shares with this one.
func (d *running) follow(from *running, made duel.Made, cause string) {
	var shifts duel.Levels
	shares := false
	for seat, mind := range d.Record.Minds {
		if theirs := slices.Index(from.Record.Minds[:], mind); theirs >= 0 {
			shifts[seat], shares = made.Shifts[theirs], true
		}
	}
	if !shares {
		return
	}
	// Closing comes after a step's losses, so an undo takes it back before them.
	if !from.Record.Over {
		d.adopt(made.Edits, cause)
	}
	d.Follow(shifts, cause)
	if from.Record.Over {
		d.adopt(made.Edits, cause)
	}
}

// elsewhere returns the levels that a duel's minds have outside it and the
// roster: in open duels, where the GM may have set them above what a record
// holds, or for a shared foe with no record, where its duels last left them.
func (r *Referee) elsewhere(d *duel.Duel) (levels duel.Levels) {
	for seat, mind := range d.Record.Minds {
		levels[seat] = duel.Shifts{}
		if _, saved := r.records.ByID(mind); !saved {
			for key, level := range r.opts.Store.FoeLevels(mind) {
				levels[seat][key] = duel.Shift{To: level}
			}
		}
		for _, other := range r.duels {
			theirs := slices.Index(other.Record.Minds[:], mind)
			if theirs < 0 || other.Duel == d || other.Record.Over {
				continue
			}
			maps.Copy(levels[seat], other.Levels(engine.Seat(theirs)))
			if other.Rules() == d.Rules() && theirs == seat && len(other.Record.Overridden[theirs]) == 0 {
				break // it has every track that this seat has
			}
		}
	}
	return levels
}

// sharedFoeItems returns the items that save a duel's changes to a shared foe who is not in the roster.
func (r *Referee) sharedFoeItems(d *running, made duel.Made) (items []store.Item) {
	for seat, mind := range d.Record.Minds {
		if levels := r.opts.Store.FoeLevels(mind); levels != nil && len(made.Shifts[seat]) > 0 {
			for key, shift := range made.Shifts[seat] {
				levels[key] = shift.To
			}
			items = append(items, store.FoeItem(mind, levels))
		}
	}
	return items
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

// adopt applies growth and spoils from another duel. If the rules cannot
// take the new numbers, the duel goes on with the old ones.
func (d *running) adopt(edits []duel.Change, cause string) {
	kept := slices.DeleteFunc(slices.Clone(edits), func(c duel.Change) bool { return c.After == nil })
	if changes := d.changesFor(byID(kept)); changes != [2]*duel.Change{} && !d.Record.Over {
		if edit, err := d.Consider(changes); err == nil {
			d.Adopt(edit, cause)
		}
	}
}
