package enginetest

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"testing"

	"duelbox/engine"
)

var duels = flag.Uint64("conform", 24, "how many random duels of each ruleset to check")

const (
	// Some duelists cannot hurt each other, so a duel this long is given up.
	longDuel = 3000
	// Every check is made at this many first steps, and at one later step in this many.
	closeLook = 25
)

// Conform checks a ruleset against everything that the engine promises of it,
// over seeded random duels that vary its example.
func Conform(t *testing.T, rules *engine.Ruleset, example engine.Setup) {
	resolved, err := rules.Resolve(example, nil)
	if err != nil {
		t.Fatalf("the example cannot be played: %v", err)
	}
	t.Run("description", func(t *testing.T) {
		if rules.Summary == "" || rules.Source == "" || len(rules.Card(nil)) == 0 || example.Rules != rules.Name {
			t.Error("a ruleset needs a summary, a source, a card and an example of its own")
		}
		if rules.Version < 1 || rules.TurnsPerRound < 1 || rules.Keep == nil {
			t.Fatal("a ruleset needs a Version, TurnsPerRound and Keep")
		}
		checkKeys(t, rules)
		if rules.Recover != nil {
			rules.Recover(&engine.Duelist{Name: "Stranger"}, engine.RoundsPerHour, engine.Resting)
		}
	})
	t.Run("the example ends", func(t *testing.T) {
		for seed := range *duels / 8 {
			if !play(t, rules, resolved, rand.New(rand.NewPCG(seed, 1)), false) {
				t.Errorf("seed %d: no end in %d steps", seed, longDuel)
			}
		}
	})
	t.Run("random duels", func(t *testing.T) {
		for seed := uint64(0); seed < *duels && !t.Failed(); seed++ {
			random := rand.New(rand.NewPCG(seed, 2))
			play(t, rules, randomSetup(t, rules, example, random), random, seed%2 == 0)
		}
	})
	t.Run("hidden numbers", func(t *testing.T) {
		for seed := uint64(0); seed < *duels && !t.Failed(); seed++ {
			random := rand.New(rand.NewPCG(seed, 3))
			checkHidden(t, rules, randomSetup(t, rules, example, random), random)
		}
	})
}

// play runs one random duel, and reports whether it ended without being given up.
func play(t *testing.T, rules *engine.Ruleset, setup engine.Setup, random *rand.Rand, meddle bool) bool {
	d := start(t, rules, setup)
	defer func() {
		if t.Failed() {
			t.Logf("set-up %s\nstate %s", asJSON(setup), d.State.Save())
		}
	}()
	if len(rules.Card(setup.House)) == 0 {
		t.Fatal("these house rules leave no card")
	}
	if wait := d.State.Wait(); !wait.Fresh && !wait.Rolls() && !wait.Over() {
		t.Fatal("there is a choice before the first turn")
	}
	// The replay has rules of its own, no log, and only what was saved to go on.
	replay, step := start(t, rules, setup).State, 0
	for ; !d.State.Wait().Over(); step++ {
		before := d.State
		if step < closeLook || random.IntN(closeLook) == 0 || before.Wait().Winner != engine.Undecided {
			checkState(t, rules, d, random)
			replay = reload(t, replay, before)
		}
		do := nextInput(before, random, meddle, step >= longDuel)
		if d.State, replay = do(before, &d.Log), do(replay, nil); d.State != do(before, nil) || !bytes.Equal(replay.Save(), d.State.Save()) {
			t.Fatalf("from %s, the same input gave %s with a log and %s in a replay", before.Save(), d.State.Save(), replay.Save())
		}
		if was := before.Wait().Winner; was != engine.Undecided && d.State.Wait().Winner != was {
			t.Fatalf("the winner changed from %s", was)
		}
		checkWait(t, d.State)
		checkEvents(t, d.Log.Events)
		if d.Log.Events = nil; t.Failed() || step > 2*longDuel {
			t.Fatalf("stopped at step %d", step)
		}
	}
	checkState(t, rules, d, random)
	return step <= longDuel
}

func nextInput(s engine.State, random *rand.Rand, meddle, giveUp bool) input {
	if s.Wait().Winner != engine.Undecided {
		return randomInput(s, random)
	}
	seat := pick(random, engine.Seats[:])
	var command engine.Command
	switch own := s.Commands(); {
	case giveUp || meddle && random.IntN(200) == 0:
		command = engine.Command{Verb: engine.Yield, Seat: seat}
	case meddle && len(own) > 0 && random.IntN(5) == 0:
		command = pick(random, own)
	case meddle && random.IntN(20) == 0:
		command = engine.Command{Verb: engine.Bonus, Seat: seat, Value: pick(random, []int{-engine.MaxBonus, -2, 0, 0, 3, engine.MaxBonus}), Lasting: random.IntN(3) == 0}
	case meddle && random.IntN(15) == 0:
		track := pick(random, s.Standing(seat).Tracks)
		command = engine.Command{Verb: engine.Set, Seat: seat, Track: track.Name, Value: max(track.Min, random.IntN(24)-1)}
	default:
		return randomInput(s, random)
	}
	return func(s engine.State, log *engine.Log) engine.State { return s.Obey(command, log) }
}

// reload checks that a state survives saving, and returns it under other's rules.
func reload(t *testing.T, other, s engine.State) engine.State {
	if loaded, err := s.Load(s.Save()); err != nil || loaded != s {
		t.Fatalf("%s does not load as it was saved (%v)", s.Save(), err)
	}
	loaded, err := other.Load(s.Save())
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func asJSON(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(text)
}
