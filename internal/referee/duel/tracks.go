package duel

import (
	"maps"
	"slices"

	"duelbox/engine"
)

// Roster is the saved duelists.
type Roster interface {
	// ByID returns a copy of a saved duelist, if there is one.
	ByID(id engine.ID) (engine.Duelist, bool)
	// HasDuelist reports whether a name is taken.
	HasDuelist(name string) bool
}

// Shift is a change to one of a mind's tracks, for its other duels to apply.
type Shift struct {
	// To is the new level. A track that a duel has overridden moves By instead.
	To, By int
	// RanOut is set when the track fell to 0 or below, which no override outlasts.
	RanOut bool
}

// Shifts holds shifts by engine.Track.Key.
type Shifts map[string]Shift

// Levels holds each seat's shifts.
type Levels [2]Shifts

// With returns the levels with others laid over them.
func (l Levels) With(over Levels) Levels {
	for seat := range l {
		shifts := Shifts{}
		maps.Copy(shifts, l[seat])
		maps.Copy(shifts, over[seat])
		l[seat] = shifts
	}
	return l
}

// saved returns a copy of a seat's saved duelist, as this duel has left it so far.
func (d *Duel) saved(seat engine.Seat) (engine.Duelist, bool) {
	id := d.Record.Minds[seat]
	for _, change := range slices.Backward(d.made.Roster) {
		if change.After != nil && change.After.ID == id {
			return change.After.Clone(), true
		} else if change.After == nil && change.Before.ID == id {
			return engine.Duelist{}, false
		}
	}
	if d.roster == nil {
		return engine.Duelist{}, false
	}
	return d.roster.ByID(id)
}

// levels returns the present and the full level of each of a record's tracks,
// and gives the record any numbers that it needs to keep them.
func (d *Duel) levels(seat engine.Seat, record *engine.Duelist) (now, full map[string]int) {
	now, full = map[string]int{}, d.rules.Keep(record, d.Record.Setup.Sides[seat])
	for key, level := range full {
		if drained, ok := record.Now[key]; ok {
			level = min(level, drained)
		}
		now[key] = level
	}
	return now, full
}

// shared returns those of a seat's tracks that belong to its mind.
func shared(state engine.State, seat engine.Seat) []engine.Track {
	return state.Standing(seat).Own()
}

func (d *Duel) overridden(seat engine.Seat, key string) bool {
	return slices.Contains(d.Record.Overridden[seat], key)
}

func (d *Duel) noteOverrides(seat engine.Seat) {
	record, ok := d.saved(seat)
	if !ok {
		return
	}
	now, _ := d.levels(seat, &record)
	for _, track := range shared(d.state, seat) {
		if track.Value != now[track.Key] && !d.overridden(seat, track.Key) {
			d.Record.Overridden[seat] = append(slices.Clip(d.Record.Overridden[seat]), track.Key)
		}
	}
}

// charge passes a step's changes to a seat's tracks on to its saved record and its other duels.
func (d *Duel) charge(seat engine.Seat, step *draft) {
	before := shared(d.state, seat)
	for i, track := range shared(step.state, seat) {
		by, taken := track.Value-before[i].Value, step.Place.Taken[seat][track.Key]
		if by == 0 {
			continue
		}
		// A gain on an overridden track gives back no more than this duel took.
		if made := d.move(seat, track, by, min(by, taken)); d.overridden(seat, track.Key) {
			step.Place.Taken[seat] = with(step.Place.Taken[seat], track.Key, taken-made)
		}
	}
}

// move notes that a track has moved by so much, and writes its new value into
// any saved record. If the track is overridden, the record moves by recordBy
// instead. It returns how far the record really moved.
func (d *Duel) move(seat engine.Seat, track engine.Track, by, recordBy int) (made int) {
	shift := Shift{To: track.Value, By: by + d.made.Shifts[seat][track.Key].By, RanOut: by < 0 && track.Value <= 0}
	if before, ok := d.saved(seat); ok {
		after := before.Clone()
		now, full := d.levels(seat, &after)
		if d.overridden(seat, track.Key) {
			shift.To = min(max(now[track.Key]+recordBy, track.Min), full[track.Key])
			shift.RanOut = shift.RanOut && shift.To <= 0
		}
		if made = min(shift.To, full[track.Key]) - now[track.Key]; made != 0 {
			after.Drain(track.Key, shift.To, full[track.Key])
			d.made.Roster = append(d.made.Roster, Change{&before, &after})
		}
	}
	d.made.Shifts[seat] = with(d.made.Shifts[seat], track.Key, shift)
	return made
}

// Levels returns the shifts that bring another duel of a seat's mind to this
// one's levels. It leaves out overridden tracks, which are this duel's own.
func (d *Duel) Levels(seat engine.Seat) Shifts {
	shifts := Shifts{}
	for _, track := range shared(d.state, seat) {
		if !d.overridden(seat, track.Key) {
			shifts[track.Key] = Shift{To: track.Value}
		}
	}
	return shifts
}

// Recorded returns the shifts that bring this duel to the levels in its saved duelists' records.
func (d *Duel) Recorded() (shifts Levels) {
	for _, seat := range engine.Seats {
		shifts[seat] = Shifts{}
		record, ok := d.saved(seat)
		if !ok {
			continue
		}
		now, full := d.levels(seat, &record)
		for key, level := range d.Levels(seat) {
			// A record does not hold a level above full.
			if min(level.To, full[key]) != now[key] {
				shifts[seat][key] = Shift{To: now[key]}
			}
		}
	}
	return shifts
}
