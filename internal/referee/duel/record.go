package duel

import (
	"encoding/json"
	"time"

	"duelbox/engine"
)

// Record is what is stored of a duel, apart from its steps.
type Record struct {
	ID uint64 `json:"id"`
	// Setup is resolved, and Asked is how it was written, for a rematch.
	Setup engine.Setup `json:"setup"`
	Asked engine.Setup `json:"asked"`
	// Seed is the secret that the box's dice come from. It is in no view or export.
	Seed uint64 `json:"seed,omitempty"`
	// Started is for people to read. The clock may be wrong, so order is by ID.
	Started time.Time `json:"started"`
	// Visit is set for a duel in convention mode.
	Visit *Visit `json:"visit,omitempty"`

	// The rest repeats the last step, so that a list of duels reads no steps.
	Turns  int            `json:"turns"`
	Winner engine.Outcome `json:"winner"`
	Over   bool           `json:"over"`
}

// Visit is a duel's part in a convention day's figures.
type Visit struct {
	Day     int `json:"day"`
	Seconds int `json:"seconds"`
	// AgainstBox is set when the box took a seat.
	AgainstBox bool `json:"against_box,omitempty"`
	// Initials and Streak are the winner's, if a person won.
	Initials string `json:"initials,omitempty"`
	Streak   int    `json:"streak,omitempty"`
}

// Step is one input and all that followed until a person was needed again.
// Steps are only ever appended: an undo is a step too.
type Step struct {
	// Input is the lines that `duelbox play` would take for it. Only the GM sees it.
	Input []string `json:"input,omitempty"`
	// Moves is the words of each revealed move.
	Moves  [2]string      `json:"moves,omitzero"`
	Events []engine.Event `json:"events,omitempty"`
	// Follows is the step whose place this one went on from. An undo goes on
	// from the step that it went back to, and stays there.
	Follows int  `json:"follows"`
	Undo    bool `json:"undo,omitempty"`
	// Command is set for a GM's command, which is undone by itself.
	Command bool `json:"command,omitempty"`
	// Opens is set on the first of the steps that one undo takes back.
	Opens bool `json:"opens,omitempty"`

	Place     Place              `json:"place"`
	Standings [2]engine.Standing `json:"standings"`
	Winner    engine.Outcome     `json:"winner"`
	Over      bool               `json:"over,omitempty"`
	// Changes are committed to the roster with the step.
	Changes []Change `json:"changes,omitempty"`
}

// Place is all that is needed to go on from a step.
type Place struct {
	State json.RawMessage `json:"state"`
	// Turn counts the turns that are finished.
	Turn int `json:"turn"`
	// Opening is set while dice are rolled before the first turn.
	Opening bool `json:"opening,omitempty"`
	// Rolled counts this turn's dice by seat and purpose.
	Rolled map[string]int `json:"rolled,omitempty"`
	Bots   [2]engine.Bot  `json:"bots,omitzero"`
	// Real says which seats roll real dice.
	Real [2]bool `json:"real,omitzero"`
}

// Change is a saved duelist's record before and after. A nil one does not exist.
type Change struct {
	Before *engine.Duelist `json:"before"`
	After  *engine.Duelist `json:"after"`
}

// History is a duel as it was shown. It is read without running any rules.
type History struct {
	Record Record `json:"record"`
	Steps  []Step `json:"steps"`
}

// Entry is a step as an audience may see it.
type Entry struct {
	Step int `json:"step"`
	// Follows and Undo are the step's. An undo takes back every step between
	// Follows and itself.
	Follows int            `json:"follows"`
	Undo    bool           `json:"undo,omitempty"`
	Turn    int            `json:"turn"`
	Input   []string       `json:"input,omitempty"`
	Events  []engine.Event `json:"events,omitempty"`
	// Tracks is each seat's tracks afterwards.
	Tracks [2][]engine.Track `json:"tracks"`
	Winner engine.Outcome    `json:"winner"`
}

// outcome is the view of a step, without prompts or notes, and for no audience yet.
func (h History) outcome(i int) engine.View {
	step, names, hidden := h.Steps[i], h.Record.Setup.Names(), h.Record.Setup.Hidden()
	view := engine.View{Rules: h.Record.Setup.Rules, Turn: step.Place.Turn, Winner: step.Winner, Over: step.Over, Events: step.Events}
	for _, seat := range engine.Seats {
		view.Sides[seat] = engine.Side{Name: names[seat], Standing: step.Standings[seat], Hidden: hidden[seat], Bot: step.Place.Bots[seat]}
	}
	return view
}

// Entry returns step i for an audience. Its Turn is the one in which the step
// began, counted from 1, or 0 for the start.
func (h History) Entry(i int, audience engine.Audience) Entry {
	step, view := h.Steps[i], h.outcome(i).For(audience)
	entry := Entry{
		Step: i, Follows: step.Follows, Undo: step.Undo, Events: view.Events, Winner: view.Winner,
		Tracks: [2][]engine.Track{view.Sides[engine.Left].Tracks, view.Sides[engine.Right].Tracks},
	}
	if from := h.Steps[step.Follows]; i > 0 {
		// Spoils belong to the turn that won them.
		if entry.Turn = from.Place.Turn; from.Winner == engine.Undecided || entry.Turn == 0 {
			entry.Turn++
		}
	}
	if audience == engine.GM {
		entry.Input = step.Input
	}
	return entry
}

// head is the step whose place the duel is at.
func (h History) head() int {
	last := len(h.Steps) - 1
	if h.Steps[last].Undo {
		return h.Steps[last].Follows
	}
	return last
}

// Undone says of each step whether it has been taken back.
func (h History) Undone() []bool {
	undone := make([]bool, len(h.Steps))
	for i, step := range h.Steps {
		undone[i] = i > 0 && !step.Undo
	}
	for i := h.head(); i > 0; i = h.Steps[i].Follows {
		undone[i] = false
	}
	return undone
}

// Leader is a line of a convention day's leaderboard.
type Leader struct {
	Initials string `json:"initials"`
	Streak   int    `json:"streak"`
}
