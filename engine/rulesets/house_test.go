package rulesets_test

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
)

const (
	mortal = "right.str=12 right.con=12 right.siz=12 right.dex=12 right.int=12 right.pow=12 " +
		"right.attack=60 right.dodge=40 right.parry=40 right.persistence=90 right.magic_weapon=true right.spells.spirit-bane=50 "
	psions = "left.wisdom=18 left.psp=90 right.wisdom=18 right.psp=90 "
	equals = "left.willpower=10 right.willpower=10 "
)

func begin(t *testing.T, name, settings string, saved ...*engine.Duelist) *enginetest.Duel {
	t.Helper()
	return enginetest.Begin(t, find(t, name), settings, saved...)
}

func find(t *testing.T, name string) *engine.Ruleset {
	rules, err := rulesets.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func asJSON(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

func TestARenamedTrackHasItsNameEverywhere(t *testing.T) {
	for _, c := range []struct{ rules, settings, track, old string }{
		{"spirit", equals, "power", `\bPower`},
		{"clash", "", "power", `\bPower`},
		{"stances", "", "psi", `\bPsi\b| psi\b`},
		{"stances", "", "hp", `\bHP| hp\b`},
		{"mindscape", psions, "psp", `PSP`},
		{"mindscape", psions, "tangents", `Tangent| tangent`},
		{"wills", "right.save=12 ", "rounds", `"Rounds"`},
		{"spiritworld", "left.preset=ghost " + mortal, "mp", `MP|Magic Point`},
	} {
		random, old := rand.New(rand.NewPCG(1, 1)), regexp.MustCompile(c.old)
		shown := asJSON(find(t, c.rules).Card(keys.Values{"names." + c.track: keys.String("Grit%d")}))
		for range 5 {
			d := begin(t, c.rules, c.settings+"house.names."+c.track+"=Grit%d")
			for !d.State.Wait().Over() {
				d.State = enginetest.Step(d.State, random, &d.Log)
				shown += asJSON(d.View(engine.GM))
			}
		}
		if at := old.FindStringIndex(shown); at != nil {
			t.Errorf("%s still says: %s", c.rules, shown[max(at[0]-60, 0):at[1]])
		}
		if !strings.Contains(shown, `"label":"Grit%d"`) || strings.Contains(shown, "%!") {
			t.Errorf("%s does not show the new name of %s as it was typed", c.rules, c.track)
		}
	}
}

func TestSpoilsCanBeRenamedRepricedAndRemoved(t *testing.T) {
	const house = "house.spoils=soul-compel,soul-slumber,soul-death house.costs.soul-death=4 house.costs.soul-slumber=3 house.names.soul-death=Unmaking"
	d := begin(t, "spirit", equals+house).Command(engine.Yield, engine.Right)
	var offered []string
	for _, option := range d.State.Prompt(engine.Left).Options {
		offered = append(offered, option.Words+"="+option.Symbol.Label)
	}
	want := []string{"done=Done", "soul-compel=Compel", "soul-slumber 3=Slumber 1 mo", "soul-slumber 4=Slumber 1 yr", "soul-slumber 5=Slumber 10 yr",
		"soul-slumber 6=Slumber 100 yr", "soul-slumber 7=Slumber 500 yr", "soul-death=Unmaking"}
	if !slices.Equal(offered, want) {
		t.Errorf("the spoils are %q, want %q", offered, want)
	}
	if _, legal := engine.FindMove(d.State, engine.Left, "soul-stun"); legal {
		t.Error("a spoil that was removed can be typed")
	}
	loser := &engine.Duelist{Name: "Loser"}
	d.Choose("soul-death", "").Want("power", 6, 10).Settle([2]*engine.Duelist{{Name: "Winner"}, loser})
	if effect := loser.Effects[0]; effect.Name != "Unmaking" || !effect.Bars {
		t.Errorf("the loser has %+v", effect)
	}
	setup, _ := find(t, "spirit").Check(enginetest.Setup(house))
	if card := asJSON(find(t, "spirit").Card(setup.House)); !strings.Contains(card, `{"label":"Unmaking"},{"label":"4"}`) || strings.Contains(card, "Stun") {
		t.Errorf("the card is %s", card)
	}
}

func TestTheCriticalTablesCanBeChanged(t *testing.T) {
	const house = equals + "house.hit_rolls=10,10,50,60,70 house.hit_losses=0,1,2,3,4,8 house.miss_losses=5,6,7,8,9"
	for d100, left := range map[int]int{10: 9, 11: 7, 70: 5, 71: 1} {
		begin(t, "spirit", house).Roll(20, 2, d100).Want("power", 10, left)
	}
	for save, left := range map[int]int{10: 9, 11: 4} {
		begin(t, "spirit", house).Roll(1, 2, save).Want("power", left, 10)
	}
	if _, err := find(t, "spirit").Resolve(enginetest.Setup(equals+"house.hit_rolls=80,60,90,96,99"), nil); err == nil || !strings.Contains(err.Error(), "house.hit_rolls") {
		t.Errorf("rolls out of order give %v", err)
	}
}

func TestEachSeatHasItsOwnStanceNames(t *testing.T) {
	for _, name := range []string{"clash", "stances"} {
		d := begin(t, name, "house.names.blasting-will=Blast house.names.left.blasting-will=Smite right.names.mental-blockade=Ward")
		labels := func(seat engine.Seat) string {
			options := d.State.Prompt(seat).Options
			return options[2].Symbol.Label + ", " + options[3].Symbol.Label
		}
		if left, right := labels(engine.Left), labels(engine.Right); left != "Smite, Mental Blockade" || right != "Blast, Ward" {
			t.Errorf("%s: left has %s, and right has %s", name, left, right)
		}
		if text := d.Choose("blasting-will", "mental-blockade").Log.Events[0].Text; !strings.HasPrefix(string(text), "Left's Smite beats Right's Ward") {
			t.Errorf("%s says %q", name, text)
		}
	}
}
