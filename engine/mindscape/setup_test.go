package mindscape

import (
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
)

func TestTablesAreInTheOrderOfTheModes(t *testing.T) {
	for csv, powers := range map[string][]power{smallCSV: bareModes, bigCSV: symbols} {
		lines := strings.Fields(csv)
		if _, head, _ := strings.Cut(lines[0], ","); head != strings.Join(defense.names(powers), ",") {
			t.Errorf("the columns are %s", head)
		}
		for i, name := range attack.names(powers) {
			if !strings.HasPrefix(lines[i+1], name+",") {
				t.Errorf("row %d is not %s", i+1, name)
			}
		}
	}
}

func TestEachRunOfFourAveragesToTheSmallTable(t *testing.T) {
	small := [modesEach][modesEach]int{{5, -2, -4, -4, -5}, {5, 0, -3, -4, -3}, {-3, 2, 4, -1, -3}, {1, -3, -1, -3, -4}, {2, 3, 0, -1, -2}}
	imagery, mixed := sit(t, "", ""), sit(t, "", "imagery=false")
	for a, attackMode := range modes[attack] {
		for d, defenseMode := range modes[defense] {
			for _, harbinger := range attackMode.symbols {
				sum := 0
				for _, construct := range defenseMode.symbols {
					sum += imagery.modifier(harbinger, construct)
				}
				if bare := mixed.modifier(harbinger, defenseMode.name); sum != 4*small[a][d] || bare != small[a][d] {
					t.Errorf("%s against %s: the run adds to %d and the bare cell is %d, want %d each", harbinger, defenseMode.name, sum, bare, small[a][d])
				}
			}
		}
	}
}

func TestModifiers(t *testing.T) {
	d := sit(t, "", "", "house.modifiers.flame.tower=-3")
	for pair, want := range map[[2]string]int{
		{"sword", "void"}: 5, {"sword", "crag"}: -6, {"tembo", "void"}: 2, {"tembo", "crag"}: -1,
		{"sand", "beetle"}: -5, {"sword", "none"}: 0, {"flame", "tower"}: -3, {"flame", "rampart"}: -5,
	} {
		if got := d.modifier(pair[0], pair[1]); got != want {
			t.Errorf("%v is %d, want %d", pair, got, want)
		}
	}
	if got := sit(t, "", "imagery=false", "house.modifiers.mind-thrust.mind-blank=9").modifier("sword", "mind-blank"); got != 9 {
		t.Errorf("the small table's replaced cell is %d", got)
	}
}

func TestListsAreChecked(t *testing.T) {
	for left, want := range map[string]string{
		"level=3 harbingers=sword,kirre":            "",
		"level=3 harbingers=sword,flame":            "left.harbingers: 2 are listed, but level 3 allows at most 1",
		"level=4 harbingers=sword,flame":            "",
		"level=3 constructs=void,forest,gate":       "",
		"level=3 constructs=void,forest,ruins":      "left.constructs: 3 are listed, but level 3 allows at most 2",
		"level=3":                                   "",
		"level=2":                                   "",
		"level=2 harbingers=sword":                  "from 3 to 999",
		"harbingers=sword,flame,chatkcha":           "",
		"imagery=true harbingers=ego-whip":          "is a bare mode",
		"imagery=false constructs=void":             "is a symbol",
		"imagery=false level=3 harbingers=ego-whip": "",
		"harbingers=scorpian":                       `did you mean "scorpion"`,
	} {
		_, err := Ruleset.Resolve(enginetest.Setup(settings(left, "")), nil)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", left, err, want)
		}
	}
}

func TestEveryPowerHasItsOwnPicture(t *testing.T) {
	seen := map[engine.Icon]string{{}: "a blank"}
	names := []string{"none"}
	for _, r := range roles {
		names = append(names, r.names(span(firstSymbol, powerCount))...)
	}
	for _, name := range names {
		if other, taken := seen[pictures[name]]; taken {
			t.Errorf("%s looks like %s", name, other)
		}
		seen[pictures[name]] = name
	}
}

func TestWisdomIsNeededOnlyForAModeWithoutAScore(t *testing.T) {
	const scored = "right.wisdom=9 right.psp=9 left.psp=9 left.scores.mind-thrust=14 left.scores.mind-blank=9 left.harbingers=sword,flame "
	enginetest.Begin(t, Ruleset, scored+"left.constructs=void").Choose("sword void", "none none").Roll(1, 2, 15, 14).Want("tangents", 1, 0)
	_, err := Ruleset.Resolve(enginetest.Setup(scored+"left.constructs=void,wall"), nil)
	if err == nil || !strings.Contains(err.Error(), "left.wisdom: missing, and thought-shield") {
		t.Errorf("a mode with no score gives %v", err)
	}
}

func TestSpentPSPsReachARecordThatHadNone(t *testing.T) {
	saved := &engine.Duelist{Name: "Bo"}
	d := enginetest.Begin(t, Ruleset, "left.duelist=Bo left.wisdom=9 left.psp=30 right.wisdom=9 right.psp=9", saved)
	d.Choose("none tower", "none none").Settle([2]*engine.Duelist{saved, {}})
	if full, now := saved.Values["psp"].Int(), saved.Current()["psp"].Int(); full != 30 || now != 24 {
		t.Errorf("the record has %d of %d PSPs, want 24 of 30", now, full)
	}
}
