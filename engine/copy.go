package engine

import (
	"errors"
	"fmt"

	"duelbox/engine/keys"
)

// Original returns the name of the saved duelist whom a checked side copies, or
// "". A side asks for a copy with a preset that is not one of the ruleset's own.
func (r *Ruleset) Original(side keys.Values) string {
	if r.Presets.Of(side).Values != nil {
		return ""
	}
	return side[PresetKey].String()
}

// CopyName is what a numbered copy of a saved duelist is called.
func CopyName(original string, number int) string {
	suffix := fmt.Sprint(" ", number)
	return fmt.Sprintf("%.*s%s", keys.MaxName-len(suffix), original, suffix)
}

// Fresh returns the duelist unhurt, and free of all that duels have done to it.
func (d Duelist) Fresh() Duelist { return Duelist{ID: d.ID, Name: d.Name, Values: d.Values.With()} }

// seatCopies puts a saved duelist's own numbers in place of each preset that names one.
func (r *Ruleset) seatCopies(setup Setup, roster Roster) (Setup, error) {
	copies := map[string]int{}
	for _, seat := range Seats {
		name := r.Original(setup.Sides[seat])
		if name == "" {
			continue
		}
		var original Duelist
		err := errNoRoster
		if roster != nil {
			original, err = roster(name)
		}
		if err != nil {
			return Setup{}, r.unknownPreset(seat, name, err)
		}
		values, err := r.Keys(seat).Check(seat.String(), r.Takes(seat, original.Fresh()))
		if err != nil {
			return Setup{}, seat.Errorf(PresetKey, "%s cannot be copied into this duel (%v); edit the roster", original.Name, err)
		}
		own := setup.Sides[seat].With()
		delete(own, PresetKey)
		copies[original.Name]++
		if !own.Has(DuelistKey) {
			values[NameKey] = keys.String(CopyName(original.Name, copies[original.Name]))
		}
		setup.Sides[seat] = values.With(own)
	}
	return setup, nil
}

var errNoRoster = errors.New("there is no roster here")

func (r *Ruleset) unknownPreset(seat Seat, name string, notSaved error) error {
	key, _ := r.Keys(seat).Find(PresetKey)
	if len(key.Choices) == 0 {
		return seat.Errorf(PresetKey, "%s has no presets but saved duelists, and %v", r.Name, notSaved)
	}
	return seat.Errorf(PresetKey, "%s is unknown; %s. It may also name a saved duelist, but %v", keys.Quote(name), keys.Suggest(name, key.Choices), notSaved)
}
