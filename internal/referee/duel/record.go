package duel

import (
	"cmp"
	"encoding/json"
	"time"

	"duelbox/engine"
)

// Record is what is stored of a duel, apart from its steps. Its maps and lists
// are replaced and never changed, so copies may share them.
type Record struct {
	ID uint64
	// Setup is resolved, and follows edits to a saved duelist. Asked is how it
	// was written, for a rematch.
	Setup, Asked engine.Setup
	// Minds says who sits in each seat. Duels that share a duelist have the same
	// ID for it, and a saved duelist has that ID in the roster.
	Minds [2]engine.ID
	// Overridden lists the keys of the tracks that did not start at the saved
	// duelist's own level. Only what is lost on them comes off its record.
	Overridden [2][]string
	// Version is that of the ruleset's state, in every step.
	Version       int
	TurnsPerRound int
	// Seed is the secret that the box's dice come from. It is in no view or export.
	Seed uint64
	// Started is for people to read. The clock may be wrong, so order is by ID.
	Started time.Time
	// Visit is set for a duel in convention mode.
	Visit *Visit
	// Released is the turn at which the GM last let the duel into the next game round.
	Released int
	// Narrated counts the lines of narration used, by script.
	Narrated map[string]int

	// Steps counts the steps. The rest repeats the last one, so that a list of
	// duels reads none.
	Steps  int
	Turns  int
	Winner engine.Outcome
	Over   bool
}

// Visit is a duel's part in a convention day's figures.
type Visit struct {
	Day     int `json:"day"`
	Seconds int `json:"seconds"`
	// AgainstBox is set when the box played a seat from the start, or to a result.
	AgainstBox bool `json:"against_box,omitempty"`
	// Initials and Streak are the winner's, if a person won.
	Initials string `json:"initials,omitempty"`
	Streak   int    `json:"streak,omitempty"`
	// Ticket is set on a game of a tournament's match.
	Ticket string `json:"ticket,omitempty"`
}

// Leader is a line of a convention day's leaderboard.
type Leader struct {
	Initials string `json:"initials"`
	Streak   int    `json:"streak"`
}

// Step is one input and all that followed until a person was needed again.
// Steps are only ever appended: an undo is a step too.
type Step struct {
	// Input is the lines that `duelbox play` would take for it. Only the GM sees it.
	Input []string
	// Moves is the words of each revealed move.
	Moves  [2]string
	Events []engine.Event
	// Turn is the turn in which the step began, counted from 1, or 0 for the start.
	Turn int
	// Follows is the step whose place this one went on from. An undo goes on
	// from the step that it went back to, and stays there.
	Follows int
	Undo    bool
	// Command is set for a GM's command, which is undone by itself.
	Command bool
	// Outside is set for a change that another duel or an edit made. This duel's
	// undo never takes it back.
	Outside bool
	// Opens is set on the first of the steps that one undo takes back.
	Opens bool

	Place     Place
	Standings [2]engine.Standing
	Winner    engine.Outcome
	Over      bool
	// Changes is what closing the duel did to saved duelists: growth, spoils and bodies.
	Changes []Change
	// Ended lists the other duels that this step ended.
	Ended []uint64
}

// Place is all that is needed to go on from a step.
type Place struct {
	State json.RawMessage
	// Turn counts the turns that are finished.
	Turn int
	// Opening is set while dice are rolled before the first turn.
	Opening bool
	// Rolled counts this turn's dice by seat and label.
	Rolled map[string]int
	// Reveals counts the steps so far that have moves.
	Reveals int
	// LastChange is the turn in which a track last moved or the GM last stepped in.
	LastChange int
	Bots       [2]engine.Bot
	// Real says which seats roll real dice.
	Real [2]bool
	// Taken is how much has come off the saved record for each overridden track.
	Taken [2]map[string]int
}

// Change is a saved duelist's record before and after. A nil one does not exist.
type Change struct{ Before, After *engine.Duelist }

// ID says whose record it is.
func (c Change) ID() engine.ID { return cmp.Or(c.After, c.Before).ID }

// Log reads a duel's stored steps by number.
type Log func(i int) (Step, error)

// Entry is a step as an audience may see it.
type Entry struct {
	Step int `json:"step"`
	// Follows and Undo are the step's. An undo takes back every step between
	// Follows and itself, apart from those that came from outside.
	Follows int  `json:"follows"`
	Undo    bool `json:"undo,omitempty"`
	Outside bool `json:"outside,omitempty"`
	// Turn and Round are the turn and the game round in which the step began,
	// counted from 1, or 0 for the start.
	Turn   int            `json:"turn"`
	Round  int            `json:"round"`
	Input  []string       `json:"input,omitempty"`
	Events []engine.Event `json:"events,omitempty"`
	// Tracks is each seat's tracks afterwards.
	Tracks [2][]engine.Track `json:"tracks"`
	Winner engine.Outcome    `json:"winner"`
}

// outcome is the view of a step, without prompts or notes, and for no audience yet.
func (r Record) outcome(step Step) engine.View {
	names, hidden := r.Setup.Names(), r.Setup.Hidden()
	view := engine.View{Rules: r.Setup.Rules, Turn: step.Place.Turn, Winner: step.Winner, Over: step.Over, Events: step.Events}
	for _, seat := range engine.Seats {
		view.Sides[seat] = engine.Side{Name: names[seat], Standing: step.Standings[seat], Hidden: hidden[seat], Bot: step.Place.Bots[seat]}
	}
	return view
}

// Entry returns the duel's step number i for an audience. It runs no rules.
func (r Record) Entry(i int, step Step, audience engine.Audience) Entry {
	view, turns := r.outcome(step).For(audience), max(r.TurnsPerRound, 1)
	entry := Entry{
		Step: i, Follows: step.Follows, Undo: step.Undo, Outside: step.Outside, Events: view.Events, Winner: view.Winner,
		Turn: step.Turn, Round: (step.Turn + turns - 1) / turns,
		Tracks: [2][]engine.Track{view.Sides[engine.Left].Tracks, view.Sides[engine.Right].Tracks},
	}
	if audience == engine.GM {
		entry.Input = step.Input
	}
	return entry
}

// Undone says of each step whether it has been taken back. It holds one step at a time.
func (r Record) Undone(log Log) ([]bool, error) {
	undone := make([]bool, r.Steps)
	for i, back := r.Steps-1, r.Steps; i > 0; i-- {
		step, err := log(i)
		if err != nil {
			return nil, err
		}
		undone[i] = i > back && !step.Undo && !step.Outside
		if step.Undo {
			back = min(back, step.Follows)
		}
	}
	return undone, nil
}
