package table_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/hw/virtual/virtualtest"
	"duelbox/internal/referee"
	"duelbox/internal/table/tabletest"
)

const realSpirit = `rules = "spirit"
left = {willpower = 16, dice = "table"}
right = {willpower = 16, dice = "table"}`

func TestTheFirstChoiceStartsTheOfferedDuel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, func(b *tabletest.Box, o *tabletest.Options) {
			o.Hardware.LEDs.Kind = hw.PlainLEDs
			b.Virtual = virtualtest.New(o.Hardware)
		})
		equal(t, "rules", box.View().Rules, "clash")
		if box.Store.NextID() > 1 {
			t.Fatal("a box that was only switched on stored a duel")
		}
		box.Press(hw.Left1)
		equal(t, "lamps", box.Virtual.Look().Lamps, [4]bool{true})
		box.Press(hw.Left3) // a change of mind
		start := time.Now()
		box.Press(hw.Right4)
		box.Press(hw.Left1, hw.Right1) // dropped
		box.Rest()
		if took := time.Since(start); took > 4*time.Second {
			t.Errorf("the next choice came after %v", took)
		}
		record, _ := box.Store.Record(1)
		equal(t, "steps", record.Steps, 2)
		equal(t, "moves", box.Last().Moves, [2]string{"blasting-will", "mental-blockade"})
		equal(t, "a lock", box.View().Sides[engine.Left].Locked, false)
	})
}

func TestEachRulesetIsPlayedFromTheMenu(t *testing.T) {
	for i, rules := range rulesets.All {
		for _, layout := range []display.Layout{display.SideBySide, display.Facing} {
			bubble(t, fmt.Sprint(rules.Name, " ", layout), func(t *testing.T) {
				box := tabletest.Start(t, func(_ *tabletest.Box, o *tabletest.Options) { o.Layout = layout })
				gm(t, box, "New duel", fmt.Sprint(i+1))
				box.Press(hw.Left6, hw.Right6)
				time.Sleep(10 * time.Second) // the advice closes by itself
				equal(t, "rules", box.View().Rules, rules.Name)
				box.PlayOut(seeded(1))
				if box.View().Winner == engine.Undecided {
					t.Error("nobody won")
				}
				equal(t, "faults on the bus", len(box.Virtual.Faults()), 0)
			})
		}
	}
}

func TestTheBoxPlaysEveryRulesetAgainstItself(t *testing.T) {
	for _, rules := range rulesets.All {
		bubble(t, rules.Name, func(t *testing.T) {
			box := tabletest.Start(t, tabletest.Duel(rules.Example))
			box.Tell("gm bot left novice")
			gm(t, box, "Box plays", box.View().Sides[engine.Right].Name+" master")
			for minutes := 0; !box.View().Over; minutes++ {
				if time.Sleep(time.Minute); minutes > 60 {
					t.Fatalf("stuck at %+v", box.View())
				}
			}
		})
	}
}

func TestSpiritWaitsForAPressOrRunsByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("rules = 'spirit'\nleft.willpower = 40\nright.willpower = 40"))
		time.Sleep(time.Minute)
		equal(t, "turn", box.View().Turn, 0)
		for turn, button := range []hw.Button{hw.Left2, hw.Right5, hw.Next} {
			box.Press(button)
			box.Rest()
			equal(t, "turn", box.View().Turn, turn+1)
		}
		gm(t, box, "Auto-run")
		time.Sleep(20 * time.Second)
		box.Press(hw.OK)
		box.Rest()
		turn := box.View().Turn
		if turn < 6 {
			t.Fatalf("auto-run reached only turn %d", turn)
		}
		time.Sleep(20 * time.Second)
		equal(t, "turn while the menu is open", box.View().Turn, turn)
	})
}

func TestARestartGoesOnWithTheSameDice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		straight, cut := tabletest.Start(t), tabletest.Start(t)
		for range 4 {
			straight.Press(hw.Left1, hw.Right2)
			straight.Rest()

			cut.Press(hw.Left5) // never revealed, so made again
			cut.Restart()
			equal(t, "a lock after a restart", cut.View().Sides[engine.Left].Locked, false)
			cut.Press(hw.Left1, hw.Right2)
			equal(t, "countdown", cut.Now().Countdown, 3)
			cut.Restart(tabletest.Seed(1))
			if !reflect.DeepEqual(cut.View(), straight.View()) {
				t.Fatalf("after a cut:\n%+v\nwithout:\n%+v", cut.View(), straight.View())
			}
		}
	})
}

func TestTheSameFileResumesAndAnotherStartsAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("left.willpower = 16.5"))
		box.Tell("gm set right power 3")
		box.Restart(tabletest.Duel("[LEFT]\r\nWillpower = 16.50\r\n"))
		equal(t, "power", levels(box), [2]int{16, 3})

		box.Restart(tabletest.Duel("left.willpower = 12"))
		equal(t, "power", levels(box), [2]int{12, 15})
		equal(t, "open duels", len(box.Referee.Now().Open()), 2)
	})
}

