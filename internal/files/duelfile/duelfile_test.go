package duelfile_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/files/textfile"
)

func resolve(text string) (engine.Setup, error) {
	file, err := duelfile.Parse("duel.toml", text)
	if err != nil {
		return engine.Setup{}, err
	}
	return file.Resolve(nil)
}

func TestSpellings(t *testing.T) {
	const want = "spirit [map[name:Left plane:none willpower:16] map[name:Pit Fiend plane:lower preset:pit-fiend willpower:25]] 100"
	for _, text := range []string{
		"rules = 'spirit'\n[left]\nwillpower = 16\n[right]\npreset = 'pit-fiend'\n[house]\nmiss_die = 100",
		"\ufeffRULES = 'Spirit'\r\n[Left]\r\nWillpower = '16'\r\n[RIGHT]\r\nPreset = 'Pit Fiend'\r\n[House]\r\nmiss-die = 100\r\n",
		"house = { 'Miss Die' = 100 }\nleft.willpower = 16.0\nright.preset = 'pit_fiend'\nrules = 'spirit'",
	} {
		if setup, err := resolve(text); err != nil || fmt.Sprintf("%s %v %s", setup.Rules, setup.Sides, setup.House["miss_die"]) != want {
			t.Errorf("%q gives %v (%v)", text, setup, err)
		}
	}
	if setup, err := resolve(""); err != nil || setup.Rules != "clash" {
		t.Errorf("an empty file gives %v (%v)", setup, err)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nrules = 'spirits'":                    `duel.toml:2: rules: "spirits" is unknown; did you mean "spirit"?`,
		"rule = 'spirit'":                        `duel.toml:1: rule: no such key outside [left], [right] and [house]; did you mean "rules"?`,
		"\n[rigth]\nname = 'A'":                  `duel.toml:2: rigth: no such table; did you mean "right"?`,
		"[left]\npsi = 3":                        "duel.toml:2: left.psi: no such key",
		"[left]\n\nwillpower = 100":              "duel.toml:3: left.willpower: \"100\" will not do; it takes a number from 1 to 99",
		"[left]\nwillpower = 5\npower = 6":       "duel.toml:3: left.power: 6 is above Willpower",
		"rules = 'spirit'\n[left]\nname = 'A'":   "duel.toml:2: left.willpower: missing",
		"[house.names]\nopen-mined = 'Prayer'":   `duel.toml:2: house.names.open-mined: no such key; did you mean "names.open-mind"?`,
		"[right]\nduelist = 'Aldric'":            "duel.toml:2: right.duelist: there is no roster here",
		strings.Repeat("\n", duelfile.MaxSize+1): "duel.toml: larger than the limit of 64 KiB",
	} {
		if _, err := resolve(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %s", text, err, want)
		}
	}
}

// A file is either played or refused, in one line that is safe to print.
func FuzzDuelFile(f *testing.F) {
	for _, rules := range rulesets.All {
		f.Add(rules.Example)
	}
	f.Add("left = { level = 3, intelligence = 9 }\n[house]\nedge = [6, 3]\nnames.open-mind = 'x'")
	f.Fuzz(func(t *testing.T, text string) {
		setup, err := resolve(text)
		if err != nil {
			if !errors.As(err, new(*textfile.Error)) || strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Errorf("the error is %q (%T)", err, err)
			}
			return
		}
		if state, err := rulesets.Begin(setup); err != nil || state.Wait().Chooses() && !state.Wait().Fresh {
			t.Errorf("an accepted file cannot be played (%v)", err)
		}
	})
}

func TestValuesAsACharacterSheetWritesThem(t *testing.T) {
	for _, c := range []struct{ rules, line, key, want string }{
		{"stances", `psi = "12/12"`, "psi", "12"},
		{"stances", `damage = "1D6-1"`, "damage", `"1d6-1"`},
		{"spirit", `willpower = "16/16"`, "willpower", "16"},
		{"spirit", `HD = 5`, "level", "5"},
		{"wills", `HD = 5`, "hit_dice", "5"},
		{"mindscape", `WIS = 16`, "wisdom", "16"},
		{"mindscape", `initiative = "−3"`, "initiative", "-3"},
		{"mindscape", `harbingers = "none"`, "harbingers", "[]"},
		{"spiritworld", `dodge = "75%"`, "dodge", "75"},
	} {
		file, err := duelfile.Parse("duel.toml", "rules = '"+c.rules+"'\n[right]\n"+c.line)
		if err != nil {
			t.Errorf("%s: %v", c.line, err)
		} else if got := file.Setup.Sides[1][c.key].TOML(); got != c.want {
			t.Errorf("%s gives %s = %s, want %s", c.line, c.key, got, c.want)
		}
	}
}
