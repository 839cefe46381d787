package duel_test

import (
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/referee/duel"
)

func wantJSON(t *testing.T, d *duel.Duel, prefix string) {
	t.Helper()
	if got := string(duel.PublicJSON(0, d.View(engine.Public), nil)); !strings.HasPrefix(got, prefix) {
		t.Errorf("got %s, want it to start %s", got, prefix)
	}
}

func TestASlumberWithNoCostIsAMonth(t *testing.T) {
	d := begin(t, "[left]\nwillpower = 40", 1, "right yield", "left Soul Slumber")
	if got := power(d)[engine.Left]; got != 40-14 {
		t.Errorf("Power is %d, want 26", got)
	}
	for _, line := range []string{"left soul-slumber", "left soul-slumber 15", "left soul", "left"} {
		if d.Apply(line) == nil {
			t.Errorf("%q is accepted", line)
		}
	}
	if begin(t, "[left]\nwillpower = 14", 1, "right yield").Apply("left soul-slumber") == nil {
		t.Error("a slumber takes the winner's last Power")
	}
}

func TestADuelistWhoStartsAtZeroIsBeaten(t *testing.T) {
	for text, want := range map[string]string{
		"rules = 'stances'\nleft.hp = 0":                                            `{"waiting":null,"winner":"right"`,
		"rules = 'stances'\nleft.hp = 0\nright.hp = 0":                              `{"waiting":null,"winner":"draw"`,
		"right.power = 0":                                                           `{"waiting":null,"winner":"left"`,
		"left.power = 0\nhouse.book = true":                                         `{"waiting":null,"winner":"right"`,
		"rules = 'spirit'\nleft.willpower = 9\nright = {preset = 'imp', power = 0}": `{"waiting":null,"winner":"left"`,
	} {
		d := begin(t, text, 1)
		wantJSON(t, d, want)
		if !slices.ContainsFunc(d.Last().Events, func(e engine.Event) bool { return e.Kind == engine.Result }) {
			t.Errorf("%q announces no result", text)
		}
	}
}

func TestASavedDuelistWhoIsStillBeatenIsNotSeated(t *testing.T) {
	beaten := func(string) (engine.Duelist, error) {
		return engine.Duelist{Name: "Bo", Now: map[string]int{"power": 0, "hp": 0}}, nil
	}
	for rules, want := range map[string]string{"clash": "Bo has no Power left", "stances": "Bo has no hit points left"} {
		file, err := duelfile.Parse("duel.toml", "rules = '"+rules+"'\nleft.duelist = 'Bo'")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := file.Resolve(beaten); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", rules, err, want)
		}
	}
}

func TestNobodyIsWaitedForBetweenTheLocksAndTheReveal(t *testing.T) {
	d := begin(t, "", 1)
	for _, seat := range engine.Seats {
		if err := d.Do(duel.Command{Verb: duel.Lock, Seat: seat, Words: "open-mind"}); err != nil {
			t.Fatal(err)
		}
	}
	wantJSON(t, d, `{"waiting":{"choice":[]},"winner":null`)
}
