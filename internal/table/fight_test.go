package table_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/table/tabletest"
)

func TestANewDuelLeavesThePsionicistsTangents(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel(mindscape))
		box.Tell("gm set left tangents 2")
		box.Press(hw.OK, hw.OK, hw.Left5, hw.OK, hw.Left1) // the shaman's wills, and past its reminder
		box.PlayOut(seeded(1))
		box.Restart()
		equal(t, "the rules on the box", box.View().Rules, "wills")
		box.Press(hw.OK, hw.OK, hw.OK)
		equal(t, "the rules after three presses", box.View().Rules, "mindscape")
		equal(t, "tangents", box.View().Sides[engine.Left].Tracks[1].Value, 2)
	})
}

const friends = `duelist = [{name = "Ann", willpower = 30}, {name = "Bob", willpower = 30}, {name = "Cat", willpower = 30}]`

func TestTimePassesForTheLoserOfADuelThatNobodyClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.GM.Enrol(friends)
		box.Open("left.duelist = 'Cat'")
		box.Open("left.duelist = 'Ann'\nright.duelist = 'Bob'")
		box.Tell("gm set right power 0")
		gm(t, box, "Pass time", "Of", "Let it pass")
		says(t, box, "until you end duel 1 (Cat v Right)")
		box.Press(hw.Back)
		equal(t, "open duels after a no", len(box.Referee.Now().Open()), 2)

		gm(t, box, "Pass time", "Of", "Let it pass")
		box.Press(hw.OK)
		says(t, box, "Time passes")
		equal(t, "Bob's drained tracks", len(box.GM.Saved("Bob").Now), 0)
		equal(t, "open duels", len(box.Referee.Now().Open()), 0)

		box.Press(hw.OK)
		box.Rest()
		gm(t, box, "Pass time", "Undo the last")
		box.Press(hw.OK)
		equal(t, "Bob's Power", box.GM.Saved("Bob").Current()["power"].String(), "0")
	})
}

func TestThreeChallengersShareOneFoeOnTheButtons(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("rules = 'spirit'\nleft.willpower = 40\nright = {name = 'Fiend', willpower = 20}"))
		box.GM.Enrol(friends)
		for _, friend := range []string{"Ann", "Bob"} {
			gm(t, box, "Another challenger", "Fiend")
			for showing[display.Setup](t, box).Sides[engine.Left].Title != friend {
				box.Press(hw.Left4)
			}
			box.Press(hw.Left6)
			time.Sleep(9 * time.Second) // any advice closes by itself
			equal(t, "the names", box.Now().Record.Setup.Names(), [2]string{friend, "Fiend"})
		}
		for fiend := 20; box.View().Winner == engine.Undecided; {
			box.Press(hw.OK, hw.OK, hw.OK)
			equal(t, "the fiend's Power in the next duel", levels(box)[engine.Right], fiend)
			box.Press(hw.Next)
			box.Rest()
			fiend = levels(box)[engine.Right]
		}
		equal(t, "open duels", len(box.Referee.Now().Open()), 1)
		for id := range uint64(3) {
			equal(t, "a winner", box.Referee.Now().Find(id+1).Record.Winner, engine.LeftWins)
		}
	})
}

func TestNextLetsAHeldDuelIntoTheNextRound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("rules = 'stances'"))
		gm(t, box, "Hold each round")
		for range 2 {
			box.Press(hw.Left1, hw.Right1)
			box.Rest()
		}
		equal(t, "turns", box.View().Turn, 1)
		box.Restart()
		equal(t, "the banner", showing[display.Duel](t, box).Banner, "GM: next round")
		box.Press(hw.Next, hw.Left1, hw.Right1)
		box.Rest()
		equal(t, "turns", box.View().Turn, 2)
	})
}

func TestOpenDuelsComeBackAfterAConvention(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("rules = 'stances'"))
		box.Open(mindscape)
		gm(t, box, "Convention")
		box.Press(hw.OK, hw.Left1, hw.Left1, hw.Right2)
		box.Restart()
		unlock(box)
		pick(t, box, "Switch it off")
		equal(t, "the rules on the box", box.View().Rules, "mindscape")
		equal(t, "open duels", len(box.Referee.Now().Open()), 2)
	})
}

func TestTheWhoListLeavesOutHiddenFoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.GM.Enrol(`duelist = [{name = "Ann", willpower = 9}, {name = "The Lich", willpower = 30, hidden = true}]`)
		box.Press(hw.OK, hw.OK, hw.Left1)
		var names string
		for range 30 {
			names += showing[display.Setup](t, box).Sides[engine.Right].Title + ","
			box.Press(hw.Right4)
		}
		equal(t, "Ann, and no lich, in "+names, strings.Contains(names, "Ann") && !strings.Contains(names, "Lich"), true)
	})
}

func TestAPreparedFightStartsFromTheMenu(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.GM.Enrol(`duelist = [{name = "High Cultist of the Temple", willpower = 9, power = 0}]`)
		copied := store.Prepared{Setup: refereetest.Setup(t, "right.preset = 'High Cultist of the Temple'")}
		if err := box.Referee.SaveEncounters(t.Context(), []store.Encounter{{Name: "Temple", Duels: []store.Prepared{copied, copied}}}, false); err != nil {
			t.Fatal(err)
		}
		box.Restart()
		gm(t, box, "Encounters", "Temple")
		equal(t, "the foe", box.View().Sides[engine.Right].Name, "High Cultist of the Temple 1")
		first := box.Virtual.Look().Screen
		box.Press(hw.OK, hw.OK, hw.OK)
		equal(t, "the second copy's Power", levels(box)[engine.Right], 9)
		equal(t, "the two copies looking alike", box.Virtual.Look().Screen == first, false)

		// The set-up seats another, from the row above Who.
		gm(t, box, "New duel", "1 Clash")
		box.Press(hw.Right1)
		side := showing[display.Setup](t, box).Sides[engine.Right]
		equal(t, "the row", side.Rows[side.At], display.Row{Label: "Fresh copy", Value: "yes"})
		box.Press(hw.OK)
		equal(t, "the foe", box.View().Sides[engine.Right].Name, "High Cultist of the Temple 3")
	})
}

func TestHouseRulesKeptOnTheBoxFillInEveryNewDuel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		gm(t, box, "New duel", "1 Clash")
		box.Press(hw.Next)
		pick(t, box, "Miss")
		box.Press(hw.Next, hw.OK)
		pick(t, box, "Keep for the campaign")
		box.Restart()
		equal(t, "the offered duel's save", box.Now().Record.Setup.House["miss_die"].Int(), 100)
		box.Open("")
		equal(t, "a duel file's", box.Now().Record.Setup.House["miss_die"].Int(), 20)
		gm(t, box, "New duel", "1 Clash")
		box.Press(hw.OK)
		equal(t, "the next set-up's", box.Now().Record.Setup.House["miss_die"].Int(), 100)
	})
}

func TestADuelThatCannotBeResumedIsSaidOnTheScreen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("rules = 'stances'"))
		record, _ := box.Store.Record(1)
		record.Version++
		box.Store.Commit(store.Batch{Duels: []store.DuelChange{{Record: record}}})
		box.Restart()
		says(t, box, "Duel 1 cannot go on")
		box.Press(hw.OK, hw.Left1, hw.Right2)
		box.Rest()
		equal(t, "the next duel's number", box.Now().Record.ID, 2)
	})
}
