package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
)

// These types are the stored format, in the store and in a downloaded backup.
// A name in them never changes its meaning, and a new one reads as its zero value
// from older files. Events and set-ups are stored in the fixed form that
// `duelbox play --json` and the exports have.

type storedRecord struct {
	Setup         engine.Setup   `json:"setup"`
	Asked         engine.Setup   `json:"asked"`
	Minds         [2]engine.ID   `json:"minds"`
	Overridden    [2][]string    `json:"overridden,omitzero"`
	Version       int            `json:"version"`
	TurnsPerRound int            `json:"turns_per_round"`
	Started       time.Time      `json:"started"`
	Visit         *storedVisit   `json:"visit,omitempty"`
	Released      int            `json:"released,omitempty"`
	Narrated      map[string]int `json:"narrated,omitempty"`
	Turns         int            `json:"turns"`
	Winner        engine.Outcome `json:"winner,omitzero"`
	Over          bool           `json:"over,omitempty"`
}

type storedVisit struct {
	Day        int    `json:"day"`
	Seconds    int    `json:"seconds"`
	AgainstBox bool   `json:"against_box,omitempty"`
	Initials   string `json:"initials,omitempty"`
	Streak     int    `json:"streak,omitempty"`
	Ticket     string `json:"ticket,omitempty"`
}

func storeRecord(r duel.Record) storedRecord {
	stored := storedRecord{
		Setup: r.Setup, Asked: r.Asked, Minds: r.Minds, Overridden: r.Overridden, Version: r.Version, TurnsPerRound: r.TurnsPerRound,
		Started: r.Started, Released: r.Released, Narrated: r.Narrated, Turns: r.Turns, Winner: r.Winner, Over: r.Over,
	}
	if r.Visit != nil {
		stored.Visit = new(storedVisit(*r.Visit))
	}
	return stored
}

func (r storedRecord) load(id, seed uint64, steps int) duel.Record {
	return duel.Record{
		ID: id, Seed: seed, Steps: steps, Visit: (*duel.Visit)(r.Visit),
		Setup: r.Setup, Asked: r.Asked, Minds: r.Minds, Overridden: r.Overridden, Version: r.Version, TurnsPerRound: r.TurnsPerRound,
		Started: r.Started, Released: r.Released, Narrated: r.Narrated, Turns: r.Turns, Winner: r.Winner, Over: r.Over,
	}
}

type storedStep struct {
	Input     []string          `json:"input,omitempty"`
	Moves     [2]string         `json:"moves,omitzero"`
	Events    []engine.Event    `json:"events,omitempty"`
	Turn      int               `json:"turn"`
	Follows   int               `json:"follows"`
	Undo      bool              `json:"undo,omitempty"`
	Command   bool              `json:"command,omitempty"`
	Outside   bool              `json:"outside,omitempty"`
	Opens     bool              `json:"opens,omitempty"`
	Place     storedPlace       `json:"place"`
	Standings [2]storedStanding `json:"standings"`
	Winner    engine.Outcome    `json:"winner,omitzero"`
	Over      bool              `json:"over,omitempty"`
	Changes   []storedChange    `json:"changes,omitempty"`
	Ended     []uint64          `json:"ended,omitempty"`
}

type storedPlace struct {
	State      json.RawMessage   `json:"state,omitempty"`
	Turn       int               `json:"turn"`
	Opening    bool              `json:"opening,omitempty"`
	Rolled     map[string]int    `json:"rolled,omitempty"`
	Reveals    int               `json:"reveals,omitempty"`
	LastChange int               `json:"last_change,omitempty"`
	Bots       [2]engine.Bot     `json:"bots,omitzero"`
	Real       [2]bool           `json:"real,omitzero"`
	Taken      [2]map[string]int `json:"taken,omitzero"`
}

func storeStep(s duel.Step) storedStep {
	return storedStep{
		Input: s.Input, Moves: s.Moves, Events: s.Events, Turn: s.Turn, Follows: s.Follows, Undo: s.Undo, Command: s.Command,
		Outside: s.Outside, Opens: s.Opens, Winner: s.Winner, Over: s.Over, Ended: s.Ended,
		Place: storedPlace(s.Place), Changes: each(s.Changes, storeChange),
		Standings: [2]storedStanding{storeStanding(s.Standings[0]), storeStanding(s.Standings[1])},
	}
}

