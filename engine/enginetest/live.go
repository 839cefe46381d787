package enginetest

import (
	"math/rand/v2"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// checkLive checks what a saved duelist may do to an open duel: its levels
// change at any moment, and its other numbers can be edited.
func checkLive(t *testing.T, rules *engine.Ruleset, d *Duel, random *rand.Rand) {
	winner := d.State.Wait().Winner
	for _, seat := range engine.Seats {
		full := rules.Keep(&engine.Duelist{Name: "Stranger", Values: keys.Values{}}, d.setup.Sides[seat])
		for _, track := range d.State.Standing(seat).Tracks {
			if track.Key == "" {
				continue
			}
			if _, ok := full[track.Key]; !ok {
				t.Errorf("Keep gives no full level for %s", track.Key)
			}
			set := engine.Command{Verb: engine.Set, Seat: seat, Track: track.Name, Value: pick(random, []int{track.Min, 1, 30}), Outside: true}
			next := d.State.Obey(set, nil)
			if winner != engine.Undecided && next.Wait().Winner != winner {
				t.Errorf("gm %s changes the winner of a decided duel", set)
			}
			playOn(t, next, random)
		}
	}
	if random.IntN(4) == 0 {
		playOn(t, reload(t, start(t, rules, edited(rules, d.setup, random)).State, d.State), random)
	}
}

// edited changes one of a duelist's values, if the rules accept the change.
func edited(rules *engine.Ruleset, resolved engine.Setup, random *rand.Rand) engine.Setup {
	seat, next := pick(random, engine.Seats[:]), resolved.Clone()
	key := pickKey(rules.Duelist[seat], random)
	next.Sides[seat][key.Name] = randomValue(key, random)
	if next, err := rules.Resolve(next, nil); err == nil {
		return next
	}
	return resolved
}

// playOn takes a few random steps.
func playOn(t *testing.T, s engine.State, random *rand.Rand) {
	for step := 0; step < 4 && !s.Wait().Over(); step++ {
		s = Step(s, random, new(engine.Log))
		checkWait(t, s)
	}
}
