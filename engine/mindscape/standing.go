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
	case command.Verb == engine.Bonus:
		s.Bonus.Obey(command)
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
		{Name: pspKey, Key: pspKey, Label: r.words.Say("PSP"), Style: engine.Gauge, Value: int(s.PSP[seat]), Full: r.minds[seat].psp},
		{Name: tangentsTrack, Label: r.words.Say("Tangents"), Style: engine.Tally, Value: int(s.Tangents[seat]), Full: contact},
	}}
	if s.Opening && r.minds[seat].surprised {
		standing.Marks = append(standing.Marks, "surprised")
	}
	if s.Round.Disrupted[seat] {
		standing.Marks = append(standing.Marks, "disrupted")
	}
	standing.Marks = append(standing.Marks, s.Bonus.Marks(seat)...)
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

// Settle leaves contact on the loser's record.
func (r *rules) Settle(s state, party [2]*engine.Duelist, _ *engine.Log) {
	if winner := s.Winner.Seat(); winner != engine.Nobody && s.Tangents[winner] >= contact {
		by := party[winner].Name
		party[winner.Other()].Suffer(engine.Effect{Name: "contact", By: by, Note: "is open to the telepathic powers of " + by})
	}
}

var pspsAnHour = map[engine.Activity]int{engine.Exerted: 0, engine.Active: 3, engine.Resting: 6, engine.Asleep: 12}

func recoverPSPs(d *engine.Duelist, rounds int, activity engine.Activity) {
	d.Regain(pspKey, d.Full()[pspKey].Int(), pspsAnHour[activity], engine.RoundsPerHour, rounds)
}
