package table_test

import (
	"testing"
	"testing/synctest"

	"duelbox/engine"
	"duelbox/hw"
	"duelbox/internal/table/tabletest"
)

func TestBonusAndOutsideDamageOnTheButtons(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		gm(t, box, "Bonus", "Right, until")
		box.Press(hw.Back, hw.Back, hw.OK)
		box.Rest()
		equal(t, "the mark", box.View().Sides[engine.Right].Marks[0], "bonus -2")
		gm(t, box, "Bonus", "Lift right")
		box.Rest()
		equal(t, "marks", len(box.View().Sides[engine.Right].Marks), 0)
		gm(t, box, "Outside damage", "Left Power")
		box.Press(hw.Next, hw.Next, hw.Next, hw.OK)
		box.Rest()
		equal(t, "power", levels(box), [2]int{12, 15})
	})
}

func TestTheGMIsOfferedABotsSpoils(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, tabletest.Duel("right = {preset = 'pit-fiend', bot = 'novice'}"))
		box.Tell("gm yield left")
		box.Rest()
		box.Restart()
		equal(t, "a look from the command line closing the duel", box.GM.Say(1).Record.Over, false)
		gm(t, box, "Spoils", "Command")
		box.Press(hw.OK)
		box.Rest()
		equal(t, "power", levels(box), [2]int{15, 21})
		box.Tell("gm undo")
		box.Rest()
		equal(t, "the winner after an undo", box.View().Winner, engine.RightWins)

		// A player with no GM beside them can still finish the duel.
		box.Press(hw.Left6, hw.Left6)
		box.Rest()
		equal(t, "over", box.View().Over, true)
		equal(t, "power", levels(box), [2]int{15, 25})
	})
}
