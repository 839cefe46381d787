package spiritworld

import (
	"fmt"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// Settle writes dissipation and possession into the records.
func (r *rules) Settle(s state, party [2]*engine.Duelist, log *engine.Log) {
	for _, seat := range engine.Seats {
		d, record := &r.duelists[seat], party[seat]
		if d.dissipated(&s.Sides[seat]) {
			afflict(seat, record, d.dissipation(), log)
			// If it reforms, it has 1 hit point.
			record.Drain(hpKey, 1, keep(record, d.values)[hpKey])
		}
		if s.Possessed && d.mortal {
			spirit, by := &r.duelists[seat.Other()], party[seat.Other()].Name
			note := fmt.Sprintf("%s, by %s. %s %s", spirit.possession, by, possessionMeans[spirit.possession], presets.Of(spirit.values).Note)
			afflict(seat, record, engine.Effect{Name: "possessed", Kind: engine.Possession, By: by, Note: strings.TrimRight(note, ". ")}, log)
		}
	}
}

func (d *duelist) dissipated(s *side) bool { return !d.mortal && s.HP[0] == 0 }

func (d *duelist) dissipation() engine.Effect {
	effect := engine.Effect{Name: "dissipated", Note: "gone for good", Bars: true}
	if d.values["reforms"].Bool() {
		effect.Note, effect.Rounds = "reforms with 1 hit point after POW hours", d.pow*engine.RoundsPerHour
	}
	return effect
}

func afflict(seat engine.Seat, record *engine.Duelist, effect engine.Effect, log *engine.Log) {
	record.Suffer(effect)
	log.Add(engine.Event{Kind: engine.Note, Seat: seat, Reach: engine.Private, Text: engine.Textf("%s is %s: %s.", record.Name, effect.Name, effect.Note)})
}

// keep copies into a record any number that recovery needs and that it lacks.
func keep(record *engine.Duelist, side keys.Values) map[string]int {
	has, lacks := numbers(record), keys.Values{}
	for _, key := range []string{kindKey, "pow", "con", "siz"} {
		if side.Has(key) && !has.Has(key) {
			lacks[key] = side[key]
		}
	}
	record.Values = record.Values.With(lacks)
	// The side may be of another kind than the record, for one duel.
	return fullLevels(numbers(record).With(keys.Values{kindKey: side[kindKey]}))
}

// numbers returns a record's full values, over those of its preset.
func numbers(record *engine.Duelist) keys.Values {
	return presets.Of(record.Values).Values.With(record.Full())
}

// fullLevels returns the full level of each track, by key. A record that gives
// a level outright, as for another ruleset's hit points, is never healed past it.
func fullLevels(v keys.Values) map[string]int {
	full := map[string]int{mpKey: given(v, mpKey, v["pow"].Int())}
	for _, part := range bodyOf(v) {
		full[part.key] = given(v, part.key, part.full)
	}
	return full
}

// recoverLevels gives back POW points in ten hours, or in five at rest.
func recoverLevels(record *engine.Duelist, rounds int, activity engine.Activity) {
	v := numbers(record)
	if !v.Has("pow") {
		return
	}
	hours := 10
	if activity == engine.Resting || activity == engine.Asleep {
		hours = 5
	}
	for key, full := range fullLevels(v) {
		record.Regain(key, full, v["pow"].Int(), hours*engine.RoundsPerHour, rounds)
	}
}
