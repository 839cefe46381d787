package duel

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// settle works out what a closing duel does to the roster, beyond its tracks.
func (d *Duel) settle(step *draft) {
	var saved, party [2]*engine.Duelist
	for _, seat := range engine.Seats {
		if record, ok := d.saved(seat); ok {
			saved[seat], party[seat] = &record, new(record.Clone())
		}
	}
	for _, seat := range engine.Seats {
		if saved[seat] == nil {
			party[seat] = d.stranger(seat, step.state, saved[seat.Other()] != nil)
		}
	}
	step.state.Settle(party, &step.log)
	for _, seat := range engine.Seats {
		// A stranger joins the roster when it has traded places with a saved mind.
		other := seat.Other()
		joins := saved[seat] == nil && party[seat].Body != "" && saved[other] != nil && party[other].Body != saved[other].Body
		if joins {
			party[seat].ID = d.Record.Minds[seat]
		}
		if joins || saved[seat] != nil && !saved[seat].Equal(*party[seat]) {
			step.Changes = append(step.Changes, Change{Before: saved[seat], After: party[seat]})
		}
	}
	d.made.Roster, d.made.Edits = append(d.made.Roster, step.Changes...), step.Changes
}

// stranger makes a record, with no ID, for a duelist who is not in the roster.
// One that may join it gets a name that is free there.
func (d *Duel) stranger(seat engine.Seat, state engine.State, mayJoin bool) *engine.Duelist {
	side, name := d.Record.Setup.Sides[seat], d.Record.Setup.Names()[seat]
	duelist := &engine.Duelist{Name: name, Values: keys.Values{}}
	for _, key := range append(keys.Set{{Name: engine.HiddenKey}}, d.rules.Duelist[seat]...) {
		if side.Has(key.Name) && !key.Level {
			duelist.Values[key.Name] = side[key.Name]
		}
	}
	full := d.rules.Keep(duelist, side)
	for _, track := range shared(state, seat) {
		duelist.Drain(track.Key, track.Value, full[track.Key])
	}
	for n := 2; mayJoin && d.roster.HasDuelist(duelist.Name); n++ {
		duelist.Name = fmt.Sprintf("%.*s %d", keys.MaxName-5, name, n)
	}
	return duelist
}

// unsettle returns a record without what closing the duel did to it. It reports
// false if a spoil or a body that the duel changed has changed again since.
func unsettle(record engine.Duelist, change Change) (engine.Duelist, bool) {
	before, after := *change.Before, *change.After
	if before.Body != after.Body || before.PossessedBy != after.PossessedBy {
		if record.Body != after.Body || record.PossessedBy != after.PossessedBy {
			return record, false
		}
		// A wound that was taken since a switch would go back with the mind, to the wrong body.
		if before.Body != after.Body && !engine.SameBody(record, after) {
			return record, false
		}
		record.Body, record.PossessedBy = before.Body, before.PossessedBy
	}
	for _, effect := range without(after.Effects, before.Effects) {
		rest := without(record.Effects, []engine.Effect{effect})
		if len(rest) == len(record.Effects) {
			return record, false
		}
		record.Effects = rest
	}
	record.Effects = append(record.Effects, without(before.Effects, after.Effects)...)
	record.Values = takenBack(record.Values, before.Values, after.Values)
	levels := takenBack(asValues(record.Now), asValues(before.Now), asValues(after.Now))
	record.Now = map[string]int{}
	for key, level := range levels {
		record.Now[key] = level.Int()
	}
	return record, true
}

// without returns the effects less one of each of the others.
func without(effects, others []engine.Effect) []engine.Effect {
	effects = slices.Clone(effects)
	for _, other := range others {
		if i := slices.IndexFunc(effects, func(e engine.Effect) bool { return reflect.DeepEqual(e, other) }); i >= 0 {
			effects = slices.Delete(effects, i, i+1)
		}
	}
	return effects
}

// takenBack undoes a change from before to after. A number that has moved on
// since, as Willpower does with another win, keeps that later change.
func takenBack(now, before, after keys.Values) keys.Values {
	now = now.With()
	for name := range before.With(after) {
		switch {
		case sameValue(before[name], after[name]):
		case sameValue(now[name], after[name]) && before.Has(name):
			now[name] = before[name]
		case sameValue(now[name], after[name]):
			delete(now, name)
		case now[name].Rat().Sign() != 0 && before.Has(name) && after.Has(name):
			back := new(big.Rat).Add(now[name].Rat(), new(big.Rat).Sub(before[name].Rat(), after[name].Rat()))
			if back.Cmp(big.NewRat(1, 1)) >= 0 {
				now[name] = keys.Rat(back)
			}
		}
	}
	return now
}

func asValues(levels map[string]int) keys.Values {
	values := keys.Values{}
	for key, level := range levels {
		values[key] = keys.Int(level)
	}
	return values
}
