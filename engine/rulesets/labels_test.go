package rulesets_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
)

// The box derives each roll from its die's label, so a label that changed would
// give a stored duel a second roll.
func TestDieLabelsNeverChange(t *testing.T) {
	spirit := []string{"critical hit", "exchange", "save", "soul-bruise", "soul-stun"}
	for name, test := range map[string]struct {
		settings string
		labels   []string
	}{
		"clash":       {"left.willpower=25", spirit},
		"spirit":      {"left.willpower=25 right.willpower=12", spirit},
		"stances":     {"", []string{"damage"}},
		"mindscape":   {psions, []string{"first attack", "first defense", "initiative", "second attack", "second defense"}},
		"wills":       {"right.save=12", []string{"save", "will"}},
		"spiritworld": {"left.preset=ghost " + mortal, []string{"attack", "casting", "damage", "dodge", "initiative", "location", "parry", "persistence"}},
	} {
		first, seen := begin(t, name, test.settings).State, map[string]bool{}
		random := rand.New(rand.NewPCG(1, 1))
		for range 100 {
			for s := first; !s.Wait().Over(); s = enginetest.Step(s, random, new(engine.Log)) {
				if wait := s.Wait(); wait.Rolls() {
					seen[wait.Die.Label] = true
				}
			}
		}
		if got := slices.Sorted(maps.Keys(seen)); !slices.Equal(got, test.labels) {
			t.Errorf("%s has the labels %q, want %q", name, got, test.labels)
		}
	}
}
