package engine

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"duelbox/engine/keys"
)

// Game time is counted in rounds of one minute.
const (
	RoundsPerTurn = 10
	RoundsPerHour = 60
)

// Activity is how a duelist spends time between duels.
type Activity string

// The activities, from the hardest to the lightest.
const (
	Exerted Activity = "exerted"
	Active  Activity = "active"
	Resting Activity = "resting"
	Asleep  Activity = "asleep"
)

// ID identifies a duelist. It is drawn at random, and means nothing.
type ID string

// Duelist is a mind that lasts from one duel to the next.
type Duelist struct {
	// ID stays the same when the duelist is renamed or imported again.
	ID   ID     `json:"id,omitempty"`
	Name string `json:"name"`
	// Values holds its full numbers, under the keys of any ruleset.
	Values keys.Values `json:"values"`
	// Now holds the level of each track that is not full, under the key that
	// starts a duel with it.
	Now map[string]int `json:"now,omitempty"`
	// Banked is the part of a point that each of those has recovered, in 600ths.
	Banked  map[string]int `json:"banked,omitempty"`
	Effects []Effect       `json:"effects,omitempty"`
	// Body names the body or thing that this mind is in, unless that is its own.
	Body string `json:"body,omitempty"`
	// PossessedBy names a spirit that possesses it.
	PossessedBy string `json:"possessed_by,omitempty"`
	// Notes is the GM's own text, which no duel reads or shows.
	Notes string `json:"notes,omitempty"`
	// Groups names the groups that it belongs to, such as the party.
	Groups []string `json:"groups,omitempty"`
}

// Clone returns a copy that shares nothing that can change.
func (d Duelist) Clone() Duelist {
	d.Values, d.Now, d.Banked = d.Values.With(), maps.Clone(d.Now), maps.Clone(d.Banked)
	d.Effects, d.Groups = slices.Clone(d.Effects), slices.Clone(d.Groups)
	return d
}

// InGroup reports whether the duelist belongs to a group, however that is spelled.
func (d Duelist) InGroup(group string) bool {
	_, found := keys.Match(group, d.Groups)
	return found
}

// Full returns the duelist's numbers as its effects leave them. Effects add
// up, and never take a number below 1.
func (d Duelist) Full() keys.Values {
	full, changes := d.Values.With(), map[string]int{}
	for _, effect := range d.Effects {
		for key, change := range effect.Change {
			changes[key] += change
		}
	}
	for key, change := range changes {
		if change != 0 && full.Has(key) {
			full[key] = full[key].Plus(change)
			if full[key].Int() < 1 {
				full[key] = keys.Int(1)
			}
		}
	}
	return full
}

// Current returns the values with which the duelist would start a duel.
func (d Duelist) Current() keys.Values {
	current := d.Full()
	for key, level := range d.Now {
		current[key] = keys.Int(level)
	}
	return current
}

// Drain records a track's level. One at or above full needs no record.
func (d *Duelist) Drain(key string, level, full int) {
	if level >= full {
		delete(d.Now, key)
		delete(d.Banked, key)
		return
	}
	if d.Now == nil {
		d.Now = map[string]int{}
	}
	d.Now[key] = level
}

// Regain lets a drained track recover for some rounds, at so many points in
// every period of rounds. The period must divide ten hours evenly. Parts of a point are kept.
func (d *Duelist) Regain(key string, full, points, period, rounds int) {
	const parts = 10 * RoundsPerHour
	level, drained := d.Now[key]
	if !drained {
		return
	}
	gained := int64(d.Banked[key]) + int64(rounds)*int64(points)*int64(parts/period)
	if d.Banked == nil {
		d.Banked = map[string]int{}
	}
	d.Banked[key] = int(gained % parts)
	maps.DeleteFunc(d.Banked, func(_ string, banked int) bool { return banked == 0 })
	d.Drain(key, level+int(min(gained/parts, 2*MaxTrack)), full)
}

// Equal reports whether two records are the same, where an empty table is no table.
func (d Duelist) Equal(other Duelist) bool {
	a, _ := json.Marshal(d.Clone()) // nothing in a duelist can fail
	b, _ := json.Marshal(other.Clone())
	return bytes.Equal(a, b)
}
