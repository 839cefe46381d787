package mindscape

import (
	"duelbox/engine"
	"duelbox/engine/keys"
)

const tangentsTrack = "tangents"

// disrupt is a blow from outside that breaks a duelist's concentration.
const disrupt engine.Verb = "disrupt"

func (r *rules) Commands(s state) []engine.Command {
	if s.Round.Phase == choosing {
		return nil
	}
	return []engine.Command{{Verb: disrupt, Seat: engine.Left}, {Verb: disrupt, Seat: engine.Right}}
}

func (r *rules) Obey(s state, command engine.Command, log *engine.Log) state {
	seat := command.Seat
	switch {
	case command.Verb == engine.Yield:
		return s.decided(seat.Other().Wins())
	case command.Verb == disrupt:
		s.Round.Disrupted[seat] = true
		if s.Round.Phase == attacking {
			return r.attackFrom(s, s.Round.Attack, log)
		}
	case command.Track == pspKey:
		s.PSP[seat] = int16(command.Value)
	case command.Track == tangentsTrack:
		s.Tangents[seat] = int16(command.Value)
		if command.Value >= contact && s.Winner == engine.Undecided {
			return s.decided(seat.Wins())
		}
	}
	return s
}

func (r *rules) Standing(s state, seat engine.Seat) engine.Standing {
	standing := engine.Standing{Tracks: []engine.Track{
		{Name: pspKey, Key: pspKey, Label: "PSP", Style: engine.Gauge, Value: int(s.PSP[seat]), Full: r.minds[seat].psp},
		{Name: tangentsTrack, Label: "Tangents", Style: engine.Tally, Value: int(s.Tangents[seat]), Full: contact},
	}}
	if s.Opening && r.minds[seat].surprised {
		standing.Marks = append(standing.Marks, "surprised")
	}
	if s.Round.Disrupted[seat] {
		standing.Marks = append(standing.Marks, "disrupted")
	}
	return standing
}

func (r *rules) Notes(s state) []engine.Text {
	var notes []engine.Text
	for _, seat := range engine.Seats {
		name := r.minds[seat].name
		if s.Opening && r.minds[seat].surprised {
			notes = append(notes, engine.Textf("%s is surprised, and this round can attack only behind mind blank or no defense.", name))
		}
		if s.Tangents[seat] >= contact {
			notes = append(notes, engine.Textf("%s is open to the telepathic powers of %s.", r.minds[seat.Other()].name, name))
		}
	}
	if s.Round.Phase != choosing {
		notes = append(notes, "If a blow from outside lands on a duelist, disrupt it: its attacks not yet rolled are lost.")
	}
	return notes
}

// keep gives a record with no PSPs those given for this duel.
func keep(d *engine.Duelist, side keys.Values) map[string]int {
	d.Values = keys.Values{pspKey: side[pspKey]}.With(d.Values)
	return map[string]int{pspKey: d.Full()[pspKey].Int()}
}

// Settle records the PSPs that are left. A record that has none takes the
// duel's starting value as its full one.
func (r *rules) Settle(s state, party [2]*engine.Duelist, _ *engine.Log) {
	for seat, d := range party {
		d.Values = keys.Values{pspKey: keys.Int(r.minds[seat].psp)}.With(d.Values)
		d.Drain(pspKey, int(s.PSP[seat]), d.Full()[pspKey].Int())
	}
}

var pspsAnHour = map[engine.Activity]int{engine.Exerted: 0, engine.Active: 3, engine.Resting: 6, engine.Asleep: 12}

func recoverPSPs(d *engine.Duelist, rounds int, activity engine.Activity) {
	d.Regain(pspKey, d.Full()[pspKey].Int(), pspsAnHour[activity], engine.RoundsPerHour, rounds)
}
