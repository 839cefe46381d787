package enginetest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// checkHidden plays two duels that differ in one hidden number with the same
// dice and moves. For as long as they go alike, the public must see one duel.
func checkHidden(t *testing.T, rules *engine.Ruleset, setup engine.Setup, random *rand.Rand) {
	seat := pick(random, engine.Seats[:])
	setup.Sides[seat][engine.HiddenKey] = keys.Bool(true)
	numbers := slices.DeleteFunc(slices.Clone(rules.Duelist[seat]), func(k keys.Key) bool {
		return k.Kind != keys.Number && k.Kind != keys.Fraction || !setup.Sides[seat].Has(k.Name)
	})
	if len(numbers) == 0 {
		return
	}
	key, other := pick(random, numbers).Name, setup.Clone()
	other.Sides[seat][key] = keys.Int(setup.Sides[seat][key].Int() + pick(random, []int{-2, -1, 1, 2}))
	other, err := rules.Resolve(other, nil)
	if err != nil {
		return
	}
	a, b := start(t, rules, setup), start(t, rules, other)
	for range 4 * closeLook {
		viewA, viewB := a.View(engine.Public), b.View(engine.Public)
		if outcome(viewA) != outcome(viewB) {
			return
		}
		if asJSON(viewA) != asJSON(viewB) {
			t.Fatalf("%s's hidden %s shows:\n%s\n%s", seat, key, asJSON(viewA), asJSON(viewB))
		}
		if !stepBoth(a, b, random) {
			return
		}
	}
}

var number = regexp.MustCompile(`-?\d+`)

// outcome is what a view says has happened: its verdicts, amounts and open
// tracks, without its prompts or the numbers in its sums and sentences.
func outcome(view engine.View) string {
	var amounts []int
	for _, event := range view.Events {
		amounts = append(amounts, event.Amount)
	}
	tracks := [2][]engine.Track{view.Sides[engine.Left].Tracks, view.Sides[engine.Right].Tracks}
	asked := [2]bool{view.Sides[engine.Left].Prompt != nil, view.Sides[engine.Right].Prompt != nil}
	view.Sides[engine.Left].Prompt, view.Sides[engine.Right].Prompt = nil, nil
	return asJSON(amounts) + asJSON(tracks) + asJSON(asked) + number.ReplaceAllString(asJSON(view), "")
}

// stepBoth gives two duels the same input, if there is one that both can take.
func stepBoth(a, b *Duel, random *rand.Rand) bool {
	wait := a.State.Wait()
	if wait.Rolls() {
		face := 1 + random.IntN(int(min(wait.Die.Sides, b.State.Wait().Die.Sides)))
		a.Roll(face)
		b.Roll(face)
		return true
	}
	var words [2]string
	for seat, move := range randomMoves(a.State, random) {
		if wait.Choice[seat] {
			words[seat] = a.State.Words(engine.Seat(seat), move)
		}
	}
	_, legal := b.find(words)
	if legal {
		a.Choose(words[engine.Left], words[engine.Right])
		b.Choose(words[engine.Left], words[engine.Right])
	}
	return legal
}
