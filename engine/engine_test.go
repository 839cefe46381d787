package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/enginetest"
	"duelbox/engine/keys"
)

func TestScriptRepeatsNoLine(t *testing.T) {
	script := engine.Script{Name: "test", Parts: [][]string{{"{actor}", "b", "c"}, {"{own}", "e"}, {"{other}", "{theirs}", "h", "i"}}}
	cue, seen := script.Cue("own", "theirs"), map[string]bool{}
	for n := range cue.Lines() {
		seen[cue.Line(n, "{other}", "Bo")] = true
	}
	if len(seen) != 24 || !seen["{other} own Bo"] {
		t.Errorf("the lines are %v", seen)
	}
}

func TestIcons(t *testing.T) {
	icon := engine.Icons("a b\n. #..............#\n. .#")["b"]
	if icon != (engine.Icon{0x8001, 0x4000}) || !icon.Lit(15, 0) || icon.Lit(0, 1) || icon.Lit(16, 0) || icon.Lit(0, -1) {
		t.Errorf("the icon is %x", icon)
	}
}

func TestViewHidesOnlyFromThePublic(t *testing.T) {
	view := engine.View{
		Die:   &engine.DieView{Seat: engine.Right, Sides: 8, Private: true},
		Notes: []engine.Text{"advice"},
		Events: []engine.Event{
			{Text: engine.Textf("%s v %s", engine.Left.Own("%d", 16), engine.Right.Own("%d", 25)), Sums: []engine.Sum{
				engine.Add(engine.Right, "", engine.Face(20, 9), engine.Right.Term("Power", 25), engine.Plain("curse", -2)),
				engine.Add(engine.Left, "", engine.Face(20, 4)).Against(engine.Right.Term("at most", 12)),
			}},
			{Text: "private", Reach: engine.Private},
			{Text: "covert", Seat: engine.Right, Reach: engine.Covert},
			{Text: "cover", Seat: engine.Right, Reach: engine.Cover},
		},
		Winner: engine.RightWins,
	}
	view.Sides[engine.Right] = engine.Side{Hidden: true, Prompt: &engine.Prompt{Options: []engine.Option{{Barred: true}}},
		Standing: engine.Standing{Covert: true, Tracks: []engine.Track{{Value: 25, Full: 26}, {Style: engine.Tally, Value: 2}}}}
	tell := func(v engine.View) string {
		right := v.Sides[engine.Right]
		told := fmt.Sprintln(v.Winner.Seat(), v.Die.Sides, v.Notes, right.Tracks[0].Value, right.Tracks[0].Full, right.Tracks[1].Value, right.Prompt.Options[0].Barred, v.Events[0].Sums)
		for _, event := range v.Events {
			told += string(event.Text) + ";"
		}
		return told
	}
	// The public's view comes first, so that the GM's shows if making it changed anything.
	if got, want := tell(view.For(engine.Public)), "nobody 0 [] 0 0 2 false [9 (d20) - 2 (curse) + ? = ? 4 (d20), needing at most ?]\n16 v ?;cover;"; got != want {
		t.Errorf("the public sees\n%s, want\n%s", got, want)
	}
	if got, want := tell(view.For(engine.GM)), "right 8 [advice] 25 26 2 true [9 (d20) + 25 (Power) - 2 (curse) = 32 4 (d20), needing at most 12]\n16 v 25;private;covert;"; got != want {
		t.Errorf("the GM sees\n%s, want\n%s", got, want)
	}
}

func TestRegainKeepsPartsOfAPoint(t *testing.T) {
	var d engine.Duelist
	d.Drain("psp", 0, 7)
	for range engine.RoundsPerHour {
		d.Regain("psp", 7, 3, engine.RoundsPerHour, 1)
	}
	if d.Now["psp"] != 3 || len(d.Banked) > 0 {
		t.Errorf("an hour by rounds gives %+v, want 3", d)
	}
	if d.Regain("psp", 7, 999, 1, 1<<30); len(d.Now)+len(d.Banked) > 0 {
		t.Errorf("centuries of rest leave %+v", d)
	}
}

func TestEffectsChangeACopy(t *testing.T) {
	d := engine.Duelist{Values: keys.Values{"a": keys.Literal("16.5"), "b": keys.Int(2)}, Now: map[string]int{"c": 4},
		Effects: []engine.Effect{{Change: map[string]int{"a": -2, "b": -2, "absent": -2}}}}
	if got, want := fmt.Sprint(d.Current(), d.Values), "map[a:14.5 b:1 c:4] map[a:16.5 b:2]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSwappingTwiceGoesHome(t *testing.T) {
	a, b := &engine.Duelist{Name: "A"}, &engine.Duelist{Name: "B", Body: "a jar"}
	if engine.SwapBodies(a, b); a.Body != "a jar" || b.Body != "A" {
		t.Errorf("A is in %q and B in %q", a.Body, b.Body)
	}
	if engine.SwapBodies(a, b); a.Body != "" || b.Body != "a jar" {
		t.Errorf("A is in %q and B in %q", a.Body, b.Body)
	}
}

func TestResolveLaysFileOverRosterOverPreset(t *testing.T) {
	rules := engine.Ruleset{Name: stare.Name, Duelist: stare.Duelist, New: stare.New}
	rules.Presets = []engine.Preset{{Name: "house-cat", Values: keys.Values{"nerve": keys.Int(9)}}}
	roster := func(name string) (engine.Duelist, error) {
		switch keys.Slug(name) {
		case "ann":
			return engine.Duelist{Name: "Ann", Values: keys.Values{"nerve": keys.Int(7), "psi": keys.Int(1)}, Now: map[string]int{"nerve": 5}}, nil
		case "rip":
			return engine.Duelist{Name: "Rip", Effects: []engine.Effect{{Name: "asleep", Bars: true}}}, nil
		}
		return engine.Duelist{}, errors.New("nobody of that name")
	}
	for settings, want := range map[string]string{
		"":                                       "map[name:Left nerve:2]",
		"left.preset=house-cat":                  "map[name:House Cat nerve:9 preset:house-cat]",
		"left.preset=house-cat left.duelist=ANN": "map[duelist:Ann name:Ann nerve:5 preset:house-cat]",
		"left.duelist=ann left.nerve=1":          "map[duelist:Ann name:Ann nerve:1]",
		"left.duelist=Bo":                        "left.duelist: nobody of that name",
		"left.duelist=Rip":                       "left.duelist: Rip cannot duel (asleep)",
		"left.duelist=Ann right.duelist=ann":     "right.duelist: Ann is already in the left seat",
	} {
		if setup, err := rules.Resolve(enginetest.Setup(settings), roster); !strings.Contains(fmt.Sprint(setup.Sides[engine.Left], err), want) {
			t.Errorf("%q gives %v (%v), want %s", settings, setup.Sides[engine.Left], err, want)
		}
	}
}
