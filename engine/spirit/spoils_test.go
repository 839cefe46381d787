package spirit_test

import (
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
)

func won(t *testing.T, power int) *enginetest.Duel {
	t.Helper()
	return begin(t, power, 10).Command(engine.Yield, engine.Right).WantWinner(engine.LeftWins)
}

func legal(d *enginetest.Duel, words string) bool {
	_, ok := engine.FindMove(d.State, engine.Left, words)
	return ok
}

func TestSpoilsCostPowerAndKeepOne(t *testing.T) {
	costs := map[string]int{
		"soul-compel": 1, "soul-stun": 2, "soul-bruise": 3, "soul-command": 4, "soul-warp": 5, "soul-switch": 6,
		"soul-search": 6, "soul-wound": 7, "soul-meld": 8, "soul-containment": 10, "soul-banish": 12,
		"soul-slumber 14": 14, "soul-slumber 15": 15, "soul-slumber 16": 16, "soul-slumber 17": 17, "soul-slumber 18": 18,
		"soul-slavery": 18, "soul-death": 20,
	}
	for words, cost := range costs {
		if legal(won(t, cost), words) {
			t.Errorf("%s is legal with %d Power", words, cost)
		}
		won(t, cost+1).Choose(words, "").Want("power", 1, 10)
	}
	if options := won(t, 1).State.Prompt(engine.Left).Options; len(options) != len(costs)+1 || options[0].Words != "done" || options[0].Barred {
		t.Errorf("the menu is %+v, want done and then every action", options)
	}
}

func TestEachSpoilAtMostOnce(t *testing.T) {
	d := won(t, 99).Choose("soul-compel", "").Choose("soul-slumber 15", "")
	for words, want := range map[string]bool{"soul-compel": false, "soul-slumber 14": false, "soul-slumber 15": false, "soul-death": true} {
		if legal(d, words) != want {
			t.Errorf("%s: want legal to be %v", words, want)
		}
	}
	if !d.Choose("done", "").Want("power", 83, 10).State.Wait().Over() {
		t.Error("done does not end the duel")
	}
}

func TestDurationsAreRolledAtOnce(t *testing.T) {
	for words, c := range map[string]struct {
		sides uint8
		want  string
	}{"soul-stun": {4, "for 7 rounds"}, "soul-bruise": {6, "for 7 hours"}} {
		d := won(t, 9).Choose(words, "")
		if sides := d.State.Wait().Die.Sides; sides != c.sides {
			t.Errorf("%s rolls a d%d", words, sides)
		}
		event := d.Roll(3, 4).View(engine.GM).Events[0]
		if !strings.Contains(string(event.Text), c.want) || event.Sums[0].Terms[0].Value != 3 || event.Sums[0].Total != 7 {
			t.Errorf("%s gives %+v", words, event)
		}
		d.Choose("done", "")
	}
}
