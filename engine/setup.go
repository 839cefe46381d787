package engine

import (
	"cmp"
	"slices"

	"duelbox/engine/keys"
)

// HouseTable is the name of a set-up's table of house rules.
const HouseTable = "house"

// Setup is a duel before it starts: a duel file's contents.
type Setup struct {
	Rules string         `json:"rules"`
	Sides [2]keys.Values `json:"sides"`
	House keys.Values    `json:"house"`
	// Campaign asks for the campaign's house rules wherever House sets none. See Over.
	Campaign bool `json:"campaign,omitempty"`
}

// Over returns the set-up with the campaign's house rules filled in where it has none of its own.
func (s Setup) Over(campaign keys.Values) Setup {
	s.House, s.Campaign = campaign.With(s.House), false
	return s
}

// Clone returns a copy whose tables can be changed.
func (s Setup) Clone() Setup {
	return Setup{s.Rules, [2]keys.Values{s.Sides[Left].With(), s.Sides[Right].With()}, s.House.With(), s.Campaign}
}

// Names returns the duelists' names.
func (s Setup) Names() [2]string {
	return [2]string{s.Sides[Left][NameKey].String(), s.Sides[Right][NameKey].String()}
}

// Hidden says whose numbers are hidden.
func (s Setup) Hidden() Hidden {
	return Hidden{s.Sides[Left][HiddenKey].Bool(), s.Sides[Right][HiddenKey].Bool()}
}

// Roster finds a saved duelist by name, or says why it cannot.
type Roster func(name string) (Duelist, error)

// Check returns the set-up with each value checked against its key, and
// nothing filled in. Its errors are *keys.Error.
func (r *Ruleset) Check(setup Setup) (Setup, error) {
	checked := Setup{Rules: r.Name, Campaign: setup.Campaign}
	var err error
	for _, seat := range Seats {
		if checked.Sides[seat], err = r.Keys(seat).Check(seat.String(), setup.Sides[seat]); err != nil {
			return Setup{}, err
		}
	}
	checked.House, err = r.House.Check(HouseTable, setup.House)
	return checked, err
}

// Resolve checks a set-up and fills it in, so that it no longer depends on
// presets, defaults or the roster. Its errors are *keys.Error. The roster may
// be nil.
func (r *Ruleset) Resolve(setup Setup, roster Roster) (Setup, error) {
	setup, err := r.Check(setup)
	if err == nil {
		setup, err = r.seatCopies(setup, roster)
	}
	if err != nil {
		return Setup{}, err
	}
	for _, seat := range Seats {
		if setup.Sides[seat], err = r.resolveSide(seat, setup.Sides[seat], roster); err != nil {
			return Setup{}, err
		}
	}
	if left := setup.Sides[Left][DuelistKey].String(); left != "" && left == setup.Sides[Right][DuelistKey].String() {
		return Setup{}, Right.Errorf(DuelistKey, "%s is already in the left seat", left)
	}
	setup.House = r.House.Defaults().With(setup.House)
	for _, seat := range Seats {
		if err := r.admit(setup, seat, roster); err != nil {
			return Setup{}, seat.Errorf(DuelistKey, "%v", err)
		}
	}
	_, err = r.New(setup)
	return setup, err
}

func (r *Ruleset) admit(setup Setup, seat Seat, roster Roster) error {
	if r.Admit == nil || !setup.Sides[seat].Has(DuelistKey) {
		return nil
	}
	duelist, err := roster(setup.Sides[seat][DuelistKey].String())
	if err != nil {
		return err
	}
	return r.Admit(setup, seat, duelist)
}

// resolveSide takes each of a seat's values from the first that has it of the
// set-up, the saved duelist, the preset and the defaults.
func (r *Ruleset) resolveSide(seat Seat, own keys.Values, roster Roster) (keys.Values, error) {
	given := own
	if own.Has(DuelistKey) {
		if roster == nil {
			return nil, seat.Errorf(DuelistKey, "there is no roster here; give the duelist's numbers")
		}
		duelist, err := roster(own[DuelistKey].String())
		if err != nil {
			return nil, seat.Errorf(DuelistKey, "%v", err)
		}
		if i := slices.IndexFunc(duelist.Effects, func(e Effect) bool { return e.Bars }); i >= 0 {
			return nil, seat.Errorf(DuelistKey, "%s cannot duel (%s); let time pass or edit the roster", duelist.Name, duelist.Effects[i].Name)
		}
		saved, err := r.Keys(seat).Check(seat.String(), r.Takes(seat, duelist))
		if err != nil {
			return nil, seat.Errorf(DuelistKey, "%s cannot start this duel (%v); let time pass or edit the roster", duelist.Name, err)
		}
		name := keys.String(duelist.Name)
		own = saved.With(keys.Values{NameKey: name}, own, keys.Values{DuelistKey: name})
	}
	preset := own[PresetKey].String()
	name := keys.Values{NameKey: keys.String(keys.Title(cmp.Or(preset, r.Roles[seat], seat.String())))}
	values := r.Complete(seat, name.With(r.Presets.Of(own).Values, own), given)
	for _, key := range r.Duelist[seat] {
		if key.Required && !values.Has(key.Name) {
			return nil, seat.Errorf(key.Name, "missing; it takes %s", key.Accepts())
		}
	}
	return values, nil
}

// Complete returns a side with the values that follow from its others, and then
// the defaults. Own is the part of it that the set-up itself gives.
func (r *Ruleset) Complete(seat Seat, side, own keys.Values) keys.Values {
	if r.Infer != nil {
		side = side.With(r.Infer(side, own))
	}
	return r.Duelist[seat].Defaults().With(side)
}

// Takes returns those of a saved duelist's current values that mean something
// in this seat.
func (r *Ruleset) Takes(seat Seat, duelist Duelist) keys.Values {
	set, saved, values := r.Keys(seat), duelist.Current(), keys.Values{}
	for name, value := range saved {
		// Two rulesets may have two names for one number, as for Intelligence.
		if set.Has(name) {
			values[name] = value
		} else if other := keys.Synonym(name); other != "" && set.Has(other) && !saved.Has(other) {
			values[other] = value
		}
	}
	if r.Presets.Of(values).Values == nil {
		delete(values, PresetKey)
	}
	return values
}
