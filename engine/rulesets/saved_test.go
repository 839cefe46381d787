package rulesets_test

import (
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/keys"
)

// saved makes a duelist from settings such as "willpower=12 hp=9".
func saved(name, settings string) *engine.Duelist {
	values := keys.Values{}
	for setting := range strings.FieldsSeq(settings) {
		key, value, _ := strings.Cut(setting, "=")
		values[key] = keys.Literal(value)
	}
	return &engine.Duelist{Name: name, Values: values}
}

const annAndBob = "left.duelist=Ann right.duelist=Bob "

func TestALevelDrainLowersWillpower(t *testing.T) {
	ann, bob := saved("Ann", "willpower=15 level=5 intelligence=10"), saved("Bob", "willpower=10")
	ann.Effects = []engine.Effect{{Name: "drained", Change: map[string]int{"level": -3}}}
	for _, name := range []string{"spirit", "clash"} {
		// Level 2 and Intelligence 10 allow 13.
		begin(t, name, annAndBob, ann, bob).Want("power", 13, 10).Settle([2]*engine.Duelist{ann, bob})
	}
	if ann.Values["willpower"].Int() != 15 || len(ann.Now) > 0 {
		t.Errorf("the record has become %+v", ann)
	}
}

func TestABodyKeepsItsNumbers(t *testing.T) {
	ann, bob := saved("Ann", "willpower=20 hp=9 str=8 wit=16"), saved("Bob", "willpower=10 hp=40 str=18 might=17")
	bob.Now = map[string]int{"hp": 31, "locations.head": -1, "psp": 3}
	begin(t, "spirit", annAndBob, ann, bob).Command(engine.Yield, right).Choose("soul-switch", "").Settle([2]*engine.Duelist{ann, bob})
	for got, want := range map[string]string{
		asJSON(ann): `{"name":"Ann","values":{"hp":40,"might":17,"str":18,"willpower":20.025,"wit":16},"now":{"hp":31,"locations.head":-1,"power":14},"body":"Bob"}`,
		asJSON(bob): `{"name":"Bob","values":{"hp":9,"str":8,"willpower":10},"now":{"psp":3},"body":"Ann"}`,
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestLiftingAnEffectUndoesIt(t *testing.T) {
	for _, spoils := range []string{"soul-containment", "soul-banish", "soul-meld", "soul-containment soul-banish soul-meld"} {
		ann, bob := saved("Ann", "willpower=40"), saved("Bob", "willpower=10")
		bob.Body = "Cat"
		d := begin(t, "spirit", annAndBob, ann, bob).Command(engine.Yield, right)
		for spoil := range strings.FieldsSeq(spoils) {
			d.Choose(spoil, "")
		}
		d.Settle([2]*engine.Duelist{ann, bob})
		for len(bob.Effects) > 0 {
			if bob.Body == "Cat" && bob.PossessedBy == "" {
				t.Fatalf("%s: nothing shows of %+v", spoils, bob.Effects)
			}
			before := bob.Clone()
			bob.Effects = bob.Effects[1:]
			bob.Lifted(before)
		}
		if bob.Body != "Cat" || bob.PossessedBy != "" {
			t.Errorf("%s leaves the body %q and the possessor %q", spoils, bob.Body, bob.PossessedBy)
		}
	}
}

func TestTheGuardianKnowsAReaderByNoWording(t *testing.T) {
	ann, bob := saved("Ann", "willpower=20"), saved("Bob", "willpower=14")
	const book = annAndBob + "house.book=true"
	begin(t, "spirit", book, ann, bob).Command(engine.Yield, right).Settle([2]*engine.Duelist{ann, bob})
	ann.Effects[0].Name, ann.Effects[0].Note = "wise", "rewritten by the GM"
	_, err := find(t, "spirit").Resolve(enginetest.Setup(book+" right.name=Voice"), func(name string) (engine.Duelist, error) {
		return *map[string]*engine.Duelist{"Ann": ann, "Bob": bob}[name], nil
	})
	if err == nil || !strings.Contains(err.Error(), "never attacks") {
		t.Errorf("a second reading gives %v", err)
	}
}

func TestADuelistWithABodyIsAMortal(t *testing.T) {
	ann := saved("Ann", "str=12 con=12 siz=12 dex=12 int=12 pow=12 cha=12 attack=50 dodge=50 parry=50 persistence=50")
	d := begin(t, "spiritworld", "left.duelist=Ann right.preset=ghost", ann).Set(left, "head", 1)
	d.Settle([2]*engine.Duelist{ann, {}})
	find(t, "spiritworld").Recover(ann, engine.RoundsPerHour, engine.Resting)
	if ann.Now["locations.head"] != 3 {
		t.Errorf("after an hour's rest the record is %+v, want a head of 3", ann)
	}
}

func TestOnlyASavedWinnerIsToldWhatItNowHas(t *testing.T) {
	for settings, want := range map[string]string{
		"left.duelist=Ann":  "Ann gains 0.5 Willpower, and now has 10.5.",
		"left.willpower=10": "Ann earns 0.5 Willpower, which only a saved duelist keeps.",
	} {
		ann := saved("Ann", "willpower=10")
		d := begin(t, "spirit", settings+" right.willpower=10", ann).Command(engine.Yield, right)
		d.Settle([2]*engine.Duelist{ann, {}})
		if got := d.View(engine.GM).Events[0].Text; string(got) != want {
			t.Errorf("%s: %q, want %q", settings, got, want)
		}
	}
}

func TestContactIsKeptAndAYieldIsNot(t *testing.T) {
	party := [2]*engine.Duelist{{Name: "Ann"}, {Name: "Bob"}}
	begin(t, "mindscape", psions).Command(engine.Yield, left).Settle(party)
	for range 2 {
		begin(t, "mindscape", psions).Set(left, "tangents", 3).Settle(party)
	}
	if ann, bob := party[left].Effects, party[right].Effects; len(ann) > 0 || len(bob) != 1 || bob[0].Name != "contact" || bob[0].By != "Ann" {
		t.Errorf("Ann has %+v, and Bob has %+v", ann, bob)
	}
}
