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
	st, err := store.Open(dir)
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
	// saved counts the steps that are committed.
	saved int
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
	id := st.NextID()
	d, err := duel.New(duel.Record{ID: id, Setup: setup, Asked: asked, Seed: 7_000_000_000_000 + id, Started: Started}, st.Duelist)
	Must(t, err)
	return &Duel{Duel: d, t: t, st: st}
}

// Save commits the steps that are new.
func (d *Duel) Save() error {
	first := d.saved
	d.saved = len(d.Steps)
	return d.st.Commit(d.Record, first, d.Steps[first:])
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
		Must(d.t, d.Next())
		return
	}
	for _, seat := range engine.Seats {
		if d.Wait().Choice[seat] {
			Must(d.t, d.Lock(seat, d.AnyMove(seat)))
		}
	}
	Must(d.t, d.Reveal())
}

// longest is where a random duel is ended, since some pairs cannot harm each other.
const longest = 60

// PlayOut plays to the end at random, and commits nothing.
func (d *Duel) PlayOut() *Duel {
	d.t.Helper()
	for !d.Last().Over && len(d.Steps) < longest {
		d.Advance()
	}
	d.End()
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
			Name:    Name(i),
			Values:  keys.Values{"willpower": keys.Int(10 + random.IntN(16)), "wisdom": keys.Int(16), "psp": keys.Int(40)},
			Now:     map[string]int{"power": 1 + random.IntN(8), "psp": random.IntN(30)},
			Effects: []engine.Effect{{Name: "soul-bruise", Rounds: 120 + random.IntN(600), Change: map[string]int{"willpower": -2}}},
		}})
	}
	Must(t, st.ChangeRoster(changes))
}
