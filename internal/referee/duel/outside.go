package duel

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// Follow applies changes that were made to the duelists' tracks elsewhere,
// and logs them with their cause, such as "in duel 3". A duelist whom they beat
// loses this duel, but its winner gets no spoils or growth.
func (d *Duel) Follow(shifts [2]Shifts, cause string) {
	if d.last.Over {
		return
	}
	step, names := d.outside(), d.Record.Setup.Names()
	var beaten [2]bool
	state := d.state
	for _, seat := range engine.Seats {
		alone := d.state
		for _, track := range shared(d.state, seat) {
			value, moved := d.shifted(seat, track, shifts[seat])
			if !moved || beaten[seat] {
				continue
			}
			set := engine.Command{Verb: engine.Set, Seat: seat, Track: track.Name, Value: value, Outside: true}
			if alone = alone.Obey(set, nil); !beaten[seat.Other()] {
				state = state.Obey(set, nil)
			}
			beaten[seat] = d.last.Winner == engine.Undecided && alone.Wait().Winner != engine.Undecided
			was, now := seat.Own("%d", track.Value), seat.Own("%d", value)
			step.log.Add(engine.Event{Kind: engine.Outside, Seat: seat, Title: engine.Textf("%s %s", track.Label, now),
				Text: engine.Textf("%s's %s goes from %s to %s, %s.", names[seat], track.Label, was, now, cause)})
		}
	}
	if len(step.log.Events) == 0 {
		return
	}
	step.moveTo(state)
	if step.Over = beaten != [2]bool{}; step.Over {
		step.Winner = engine.Beaten(beaten[engine.Left], beaten[engine.Right])
		step.log.Events[len(step.log.Events)-1].Seat = step.Winner.Seat()
	} else {
		// An undo then passes over any run of these steps at once.
		step.Follows = d.own
	}
	d.finish(step)
}

func (d *Duel) shifted(seat engine.Seat, track engine.Track, shifts Shifts) (value int, moved bool) {
	shift, ok := shifts[track.Key]
	if value = shift.To; d.overridden(seat, track.Key) && !shift.RanOut {
		value = track.Value + shift.By
	}
	value = min(max(value, track.Min), engine.MaxTrack)
	return value, ok && value != track.Value
}

// Join brings a new duel's seat to the levels that its mind has in the same seat
// of another duel, with the same overrides.
func (d *Duel) Join(seat engine.Seat, other *Duel, cause string) {
	var shifts [2]Shifts
	for _, own := range shared(d.state, seat) {
		for _, track := range shared(other.state, seat) {
			if track.Key == own.Key {
				shifts[seat] = with(shifts[seat], track.Key, Shift{To: track.Value, By: track.Value - own.Value})
			}
		}
	}
	d.Follow(shifts, cause)
}

// Edit is what a change to a saved duelist means for one of its duels.
type Edit struct {
	setup  engine.Setup
	state  engine.State
	shifts [2]Shifts
}

// Consider works out how the duel would take changes to its saved duelists, or
// says why it cannot. It changes nothing.
func (d *Duel) Consider(changes [2]*Change) (Edit, error) {
	edit := Edit{setup: d.Record.Setup}
	for _, seat := range engine.Seats {
		if change := changes[seat]; change != nil {
			edit.setup.Sides[seat] = d.editedSide(seat, d.fullSide(seat, *change.Before), d.fullSide(seat, *change.After))
			was, wasFull := d.levels(seat, new(change.Before.Clone()))
			now, full := d.levels(seat, new(change.After.Clone()))
			for key, level := range now {
				// A new full level is neither a loss nor a gain, and an override outlasts it.
				resized := full[key] != wasFull[key] && level == full[key] && d.overridden(seat, key)
				if by := level - was[key]; by != 0 && !resized {
					edit.shifts[seat] = with(edit.shifts[seat], key, Shift{To: level, By: by, RanOut: by < 0 && level <= 0})
				}
			}
		}
	}
	return d.try(edit)
}

// try gives an edit the duel's state under its set-up.
func (d *Duel) try(edit Edit) (Edit, error) {
	start, err := d.rules.New(edit.setup)
	if err != nil {
		return Edit{}, err
	}
	for _, seat := range engine.Seats {
		if !slices.EqualFunc(start.Standing(seat).Tracks, d.last.Standings[seat].Tracks, func(a, b engine.Track) bool { return a.Name == b.Name }) {
			return Edit{}, errors.New("that would give the duelist other tracks")
		}
	}
	if edit.state, err = start.Load(d.last.Place.State); err != nil {
		return Edit{}, err
	}
	if was, now := d.state.Wait(), edit.state.Wait(); was.Choice != now.Choice || was.Rolls() != now.Rolls() {
		return Edit{}, errors.New("that would change what the duel is waiting for")
	}
	return edit, nil
}

