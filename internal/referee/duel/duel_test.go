package duel_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/referee/duel"
)

func begin(tb testing.TB, text string, seed uint64, lines ...string) *duel.Duel {
	tb.Helper()
	file, err := duelfile.Parse("duel.toml", text)
	if err != nil {
		tb.Fatal(err)
	}
	setup, err := file.Resolve(nil)
	if err != nil {
		tb.Fatal(err)
	}
	d, err := duel.New(duel.Record{Setup: setup, Seed: seed}, nil)
	if err != nil {
		tb.Fatal(err)
	}
	say(tb, d, lines...)
	return d
}

func say(tb testing.TB, d *duel.Duel, lines ...string) {
	tb.Helper()
	for _, line := range lines {
		if err := d.Apply(line); err != nil {
			tb.Fatalf("%s: %v", line, err)
		}
	}
}

func power(d *duel.Duel) [2]int {
	standings := d.Last().Standings
	return [2]int{standings[engine.Left].Tracks[0].Value, standings[engine.Right].Tracks[0].Value}
}

func steps(d *duel.Duel) (all []duel.Step) {
	for i := range d.Record.Steps {
		step, _ := d.Step(i)
		all = append(all, step)
	}
	return all
}

// faces returns the dice of the latest step.
func faces(d *duel.Duel) (faces []int) {
	for _, event := range d.View(engine.GM).Events {
		for _, sum := range event.Sums {
			for _, term := range sum.Terms {
				if term.Sides > 0 {
					faces = append(faces, term.Value)
				}
			}
		}
	}
	return faces
}

const realDice = "left.dice = 'table'\nright.dice = 'table'\n"

func TestNoOtherChoiceOrCommandBuysAnotherRoll(t *testing.T) {
	for seed := range uint64(20) {
		var want []int
		for _, first := range [][]string{
			{"left blasting-will", "right blasting-will"},
			{"gm set left power 30", "right whipping-voices", "left thrusting-inquiry"},
			{"gm vulnerable left", "right blasting-will"},
			{"gm vulnerable left", "gm vulnerable right"},
			{"left open-mind", "right blasting-will", "gm undo", "left blasting-will", "right open-mind"},
		} {
			d := begin(t, "left.willpower = 20\nright.willpower = 20", seed, first...)
			got := faces(d)[:2]
			// Whoever must choose in the open goes first.
			for turn := d.Record.Turns; d.Record.Turns == turn; {
				seat := engine.Left
				if !d.Wait().Choice[seat] || d.Locked(seat) {
					seat = engine.Right
				}
				say(t, d, seat.String()+" mental-blockade")
			}
			if got = append(got, faces(d)[:2]...); want == nil {
				want = got
			}
			if !slices.Equal(got, want) {
				t.Errorf("seed %d: %q rolled %v, want %v", seed, first, got, want)
			}
		}
	}
}

func TestUndoTakesBackATurnOrACommand(t *testing.T) {
	d := begin(t, realDice, 1,
		"left thrusting-inquiry", "right whipping-voices", "roll 10", "roll 15", // 10 + 6 beats 15
		"left open-mind", "right open-mind", "roll 3", "gm set left power 5", "roll 9")
	for i, want := range []struct {
		power [2]int
		die   bool
	}{{[2]int{4, 12}, false}, {[2]int{5, 12}, true}, {[2]int{15, 12}, true}, {[2]int{15, 12}, false}, {[2]int{15, 15}, false}} {
		if i > 0 {
			say(t, d, "gm undo")
		}
		if power(d) != want.power || d.Wait().Rolls() != want.die {
			t.Errorf("after %d undos: power %v, waiting for a die %v; want %+v", i, power(d), d.Wait().Rolls(), want)
		}
	}
	if err := d.Apply("gm undo"); err == nil {
		t.Error("the start was undone")
	}
	all, _ := d.Record.Undone(d.Steps())
	for i, undone := range all {
		if undone != (i > 0 && !steps(d)[i].Undo) {
			t.Errorf("step %d: undone is %v", i, undone)
		}
	}
}

func TestAnUnrevealedChoiceIsInNoErrorViewOrUndo(t *testing.T) {
	const mindscape = "rules = 'mindscape'\nleft = {wisdom = 15, psp = 5}\nright = {wisdom = 15, psp = 5}"
	var want string
	for _, c := range [][2]string{{"tembo tower", "sword void"}, {"unicorn", "none forest"}, {"", "flame shield"}} {
		d := begin(t, mindscape, 1, "gm set right psp 9")
		got := ""
		for _, line := range []string{"left " + c[0], "lfet " + c[1], "left " + c[1], "left " + c[1], "gm undo"} {
			err := d.Apply(line)
			stored, _ := json.Marshal(steps(d))
			got += fmt.Sprintf("%s%s\n", duel.PublicJSON(0, d.View(engine.GM), err), stored)
		}
		if want == "" {
			want = got
		}
		if got != want {
			t.Errorf("%q gave\n%s\nwant\n%s", c, got, want)
		}
	}
}

