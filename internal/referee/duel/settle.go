package duel

import (
	"bytes"
	"encoding/json"
	"fmt"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// settle works out what a closing duel does to the roster.
func (d *Duel) settle(step *draft) {
	saved := [2]*engine.Duelist{d.saved(engine.Left), d.saved(engine.Right)}
	var party [2]*engine.Duelist
	for _, seat := range engine.Seats {
		if saved[seat] != nil {
			party[seat] = new(saved[seat].Clone())
		} else {
			party[seat] = d.stranger(seat, saved[seat.Other()] != nil)
		}
	}
	step.state.Settle(party, &step.log)
	for _, seat := range engine.Seats {
		// A stranger joins the roster when it has traded places with a saved mind.
		other := seat.Other()
		joins := saved[seat] == nil && party[seat].Body != "" && saved[other] != nil && party[other].Body != saved[other].Body
		if joins || saved[seat] != nil && !same(*saved[seat], *party[seat]) {
			step.Changes = append(step.Changes, Change{Before: saved[seat], After: party[seat]})
		}
	}
}

func (d *Duel) saved(seat engine.Seat) *engine.Duelist {
	name := d.Record.Setup.Sides[seat][engine.DuelistKey].String()
	if name == "" || d.roster == nil {
		return nil
	}
	duelist, err := d.roster(name)
	if err != nil {
		return nil
	}
	return &duelist
}

// stranger makes a record for a duelist who is not in the roster. One that may
// join it gets a name that is free there.
func (d *Duel) stranger(seat engine.Seat, mayJoin bool) *engine.Duelist {
	side, name := d.Record.Setup.Sides[seat], d.Record.Setup.Names()[seat]
	duelist := &engine.Duelist{Name: name, Values: keys.Values{}}
	for _, key := range append(keys.Set{{Name: engine.HiddenKey}}, d.rules().Duelist[seat]...) {
		if side.Has(key.Name) && !key.Level {
			duelist.Values[key.Name] = side[key.Name]
		}
	}
	for n := 2; mayJoin; n++ {
		if _, err := d.roster(duelist.Name); err != nil {
			break
		}
		duelist.Name = fmt.Sprintf("%.*s %d", keys.MaxName-5, name, n)
	}
	return duelist
}

// same compares records as they are stored, where an empty table is no table.
func same(a, b engine.Duelist) bool {
	x, errX := json.Marshal(a.Clone())
	y, errY := json.Marshal(b.Clone())
	return errX == nil && errY == nil && bytes.Equal(x, y)
}
