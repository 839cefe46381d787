package table_test

import (
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/internal/referee"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store/storetest"
	"duelbox/internal/table/tabletest"
)

func undo(box *tabletest.Box) {
	box.Hold(hw.Back, 1200*time.Millisecond)
	box.Rest()
}

func sums(box *tabletest.Box) (sums []engine.Sum) {
	for _, event := range box.View().Events {
		sums = append(sums, event.Sums...)
	}
	return sums
}

func TestUndoTakesALongHoldAndIsNoReroll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		var rolled [][]engine.Sum
		play := func() []engine.Sum {
			box.Press(hw.Left1, hw.Right1)
			box.Rest()
			return sums(box)
		}
		for range 3 {
			rolled = append(rolled, play())
		}
		box.Press(hw.Back, hw.OK)
		box.Hold(hw.Back, 3*time.Second) // leaves the menu
		equal(t, "turn", box.View().Turn, 3)

		undo(box)
		box.Restart(tabletest.Seed(99))
		undo(box)
		undo(box)
		equal(t, "power", levels(box), [2]int{15, 15})
		for turn := range 3 {
			if again := play(); !reflect.DeepEqual(again, rolled[turn]) {
				t.Errorf("turn %d was %v, and is now %v", turn+1, rolled[turn], again)
			}
		}
	})
}

const aldric = `[[duelist]]
name = "Aldric"
willpower = 10
level = 9
presence = 16
`

func TestOKStraightAfterAnUndoOpensTheMenu(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.Press(hw.Left1, hw.Right1)
		box.Rest()
		box.Hold(hw.Back, 1100*time.Millisecond)
		equal(t, "the undo being shown", box.Now().Busy, true)
		box.Press(hw.OK)
		box.Rest()
		equal(t, "the menu", showing[display.Menu](t, box).Title, "GM")
	})
}

func TestUndoAfterTheLastBlowTakesBackTheRoster(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.GM.Enrol(aldric)
		box.Open("left.duelist = 'aldric'")
		box.Tell("gm set left power 6", "right yield", "left done")
		box.Restart()
		equal(t, "willpower", box.GM.Saved("Aldric").Values["willpower"].String(), "10.5")
		equal(t, "power", box.GM.Saved("Aldric").Now["power"], 6)

		undo(box)
		equal(t, "willpower after undo", box.GM.Saved("Aldric").Values["willpower"].String(), "10")
		box.Tell("left done")
		equal(t, "willpower, won again", box.GM.Saved("Aldric").Values["willpower"].String(), "10.5")

		gm(t, box, "Pass time", "Let it pass") // a turn of rest
		box.Press(hw.OK)
		equal(t, "drained tracks", len(box.GM.Saved("Aldric").Now), 0)
		undo(box)
		equal(t, "willpower after a late undo", box.GM.Saved("Aldric").Values["willpower"].String(), "10")
		equal(t, "power, which the rest gave back", levels(box)[engine.Left], 10)
	})
}

func TestANewDuelKeepsWhatTheOpenOneCost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.GM.Enrol(aldric)
		box.Open("left.duelist = 'aldric'")
		box.Tell("gm set left power 6")
		box.Open("left.duelist = 'aldric'")
		equal(t, "power", levels(box), [2]int{6, 15})
	})
}

func TestOnlyAGuardianThatSwitchesJoinsTheRoster(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.GM.Enrol(aldric)
		read := func(guardian string) error {
			_, err := box.Referee.Open(t.Context(), referee.Opening{
				Setup: refereetest.Setup(t, "left.duelist = 'Aldric'\nhouse.book = true\nright.preset = '"+guardian+"'"),
			})
			return err
		}
		equal(t, "error", read("hamatula"), nil)
		box.Tell("right yield", "left done")
		equal(t, "duelists", storetest.RosterSize(t, box.Store), 1)
		if err := read("hamatula"); err == nil || !strings.Contains(err.Error(), "never attacks that reader again") {
			t.Errorf("a second meeting gave %v", err)
		}
		equal(t, "error", read("mezzoloth"), nil)
		box.Tell("left yield")
		equal(t, "where Aldric is", box.GM.Saved("Aldric").Body, "the Book")
		equal(t, "where the fiend is", box.GM.Saved("Mezzoloth").Body, "Aldric")
	})
}

