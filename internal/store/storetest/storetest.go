// Package storetest fills stores with real duels, and stages their faults.
package storetest

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// Must fails the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Open opens a store until the test ends, or until it is closed.
func Open(t testing.TB, dir string) *store.Store {
	t.Helper()
	st, err := store.Open(dir, nil)
	Must(t, err)
	t.Cleanup(func() { _ = st.Close() })
	return st
}

// Started is when every duel here begins.
var Started = time.Date(2026, time.March, 14, 19, 30, 0, 0, time.UTC)

// Duel is a duel that commits its steps as the box does.
type Duel struct {
	*duel.Duel
	t  testing.TB
	st *store.Store
}

// Begin starts a duel from settings such as "left.duelist=Aldric right.willpower=16".
func Begin(t testing.TB, st *store.Store, rules, settings string) *Duel {
	t.Helper()
	asked := enginetest.Setup(settings)
	asked.Rules = rules
	return Start(t, st, asked)
}

// Start starts a duel, whose seed follows from its ID. It commits nothing yet.
func Start(t testing.TB, st *store.Store, asked engine.Setup) *Duel {
	t.Helper()
	setup, err := rulesets.Resolve(asked, st.Duelist)
	Must(t, err)
	record := duel.Record{ID: st.NextID(), Setup: setup, Asked: asked, Seed: 7_000_000_000_000 + st.NextID(), Started: Started}
	for _, seat := range engine.Seats {
		record.Minds[seat] = engine.ID(fmt.Sprint(seat, record.ID))
		if name := setup.Sides[seat][engine.DuelistKey]; !name.IsZero() {
			saved, err := st.Duelist(name.String())
			Must(t, err)
			record.Minds[seat] = saved.ID
		}
	}
	d, err := duel.New(record, st)
	Must(t, err)
	return &Duel{d, t, st}
}

// Resume goes on with a stored duel.
func Resume(t testing.TB, st *store.Store, id uint64) *Duel {
	t.Helper()
	record, err := st.Record(id)
	Must(t, err)
	d, err := duel.Resume(record, st.Log(id), st)
	Must(t, err)
	return &Duel{d, t, st}
}

// Commit commits the steps that are new, with what they did to the roster.
func (d *Duel) Commit() {
	made := d.Take(d.st.Log(d.Record.ID))
	d.st.Commit(store.Batch{Duels: []store.DuelChange{{Record: d.Record, Steps: made.Steps}}, Roster: store.EncodeRoster(made.Roster)})
}

// Save commits and writes.
func (d *Duel) Save() error {
	d.Commit()
	return d.st.Flush()
}

// Say obeys lines of `duelbox play`, committing after each.
func (d *Duel) Say(lines ...string) *Duel {
	d.t.Helper()
	Must(d.t, d.Save())
	for _, line := range lines {
		if err := d.Apply(line); err != nil {
			d.t.Fatalf("%s: %v", line, err)
		}
		Must(d.t, d.Save())
	}
	return d
}

// Advance makes one step at random with the box's dice, and commits nothing.
func (d *Duel) Advance() {
	d.t.Helper()
	if d.Paused() {
		Must(d.t, d.Apply("gm next"))
		return
	}
	for _, seat := range engine.Seats {
		if d.Wait().Choice[seat] {
			Must(d.t, d.Do(duel.Command{Verb: duel.Lock, Seat: seat, Words: d.AnyMove(seat)}))
		}
	}
	Must(d.t, d.Reveal())
}

// longest is where a random duel is ended, since some pairs cannot harm each other.
const longest = 60

// PlayOut plays to the end at random, and commits nothing.
func (d *Duel) PlayOut() *Duel {
	d.t.Helper()
	for !d.Last().Over && d.Record.Steps < longest {
		d.Advance()
	}
	if !d.Last().Over {
		Must(d.t, d.Apply("gm end"))
	}
	return d
}

// Name is the name of the ith duelist that Enrol saves.
func Name(i int) string { return fmt.Sprintf("Mind %04d", i) }

// Enrol saves so many duelists, each drained and under an effect.
func Enrol(t testing.TB, st *store.Store, duelists int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	var changes []duel.Change
	for i := range duelists {
		changes = append(changes, duel.Change{After: &engine.Duelist{
			ID:      engine.ID(fmt.Sprint("mind", i)),
			Name:    Name(i),
			Values:  keys.Values{"willpower": keys.Int(10 + random.IntN(16)), "wisdom": keys.Int(16), "psp": keys.Int(40)},
			Now:     map[string]int{"power": 1 + random.IntN(8), "psp": random.IntN(30)},
			Effects: []engine.Effect{{Name: "soul-bruise", Rounds: 120 + random.IntN(600), Change: map[string]int{"willpower": -2}}},
		}})
	}
	st.Commit(store.Batch{Roster: store.EncodeRoster(changes)})
	Must(t, st.Flush())
}

// RosterSize counts the saved duelists.
func RosterSize(t testing.TB, st *store.Store) int {
	t.Helper()
	duelists, err := st.Duelists()
	Must(t, err)
	return len(duelists)
}

// History is a whole stored duel.
type History struct {
	Record duel.Record
	Steps  []duel.Step
}

// Histories reads every duel of a snapshot.
func Histories(t testing.TB, now store.Snapshot) []History {
	t.Helper()
	var all []History
	for record, err := range now.Records() {
		Must(t, err)
		history := History{record, make([]duel.Step, record.Steps)}
		for i := range history.Steps {
			history.Steps[i], err = now.Log(record.ID)(i)
			Must(t, err)
		}
		all = append(all, history)
	}
	return all
}