func TestSpoilsAndARematchNeedConfirming(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("left.willpower = 4"))
		box.Tell("right yield")
		// Done, and the three actions that leave 1 of 4 Power.
		equal(t, "options", len(showing[display.Duel](t, box).Cursor[engine.Left].Options), 4)
		box.Press(hw.Left2, hw.Left2, hw.Left6)
		equal(t, "power before confirming", levels(box)[engine.Left], 4)
		box.Press(hw.Left6)
		box.Rest()
		equal(t, "power after a soul stun", levels(box)[engine.Left], 2)
		box.Press(hw.Left6, hw.Left6)
		box.Rest()

		box.Press(hw.Right6, hw.Left1, hw.Right6)
		equal(t, "over", box.View().Over, true)
		box.Press(hw.Left6)
		equal(t, "power in the rematch", levels(box), [2]int{4, 15})
	})
}

func TestRealDiceAreEnteredOnTheButtons(t *testing.T) {
	for _, c := range []struct {
		tens, units [2]hw.Button
		roll, loss  int
	}{
		{[2]hw.Button{hw.Left1, hw.Left1}, [2]hw.Button{hw.Left1, hw.Left1}, 100, 6},
		{[2]hw.Button{hw.Left1, hw.Left1}, [2]hw.Button{hw.Left2, hw.Left3}, 7, 1},
		{[2]hw.Button{hw.Left2, hw.Left3}, [2]hw.Button{hw.Left1, hw.Left1}, 70, 2},
	} {
		bubble(t, fmt.Sprint(c.roll), func(t *testing.T) {
			box := tabletest.Start(t, tabletest.Duel(realSpirit))
			equal(t, "keys", showing[display.Duel](t, box).DieEntry.Keys, [6]string{"1-5", "6-10", "11-15", "16-20"})
			box.Press(hw.Right1, hw.Left2, hw.Left6, hw.Left4, hw.Left5) // not right's die; a slip; then 20
			box.Press(hw.Right3, hw.Right1)                              // 11
			box.Rest()
			box.Press(c.tens[0], c.tens[1], c.units[0], c.units[1])
			box.Rest()
			equal(t, "input", box.Last().Input[0], fmt.Sprint("roll ", c.roll))
			equal(t, "power", levels(box), [2]int{16, 16 - 1 - c.loss})
		})
	}
}

const mindscape = `rules = "mindscape"
left = {wisdom = 18, psp = 5}
right = {wisdom = 18, psp = 50}`

func TestACodeIsClearedByAHoldAndAskedForAgainIfImpossible(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel(mindscape))
		box.Press(hw.Right6, hw.Right1, hw.Right1, hw.Right1)
		box.Press(hw.Left1, hw.Left1, hw.Left1)
		equal(t, "pips", box.View().Sides[engine.Left].Entered, 3)
		box.Hold(hw.Left1, 2*time.Second)
		equal(t, "pips after a hold", box.View().Sides[engine.Left].Entered, 0)

		box.Press(hw.Left5, hw.Left1, hw.Left1, hw.Left1) // costs 10 of 5 PSPs
		view := box.View()
		equal(t, "asked again", view.Sides[engine.Left].Again, true)
		equal(t, "the other's lock", view.Sides[engine.Right].Locked, true)
		equal(t, "steps", box.Now().Record.Steps, 1)

		box.Press(hw.Left1, hw.Left2, hw.Left1, hw.Left3)
		box.Rest()
		equal(t, "moves", box.Last().Moves, [2]string{"chatkcha mudflat", "none void"})
	})
}

func TestAStaleOrRepeatedRequestActsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel(realSpirit))
		at := box.Now().At()
		if err := box.Say(at, "roll 7"); err != nil {
			t.Fatal(err)
		}
		if err := box.Say(at, "roll 7"); !errors.Is(err, referee.ErrStale) {
			t.Fatalf("a repeat gave %v", err)
		}
		equal(t, "whose die", box.View().Die.Seat, engine.Right)
	})
}

func TestAPausedTableTakesNoPresses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		if err := box.Referee.Turn(t.Context(), 0, referee.Pause, true); err != nil {
			t.Fatal(err)
		}
		box.Press(hw.Left1)
		equal(t, "a lock", box.View().Sides[engine.Left].Locked, false)
		box.Press(hw.Next, hw.Left1)
		equal(t, "a lock after next", box.View().Sides[engine.Left].Locked, true)
	})
}

func TestPagesAreToldEachPartOfAStepWhenTheScreenComesToIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("right.willpower = 1\nleft.willpower = 40"))
		box.Press(hw.Left1, hw.Right2)
		start, told := time.Now(), map[engine.Kind]time.Duration{}
		const tracks engine.Kind = "tracks"
		for shown := box.Now(); shown.Busy; shown = box.Now() {
			note := func(kind engine.Kind, untold bool) {
				if _, seen := told[kind]; !seen && !untold && shown.Countdown == 0 {
					told[kind] = time.Since(start)
				}
			}
			for i, event := range shown.View(engine.Public).Events {
				note(event.Kind, slices.Contains(shown.Keyframe.Untold.Events, i))
			}
			note(tracks, shown.Keyframe.Untold.Tracks)
			box.Await(shown)
		}
		order := []engine.Kind{engine.Reveal, engine.Rolled, tracks, engine.Result}
		for i, kind := range order[1:] {
			if told[order[i]] == 0 || told[kind] <= told[order[i]] {
				t.Errorf("%s does not follow %s: %v", kind, order[i], told)
			}
		}
	})
}