func TestWillsWithASavedCasterTakesAtMostTwelvePresses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.GM.Enrol(aldric)
		box.Tell("left thrusting-inquiry", "right open-mind") // another duel is under way
		// New duel, wills, the caster, the target's save up by two, start, and past the reminder.
		presses := []hw.Button{hw.OK, hw.OK, hw.Left5, hw.Left4, hw.Right2, hw.Right4, hw.Right4, hw.OK, hw.Left1}
		box.Press(presses[:5]...)
		save := showing[display.Setup](t, box).Sides[engine.Right].Rows[1]
		box.Press(presses[5:]...)
		setup := box.Now().Record.Setup
		equal(t, "rules", setup.Rules, "wills")
		equal(t, "caster's level", setup.Sides[engine.Left]["level"].Int(), 9)
		equal(t, "row", save.Label, "Save")
		equal(t, "save", setup.Sides[engine.Right]["save"].Int(), 14)
		showing[display.Duel](t, box)
	})
}

func TestSetupEditsEachSideAndRemembers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		gm(t, box, "New duel", "1 Clash")
		box.Press(hw.Left2, hw.Left4)
		box.Hold(hw.Left4, 700*time.Millisecond) // one, and three repeats
		box.Press(hw.Right4, hw.Next)            // the first preset
		pick(t, box, "Miss")
		box.Press(hw.Next, hw.OK, hw.Back, hw.OK)
		want := box.Now().Record.Setup
		equal(t, "miss_die", want.House["miss_die"].String(), "100")
		equal(t, "a preset", want.Sides[engine.Right].Has(engine.PresetKey), true)
		if power := levels(box)[engine.Left]; power != 19 && power != 20 {
			t.Errorf("left has %d Power", power)
		}

		box.Restart()
		gm(t, box, "New duel", "1 Clash")
		box.Press(hw.OK)
		if got := box.Now().Record; got.ID != 2 || !reflect.DeepEqual(got.Setup, want) {
			t.Errorf("duel %d is %v, want %v", got.ID, got.Setup, want)
		}
	})
}

func TestTheMenuGivesTheLegalCommands(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("rules = 'stances'"))
		box.Press(hw.Left1)
		gm(t, box, "Set a track", "Right Psi")
		box.Press(hw.Back, hw.Back, hw.OK)
		box.Rest()
		equal(t, "psi", levels(box), [2]int{12, 10})
		equal(t, "the lock", box.View().Sides[engine.Left].Locked, true)

		box.Press(hw.OK)
		for _, row := range showing[display.Menu](t, box).Rows {
			if row.Label == "Vulnerable" {
				t.Error("vulnerable is offered after a choice")
			}
		}
		pick(t, box, "Yield Right")
		equal(t, "winner", box.View().Winner, engine.LeftWins)
	})
}

func TestTheTokenIsShownOnRequestAndCanBeRenewed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		networked := func(_ *tabletest.Box, o *tabletest.Options) { o.Network = &wifi{on: true} }
		box := tabletest.Start(t, networked)
		token := box.Referee.Token()
		box.Restart(networked)
		gm(t, box, "Phone link")
		equal(t, "link", showing[display.Access](t, box).URL, "http://192.0.2.7:8080/gm#"+token)
		time.Sleep(61 * time.Second)
		pick(t, box, "Settings", "New phone code")
		box.Press(hw.OK)
		if code := strings.ReplaceAll(showing[display.Access](t, box).Code, "-", ""); code == token || code != box.Referee.Token() {
			t.Errorf("the code was %s, is shown as %s and is %s", token, code, box.Referee.Token())
		}
		if strings.Contains(box.Log(), token) {
			t.Error("the token is in the log")
		}
	})
}

func TestShuttingDownNeedsConfirming(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		off := make(chan bool, 2)
		box := tabletest.Start(t, func(_ *tabletest.Box, o *tabletest.Options) {
			o.PowerOff = func() error { off <- true; return nil }
		})
		gm(t, box, "Settings", "Shut down")
		box.Press(hw.Back)
		equal(t, "shutdowns after back", len(off), 0)
		box.Press(hw.OK, hw.OK)
		equal(t, "shutdowns", len(off), 1)
	})
}