func (s storedStep) load() duel.Step {
	return duel.Step{
		Input: s.Input, Moves: s.Moves, Events: s.Events, Turn: s.Turn, Follows: s.Follows, Undo: s.Undo, Command: s.Command,
		Outside: s.Outside, Opens: s.Opens, Winner: s.Winner, Over: s.Over, Ended: s.Ended,
		Place: duel.Place(s.Place), Changes: each(s.Changes, storedChange.load),
		Standings: [2]engine.Standing{s.Standings[0].load(), s.Standings[1].load()},
	}
}

// check makes sure that reading or undoing step number i stays among the duel's steps, and ends.
func (s storedStep) check(i int) error {
	switch {
	case s.Follows < 0 || s.Follows >= max(i, 1):
		return fmt.Errorf("step %d does not follow an earlier one", i)
	case i == 0 && (s.Command || s.Outside || s.Undo):
		return errors.New("step 0 cannot begin a duel")
	case !s.Undo && slices.ContainsFunc(s.Changes, func(c storedChange) bool { return c.After == nil }):
		return fmt.Errorf("step %d removes a duelist", i)
	}
	return nil
}

type storedStanding struct {
	Tracks []storedTrack `json:"tracks"`
	Marks  []engine.Text `json:"marks,omitempty"`
	Covert bool          `json:"covert,omitempty"`
}

type storedTrack struct {
	Name    string       `json:"name"`
	Label   string       `json:"label"`
	Key     string       `json:"key,omitempty"`
	Style   engine.Style `json:"style"`
	Value   int          `json:"value"`
	Full    int          `json:"full"`
	Min     int          `json:"min,omitempty"`
	Hidden  bool         `json:"hidden,omitempty"`
	Absorbs bool         `json:"absorbs,omitempty"`
	Shared  bool         `json:"shared,omitempty"`
}

func storeStanding(s engine.Standing) storedStanding {
	return storedStanding{each(s.Tracks, func(t engine.Track) storedTrack { return storedTrack(t) }), s.Marks, s.Covert}
}

func (s storedStanding) load() engine.Standing {
	return engine.Standing{Tracks: each(s.Tracks, func(t storedTrack) engine.Track { return engine.Track(t) }), Marks: s.Marks, Covert: s.Covert}
}

type storedChange struct {
	Before *storedDuelist `json:"before"`
	After  *storedDuelist `json:"after"`
}

func storeChange(c duel.Change) storedChange {
	return storedChange{storeDuelist(c.Before), storeDuelist(c.After)}
}

func (c storedChange) load() duel.Change {
	return duel.Change{Before: c.Before.load(), After: c.After.load()}
}

type storedDuelist struct {
	ID          engine.ID      `json:"id"`
	Name        string         `json:"name"`
	Values      keys.Values    `json:"values"`
	Now         map[string]int `json:"now,omitempty"`
	Banked      map[string]int `json:"banked,omitempty"`
	Effects     []storedEffect `json:"effects,omitempty"`
	Body        string         `json:"body,omitempty"`
	PossessedBy string         `json:"possessed_by,omitempty"`
	Notes       string         `json:"notes,omitempty"`
	Groups      []string       `json:"groups,omitempty"`
}

type storedEffect struct {
	Name   string            `json:"name"`
	Note   string            `json:"note,omitempty"`
	Kind   engine.EffectKind `json:"kind,omitempty"`
	By     string            `json:"by,omitempty"`
	From   string            `json:"from,omitempty"`
	Rounds int               `json:"rounds,omitempty"`
	Change map[string]int    `json:"change,omitempty"`
	Bars   bool              `json:"bars,omitempty"`
}

func storeDuelist(d *engine.Duelist) *storedDuelist {
	if d == nil {
		return nil
	}
	return &storedDuelist{
		ID: d.ID, Name: d.Name, Values: d.Values, Now: d.Now, Banked: d.Banked, Body: d.Body, PossessedBy: d.PossessedBy,
		Notes: d.Notes, Groups: d.Groups, Effects: each(d.Effects, func(e engine.Effect) storedEffect { return storedEffect(e) }),
	}
}

func (d *storedDuelist) load() *engine.Duelist {
	if d == nil {
		return nil
	}
	return &engine.Duelist{
		ID: d.ID, Name: d.Name, Values: d.Values.With(), Now: d.Now, Banked: d.Banked, Body: d.Body, PossessedBy: d.PossessedBy,
		Notes: d.Notes, Groups: d.Groups, Effects: each(d.Effects, func(e storedEffect) engine.Effect { return engine.Effect(e) }),
	}
}

// each converts a list, and keeps an empty one nil.
func each[From, To any](list []From, convert func(From) To) []To {
	if len(list) == 0 {
		return nil
	}
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
