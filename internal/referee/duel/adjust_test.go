package duel_test

import (
	"strings"
	"testing"

	"duelbox/engine"
)

const (
	equalMinds = "rules = 'spirit'\nleft = {willpower = 10, dice = 'table'}\nright = {willpower = 10, dice = 'table'}\n"
	haunting   = "rules = 'spiritworld'\nright.preset = 'ghost'\n" +
		"left = {str = 12, con = 12, siz = 12, dex = 12, int = 12, pow = 12, attack = 50, dodge = 50, parry = 50, persistence = 50}"
)

func TestABonusCanBeGivenLiftedAndUndone(t *testing.T) {
	d := begin(t, equalMinds, 1, "GM Bonus left +3 lasting", "roll 8", "roll 10", "roll 8", "roll 12", "gm bonus left 0", "gm undo")
	if marks := d.View(engine.Public).Sides[engine.Left].Marks; power(d) != [2]int{9, 8} || len(marks) != 1 || marks[0] != "bonus +3" || d.Record.Turns != 2 {
		t.Errorf("power %v and marks %q after %d turns", power(d), marks, d.Record.Turns)
	}
}

func TestOutsideDamageIsOneEntryWithItsCause(t *testing.T) {
	for _, c := range []struct{ file, line, want string }{
		{haunting, "gm damage right 6 Magic Missile 2", "Ghost takes 6 damage from Magic Missile 2, leaving HP 11."},
		{haunting, "gm damage left right arm 7", "Left takes 7 damage from outside the duel, leaving Right Arm -3."},
		{"rules = 'stances'", "gm damage left 14 an arrow", "Left takes 14 damage from an arrow, leaving Psi 0 and HP 6."},
		{equalMinds + "house.names.power = 'Inner Fire'", "gm damage left inner fire 40", "Left takes 40 damage from outside the duel, leaving Inner Fire 0."},
	} {
		d := begin(t, c.file, 1)
		before := power(d)
		say(t, d, c.line)
		if got := d.View(engine.Public).Events[0].Text; string(got) != c.want || d.Record.Steps != 2 {
			t.Errorf("%s: %q in %d steps, want %q", c.line, got, d.Record.Steps, c.want)
		}
		if say(t, d, "gm undo"); power(d) != before {
			t.Errorf("%s: an undo leaves %v", c.line, power(d))
		}
	}
	d := begin(t, haunting+"\nright.hidden = true", 1, "gm damage right 6")
	if text := string(d.View(engine.Public).Events[0].Text); strings.Contains(text, "11") {
		t.Errorf("the public reads %q", text)
	}
}

func TestBadBonusesAndDamageChangeNothing(t *testing.T) {
	d := begin(t, haunting, 1)
	for line, want := range map[string]string{
		"gm bonus left":          "say gm bonus SEAT N",
		"gm bonus left 2 always": "lasting",
		"gm bonus left 100":      "-99 to 99",
		"gm bonus middle 1":      "not a seat",
		"gm damage right":        "say gm damage SEAT N",
		"gm damage right -2":     "1 to 999",
		"gm damage left 2":       "say where Left is hit",
		"gm damage right head 2": "no track",
		"gm damage right 2 \x01": "the cause",
	} {
		if err := d.Apply(line); err == nil || !strings.Contains(err.Error(), want) || d.Record.Steps != 1 {
			t.Errorf("%q gives %v, want %q", line, err, want)
		}
	}
}