func TestOpeningDiceAreNoTurn(t *testing.T) {
	for _, dice := range [][]string{nil, {"roll 9", "roll 1"}} {
		text := "rules = 'spiritworld'\nleft.preset = 'wraith'\nright.preset = 'ghost'\n"
		if dice != nil {
			text += realDice
		}
		if d := begin(t, text, 1, dice...); d.Record.Turns != 0 || !d.Wait().Chooses() {
			t.Errorf("after initiative %q: %d turns, waiting for %+v", dice, d.Record.Turns, d.Wait())
		}
	}
}

func TestALockOutlivesASetAndPaysWhatThereIs(t *testing.T) {
	d := begin(t, "rules = 'mindscape'\nleft = {wisdom = 15, psp = 20}\nright = {wisdom = 15, psp = 5}", 1,
		"left tembo tower", "gm set left psp 2", "right none void")
	if moves := d.Last().Moves; moves[engine.Left] != "tembo tower" || power(d)[engine.Left] != 0 {
		t.Errorf("moves %q, PSPs %v", moves, power(d))
	}
}

func TestAnOpenChoiceStaysInViewUntilItIsAnswered(t *testing.T) {
	d := begin(t, "", 1, "left open-mind", "right blasting-will", "right whipping-voices", "gm set left power 9", "gm set left power 8", "gm undo")
	if !slices.ContainsFunc(d.View(engine.Public).Events, func(e engine.Event) bool { return e.Kind == engine.OpenChoice }) {
		t.Errorf("the events are %+v", d.View(engine.Public).Events)
	}
}

func TestIllegalLinesChangeNothing(t *testing.T) {
	for line, want := range map[string]string{
		"gm next":                "not waiting to roll",
		"roll 3":                 "no die is needed",
		"roll 70 0":              "say roll N",
		"gm set left powwer 3":   `did you mean "power"`,
		"gm set left power -1":   "from 0 to 999",
		"gm set left power 1000": "from 0 to 999",
		"gm set middle power 1":  "not a seat",
		"gm vulnerable right":    "not legal now",
		"gm bot left genius":     "accepted: none, novice",
		"left open-mind":         "already chosen",
		"right sword":            "accepted: ",
		"":                       "a line is one of",
	} {
		d := begin(t, "", 1, "left blasting-will")
		before := duel.PublicJSON(0, d.View(engine.GM), nil)
		if err := d.Apply(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", line, err, want)
		}
		if after := duel.PublicJSON(0, d.View(engine.GM), nil); string(after) != string(before) {
			t.Errorf("%q changed the view to %s", line, after)
		}
	}
}

func TestPercentileDiceAreReadAsTheyLie(t *testing.T) {
	for line, loss := range map[string]int{"roll 00 0": 6, "roll 00 7": 1, "roll 70 0": 2, "roll 100": 6} {
		d := begin(t, "rules = 'spirit'\nleft.willpower = 9\nright.willpower = 9\n"+realDice, 1, "roll 20", "roll 5", line)
		if got := power(d)[engine.Right]; got != 9-1-loss {
			t.Errorf("%s left %d Power, want %d", line, got, 9-1-loss)
		}
	}
}

func TestNarrationDoesNotRepeatEvenAcrossARestart(t *testing.T) {
	d := begin(t, "left.willpower = 99\nright.willpower = 99\nhouse.blow = [1, 1]", 4)
	for range 40 {
		say(t, d, "left blasting-will", "right mental-blockade")
		var err error
		if d, err = duel.Resume(d.Record, d.Steps(), nil); err != nil {
			t.Fatal(err)
		}
	}
	told := map[string]bool{}
	for _, step := range steps(d) {
		for _, event := range step.Events {
			if line := event.Narration; line != "" && told[line] {
				t.Fatalf("%q came twice", line)
			}
			told[event.Narration] = true
		}
	}
	if len(told) < 60 {
		t.Errorf("only %d lines", len(told))
	}
}

func TestAPlusAddsToATrackAndLoseTakesOff(t *testing.T) {
	for line, want := range map[string]int{
		"gm set left psi +3": 15, "gm set left psi + 3": 15, "gm set left psi 3": 3, "gm lose left psi 5": 7, "gm lose left psi 50": 0,
	} {
		if got := power(begin(t, "rules = 'stances'", 1, line))[engine.Left]; got != want {
			t.Errorf("%s leaves %d of 12, want %d", line, got, want)
		}
	}
}
