package enginetest

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// checkKeys holds a ruleset's descriptions of its keys to what forms and menus rely on.
func checkKeys(t *testing.T, rules *engine.Ruleset) {
	for _, set := range []keys.Set{rules.Keys(engine.Left), rules.Keys(engine.Right), rules.House} {
		seen := map[string]bool{}
		for _, key := range set {
			if seen[keys.Slug(key.Name)] || key.Label == "" {
				t.Errorf("key %s is listed twice, or has no label", key.Name)
			}
			seen[keys.Slug(key.Name)] = true
			ranged := slices.Contains([]keys.Kind{keys.Number, keys.Fraction, keys.Numbers, keys.Text}, key.Kind)
			if ranged && (key.Min >= key.Max || key.Min < -engine.MaxTrack || key.Max > engine.MaxTrack) {
				t.Errorf("key %s runs from %d to %d", key.Name, key.Min, key.Max)
			}
			if (key.Kind == keys.Word || key.Kind == keys.Words) && len(key.Choices) == 0 && !key.Open {
				t.Errorf("key %s has no choices", key.Name)
			}
			if _, err := key.Check(key.Default); err != nil && !key.Default.IsZero() {
				t.Errorf("key %s refuses its own default: %v", key.Name, err)
			}
		}
	}
	for _, preset := range rules.Presets {
		if _, err := rules.Keys(engine.Right).Check(preset.Name, preset.Values); err != nil {
			t.Error(err)
		}
	}
}

// randomSetup changes some of an example's keys, as far as the rules accept,
// and returns it resolved.
func randomSetup(t *testing.T, rules *engine.Ruleset, example engine.Setup, random *rand.Rand) engine.Setup {
	setup := example
	for range random.IntN(24) {
		next := setup.Clone()
		set, table := rules.House, next.House
		if seat := engine.Seat(random.IntN(3)); seat != engine.Nobody {
			set, table = rules.Keys(seat), next.Sides[seat]
		}
		if len(set) == 0 {
			continue
		}
		key := pickKey(set, random)
		if key.Open && len(key.Choices) == 0 {
			continue // it can only name a saved duelist
		}
		if table[key.Name] = randomValue(key, random); random.IntN(8) == 0 {
			delete(table, key.Name)
		}
		if _, err := rules.Resolve(next, nil); err == nil {
			setup = next
		} else if !errors.As(err, new(*keys.Error)) {
			t.Errorf("a set-up's fault names no key: %v", err)
		}
	}
	resolved, err := rules.Resolve(setup, nil)
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

// pickKey favours main keys, which a big table of minor ones would drown.
func pickKey(set keys.Set, random *rand.Rand) keys.Key {
	main := slices.DeleteFunc(slices.Clone(set), func(k keys.Key) bool { return !k.Main })
	if len(main) > 0 && random.IntN(3) == 0 {
		return pick(random, main)
	}
	return pick(random, set)
}

// randomValue draws from a key's own description: mostly everyday values, and
// sometimes the ends of its range.
func randomValue(key keys.Key, random *rand.Rand) keys.Value {
	number := func() int {
		if random.IntN(8) == 0 {
			return pick(random, []int{key.Min, key.Max})
		}
		return min(key.Max, max(key.Min, -3)+random.IntN(24))
	}
	switch key.Kind {
	case keys.Number:
		return keys.Int(number())
	case keys.Fraction:
		return keys.Rat(big.NewRat(int64(3*number()+random.IntN(3)), 3))
	case keys.Flag:
		return keys.Bool(random.IntN(3) > 0)
	case keys.Text:
		return keys.String(pick(random, []string{"Zoë", "<b>", "=A+B", "%d {actor}"}))
	case keys.Word:
		return keys.String(pick(random, key.Choices))
	case keys.Dice:
		return keys.String(pick(random, []string{"1d2", "1d8+1", "1d6-3", "2d6", "3d4", "20d100+99"}))
	case keys.Numbers:
		items := make([]keys.Value, key.Count)
		for i := range items {
			items[i] = keys.Int(number())
		}
		return keys.List(items...)
	}
	words, count := slices.Clone(key.Choices), key.Count
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	if count == 0 {
		count = 1 + random.IntN(len(words))
	}
	return keys.Strings(words[:count]...)
}
