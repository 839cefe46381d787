package clash_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/clash"
	"duelbox/engine/enginetest"
	"duelbox/engine/stances"
)

func TestTheBlowLandsWhoeverWinsTheRoll(t *testing.T) {
	for _, c := range []struct {
		house, left, right string
		faces              []int
		power              [2]int
	}{
		{"", thrust, whip, []int{10, 10}, [2]int{15, 12}},
		{"", thrust, whip, []int{10, 16}, [2]int{14, 12}},
		{"", thrust, whip, []int{10, 17}, [2]int{14, 13}},
		{"", blast, thrust, []int{14, 10}, [2]int{14, 14}},
		{"", open, whip, []int{19, 2}, [2]int{13, 14}},
		{"", whip, whip, []int{11, 10}, [2]int{15, 14}},
		{"", open, open, []int{11, 10}, [2]int{15, 14}},
		{"house.blow=5,4", thrust, blast, []int{10, 10}, [2]int{15, 10}},
		// The save is against 15, as Power stood before the blow.
		{"", thrust, whip, []int{10, 1, 15}, [2]int{15, 12}},
		{"", thrust, whip, []int{20, 2, 61}, [2]int{15, 10}},
	} {
		begin(t, c.house).Choose(c.left, c.right).Want("power", 15, 15).Roll(c.faces...).Want("power", c.power[0], c.power[1])
	}
}

func TestTheBlowLandsWithTheOtherLosses(t *testing.T) {
	begin(t, "left.power=1 right.power=2").Choose(thrust, whip).WantWinner(engine.Undecided).Roll(2, 19).WantWinner(engine.Draw)
}

func TestAVulnerableDuelistTakesAFullBlow(t *testing.T) {
	begin(t, "").Command(stances.Vulnerable, engine.Left).Choose("", blast).Roll(19, 2).Want("power", 13, 14)
}

func TestTheBlowIsShown(t *testing.T) {
	d := begin(t, "")
	if worth := d.State.Prompt(engine.Left).Worth; worth != [2]string{"+6/-2", "+3/-1"} {
		t.Errorf("the prompt says that the blows are worth %q", worth)
	}
	events := d.Choose(thrust, whip).Roll(2, 19).View(engine.Public).Events
	if pair := events[0].Pairs[0]; pair.Note != "+6" || pair.Toll != "-2" {
		t.Errorf("the reveal shows %q and %q", pair.Note, pair.Toll)
	}
	if want := "Right has the higher total. The blow still costs Right 2."; string(events[1].Text) != want {
		t.Errorf("the roll says %q, want %q", events[1].Text, want)
	}
}

// A line that has one side prevail may be read only when the other side is hurt,
// and the line of the dice says that both are when they are.
func TestNarrationAgreesWithTheLosses(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, house := range []string{"", "house.blow=0,0"} {
		for range 50 {
			for s := begin(t, house).State; s.Wait().Winner == engine.Undecided; {
				var log engine.Log
				for s = enginetest.Step(s, random, &log); !s.Wait().Fresh && s.Wait().Winner == engine.Undecided; {
					s = enginetest.Step(s, random, &log)
				}
				checkNarration(t, log.Events)
			}
		}
	}
}

func checkNarration(t *testing.T, events []engine.Event) {
	var lost [3]int
	for _, e := range events {
		if e.Kind == engine.Loss {
			lost[e.Seat] += e.Amount
		}
	}
	for _, e := range events {
		agrees := true
		switch e.Cue.Name {
		case "full", "half", "unguarded":
			agrees = lost[e.Seat.Other()] > 0
		case "press":
			agrees = lost[e.Seat.Other()] > 0 && lost[e.Seat] == 0
		case "tie", "trade":
			agrees = lost[engine.Left] > 0 && lost[engine.Right] > 0
		case "deflection", "even", "still":
			agrees = false
		}
		if !agrees {
			t.Fatalf("a %s line about %s, with losses of %v", e.Cue.Name, e.Seat, lost[:2])
		}
	}
}

func TestTwoMortalsGetNoAdviceOnPlanars(t *testing.T) {
	if notes := begin(t, "").State.Notes(); len(notes) > 0 {
		t.Errorf("the notes are %q", notes)
	}
	if notes := begin(t, "right.preset=hezrou").State.Notes(); !strings.Contains(string(notes[len(notes)-1]), "lower planes") {
		t.Errorf("against a fiend the notes are %q", notes)
	}
}

func TestAResolvedSetupHoldsItsDefaults(t *testing.T) {
	setup, err := clash.Ruleset.Resolve(engine.Setup{}, nil)
	if err != nil || setup.Sides[engine.Left]["willpower"].Int() != 15 || setup.House["blow"].String() != "2, 1" || setup.House["costs.soul-death"].Int() != 20 {
		t.Errorf("the set-up is %v (%v)", setup, err)
	}
}
