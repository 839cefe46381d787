package engine

import "strings"

// View is all that a screen may know of a duel. Unrevealed choices wait
// outside it, and it has no field that could hold one.
type View struct {
	Rules string  `json:"rules"`
	Turn  int     `json:"turn"`
	Sides [2]Side `json:"sides"`
	// Die is the die that the duel waits for: a real one, or the box's at a pause.
	Die    *DieView `json:"die,omitempty"`
	Winner Outcome  `json:"winner"`
	// Over is set when nothing more is asked for. Winner may still be undecided,
	// if the GM ended the duel or it was won covertly.
	Over bool `json:"over"`
	// Held is set while the duel waits at the end of a game round for the GM's word.
	Held bool `json:"held,omitempty"`
	// Events is what the latest step brought.
	Events []Event `json:"events,omitempty"`
	Notes  []Text  `json:"notes,omitempty"`
}

// Side is one seat's part of a View.
type Side struct {
	Name string `json:"name"`
	Standing
	Hidden bool `json:"hidden,omitempty"`
	// Bot names the computer opponent that plays this seat, if one does.
	Bot Bot `json:"bot,omitempty"`
	// Prompt is set while the seat has a choice to make, or to keep secret.
	Prompt *Prompt `json:"prompt,omitempty"`
	// Entered counts the presses of a Code so far.
	Entered int  `json:"entered,omitempty"`
	Locked  bool `json:"locked,omitempty"`
	// Again is set when the seat's last entry was impossible.
	Again bool `json:"again,omitempty"`
}

// Standing is how a seat is doing.
type Standing struct {
	// Tracks starts with the one that matters most.
	Tracks []Track `json:"tracks"`
	// Marks are a word or two each, such as "vulnerable".
	Marks []Text `json:"marks,omitempty"`
	// Covert is set when the seat has won in a way that stays secret if it is hidden.
	Covert bool `json:"covert,omitempty"`
}

// Style is how a track is drawn.
type Style string

// The styles of track.
const (
	Gauge    Style = "gauge"    // drains from Full
	Tally    Style = "tally"    // counts up to Full, in the open: it is never hidden
	Location Style = "location" // one of a body's hit locations
)

// Track is a number that the duel wears down or builds up.
type Track struct {
	// Name is the track's name in "gm set" and in JSON.
	Name  string `json:"name"`
	Label string `json:"label"`
	// Key is the track's key among a saved duelist's levels. It is empty for a
	// track that belongs to the pair, and so stays in the duel.
	Key   string `json:"-"`
	Style Style  `json:"style"`
	Value int    `json:"value"`
	// Full is the value of a full bar. The GM may set Value above it.
	Full int `json:"full"`
	// Min is the lowest that the GM can set.
	Min    int  `json:"min,omitempty"`
	Hidden bool `json:"hidden,omitempty"`
	// Absorbs marks a track that passes on to the next whatever damage it cannot take.
	Absorbs bool `json:"-"`
	// Shared marks a track worked out from both seats' numbers, which is hidden if either is.
	Shared bool `json:"shared,omitempty"`
}

// DieView is a die that is being waited for.
type DieView struct {
	Seat    Seat   `json:"seat"`
	Purpose string `json:"purpose"`
	// Sides is 0 when it would give away a hidden number.
	Sides int `json:"sides"`
	// Real is set when a person rolls it. Otherwise the box will, after a pause.
	Real    bool `json:"real,omitempty"`
	Private bool `json:"-"`
	// Number counts a real die that follows others of the same roll, from 2, and After is the face of the one before.
	Number int `json:"number,omitempty"`
	After  int `json:"after,omitempty"`
}

// WaitsFor says in a few words what the duel waits for, such as "Ann to choose".
func (v View) WaitsFor() string {
	var choosers []string
	for _, side := range v.Sides {
		if side.Prompt != nil && !side.Locked {
			choosers = append(choosers, side.Name)
		}
	}
	switch {
	case v.Over:
		return "nothing"
	case v.Held:
		return "the next round"
	case v.Die != nil && v.Die.Real:
		return v.Sides[v.Die.Seat].Name + "'s d" + Shown(v.Die.Sides, v.Die.Sides == 0)
	case v.Die != nil:
		return "a roll"
	case choosers == nil:
		return "the reveal"
	case v.Winner != Undecided:
		return choosers[0] + " to choose spoils"
	}
	return strings.Join(choosers, " and ") + " to choose"
}
