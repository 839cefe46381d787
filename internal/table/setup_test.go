package table_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/internal/table/tabletest"
)

func TestARefusedStartLeavesTheOpenDuelAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.GM.Enrol(aldric)
		box.Open("left.duelist = 'Aldric'")
		box.Tell("gm set left power 0")
		at := box.Now().At()
		if _, err := box.Referee.Rematch(t.Context(), at); err == nil || !strings.Contains(err.Error(), "Aldric") {
			t.Fatalf("a duelist with no Power started: %v", err)
		}
		equal(t, "the duel's place", box.Now().At(), at)
		box.Tell("right done")
		equal(t, "over", box.View().Over, true)
	})
}

func TestBothPlayersCanHoldAButtonInSetup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.Press(hw.OK, hw.OK, hw.Left1, hw.Left2, hw.Right2)
		box.Virtual.Set(hw.Left4, true)
		box.Hold(hw.Right4, 1500*time.Millisecond)
		for _, side := range showing[display.Setup](t, box).Sides {
			if row := side.Rows[side.At]; len(row.Value) != 2 || row.Value < "20" {
				t.Errorf("%s has only reached %v", side.Title, row)
			}
		}
	})
}

func TestEverySetupRowCanBeToldApart(t *testing.T) {
	for i, rules := range rulesets.All {
		bubble(t, rules.Name, func(t *testing.T) {
			box := tabletest.Start(t)
			box.Press(hw.OK, hw.OK, tabletest.Button(engine.Left, i+1))
			var seen []string
			for range showing[display.Setup](t, box).Sides[engine.Left].Rows {
				side := showing[display.Setup](t, box).Sides[engine.Left]
				words := strings.ToLower(side.Title + ": " + side.Rows[side.At].Label)
				if slices.Contains(seen, words) {
					t.Errorf("two rows read %q", words)
				}
				seen = append(seen, words)
				box.Press(hw.Left2)
			}
		})
	}
}

func TestASeatsMenuOffersOnlyChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("left.dice = 'table'"))
		gm(t, box, "Dice")
		want := []display.Row{{Label: "Left", Value: "box"}, {Label: "Right", Value: "table"}}
		if got := showing[display.Menu](t, box).Rows; !slices.Equal(got, want) {
			t.Errorf("the rows are %v, want %v", got, want)
		}
	})
}

func TestTheLegendFollowsTheScreen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("rules = 'spirit'\nleft = {willpower = 9, dice = 'table'}\nright = {willpower = 9, dice = 'table'}"))
		reads := func(button hw.Button, want string, presses ...hw.Button) {
			t.Helper()
			box.Press(presses...)
			legend, _ := box.Legend()
			equal(t, button.String(), legend.Labels[button], want)
		}
		reads(hw.Left2, "6-10")
		reads(hw.Right2, "")
		reads(hw.Left2, "7", hw.Left2)
		box.Tell("gm yield left")
		reads(hw.Right6, "Take")
		reads(hw.Right6, "Confirm", hw.Right6)
		box.Tell("right done")
		reads(hw.Left6, "Rematch")
		reads(hw.Left6, "", hw.OK)
		reads(hw.Right5, "Wills", hw.OK)
		reads(hw.Next, "House rules", hw.Right5)
	})
}

func TestAdviceComesUpOnlyForAParticularPair(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.Press(hw.OK, hw.OK, hw.Left1, hw.OK)
		showing[display.Duel](t, box)
		box.Press(hw.OK, hw.OK, hw.Left1, hw.Right4, hw.OK)
		says(t, box, "Imp is a planar")
		time.Sleep(9 * time.Second)
		showing[display.Duel](t, box)

		gm(t, box, "New duel")
		box.Press(hw.Left5, hw.OK, hw.Next)
		time.Sleep(time.Minute)
		says(t, box, "half speed")
	})
}

func TestSetupOffersOnlyTheKeysOfADuelistsKind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		has := func(label string) bool {
			return slices.ContainsFunc(showing[display.Setup](t, box).Sides[engine.Left].Rows, func(r display.Row) bool { return r.Label == label })
		}
		box.Press(hw.OK, hw.OK, hw.Left6)
		equal(t, "a mortal's rows", has("STR") && !has("Possession"), true)
		// Kind, and then the CHA that a spirit needs.
		box.Press(hw.Left2, hw.Left4, hw.Left2, hw.Left2, hw.Left2, hw.Left4)
		equal(t, "a spirit's rows", !has("STR") && has("Possession"), true)
		box.Press(hw.OK)
		equal(t, "the kind", box.Now().Record.Setup.Sides[engine.Left]["kind"].String(), "spirit")
	})
}

func TestADuelistHiddenForOneDuelStaysHiddenInTheNextSetup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.GM.Enrol(aldric)
		box.Open("right = {duelist = 'aldric', hidden = true}")
		box.Press(hw.OK, hw.OK, hw.Left1, hw.Left4)
		want := []display.Row{{Label: "Who", Value: "Aldric"}, {Label: "Box plays", Value: "no"}, {Label: "Dice", Value: "box"}, {Label: "Fresh copy", Value: "no"}}
		if got := showing[display.Setup](t, box).Sides[engine.Left].Rows; !slices.Equal(got, want) {
			t.Errorf("the rows are %v, want %v", got, want)
		}
	})
}

func TestLeavingASetupAsksOnlyIfItWasChanged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.Press(hw.OK, hw.OK, hw.Left1, hw.Left2, hw.Back)
		box.Press(hw.Left1, hw.Left2, hw.Left4, hw.Back)
		says(t, box, "Leave?")
		box.Press(hw.Back)
		equal(t, "the row that was being changed", showing[display.Setup](t, box).Sides[engine.Left].At, 1)
		box.Press(hw.Back, hw.OK)
		equal(t, "the menu", showing[display.Menu](t, box).Title, "Rules")
	})
}