// refresh gives a reopened duel the names and numbers that its saved duelists
// have been given while it was closed, if its rules can take them.
func (d *Duel) refresh() {
	edit, changed := Edit{setup: d.Record.Setup}, false
	for _, seat := range engine.Seats {
		record, ok := d.saved(seat)
		if !ok {
			continue
		}
		record.Now = nil
		was, full := d.Record.Setup.Sides[seat].With(), d.fullSide(seat, record)
		if was.Has(engine.DuelistKey) {
			was[engine.NameKey] = was[engine.DuelistKey]
		}
		now := was.With(keys.Values{engine.NameKey: full[engine.NameKey]})
		own, tracks := d.rules.Takes(seat, record), shared(d.state, seat)
		for _, key := range d.rules.Keys(seat) {
			// The duel holds the level at which a track began, where the record holds its full one.
			isTrack := slices.ContainsFunc(tracks, func(t engine.Track) bool { return t.Key == key.Name })
			if own.Has(key.Name) && !key.Level && !isTrack && !d.Record.Asked.Sides[seat].Has(key.Name) {
				now[key.Name] = full[key.Name]
			}
		}
		if !maps.EqualFunc(was, now, sameValue) {
			edit.setup.Sides[seat], changed = d.editedSide(seat, was, now), true
		}
	}
	if !changed {
		return
	}
	if edit, err := d.try(edit); err == nil {
		d.Adopt(edit, "since this duel was closed")
	}
}

// editedSide returns a seat's values with those that differ between was and now,
// apart from any that the duel overrides. Levels reach the duel as shifts instead.
func (d *Duel) editedSide(seat engine.Seat, was, now keys.Values) keys.Values {
	side, asked := d.Record.Setup.Sides[seat].With(), d.Record.Asked.Sides[seat]
	for _, key := range d.rules.Keys(seat) {
		if was[key.Name].String() != now[key.Name].String() && !asked.Has(key.Name) && !key.Level {
			side[key.Name] = now[key.Name]
		}
	}
	if side.Has(engine.DuelistKey) {
		side[engine.DuelistKey] = now[engine.NameKey]
	}
	// A level only says where the duel began, and may not suit the new numbers.
	for _, key := range d.rules.Duelist[seat] {
		if key.Level && !maps.EqualFunc(was, now, sameValue) && side[key.Name].Int() > 0 {
			delete(side, key.Name)
		}
	}
	maps.DeleteFunc(side, func(_ string, value keys.Value) bool { return value.IsZero() })
	return side
}

func sameValue(a, b keys.Value) bool { return a.String() == b.String() }

// fullSide returns the values that a saved duelist would bring to a seat if it were unhurt.
func (d *Duel) fullSide(seat engine.Seat, record engine.Duelist) keys.Values {
	record.Now = nil
	own := d.rules.Takes(seat, record)
	preset := cmp.Or(d.Record.Asked.Sides[seat][engine.PresetKey].String(), own[engine.PresetKey].String())
	side := d.rules.Preset(preset).With(own, keys.Values{engine.NameKey: keys.String(record.Name)})
	return d.rules.Complete(seat, side, d.Record.Asked.Sides[seat])
}

// Adopt makes an edit that Consider has just returned.
func (d *Duel) Adopt(edit Edit, cause string) {
	before, steps := d.Record.Setup, d.Record.Steps
	d.Record.Setup, d.state = edit.setup, edit.state
	d.Follow(edit.shifts, cause)
	for _, seat := range engine.Seats {
		if maps.EqualFunc(before.Sides[seat], edit.setup.Sides[seat], sameValue) {
			continue
		}
		d.bots = [2]*thinker{}
		if d.Record.Steps == steps {
			d.Note(seat, engine.Textf("%s's record has changed, %s.", edit.setup.Names()[seat], cause))
		}
	}
}

// Note logs something that happened to a seat outside the duel.
func (d *Duel) Note(seat engine.Seat, text engine.Text) {
	step := d.outside()
	step.Follows = d.own
	step.log.Add(engine.Event{Kind: engine.Outside, Seat: seat, Text: text})
	d.finish(step)
}

// Break closes an open duel where it stands, for a reason outside it. It gives no spoils or growth.
func (d *Duel) Break(why engine.Text) {
	if step := d.outside(); !d.last.Over {
		step.Over = true
		step.log.Add(engine.Event{Kind: engine.Outside, Seat: engine.Nobody, Title: "Duel ended", Text: why})
		d.finish(step)
	}
}

// outside begins a step that this duel's undo never takes back.
func (d *Duel) outside() *draft {
	step := d.draft(nil)
	step.Outside, step.Opens, step.Winner = true, false, d.last.Winner
	return step
}

// Hide keeps a seat's numbers from the public from now on.
func (d *Duel) Hide(seat engine.Seat) {
	d.Record.Setup.Sides[seat] = d.Record.Setup.Sides[seat].With(keys.Values{engine.HiddenKey: keys.Bool(true)})
	d.bots = [2]*thinker{}
}
