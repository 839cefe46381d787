package table_test

import (
	"testing"
	"testing/synctest"

	"duelbox/hw"
	"duelbox/internal/table/tabletest"
)

func TestTimePassesForAGroup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.GM.Enrol(`duelist = [
			{name = "Ann", willpower = 30, power = 1, groups = ["Party"]},
			{name = "Bob", willpower = 30, power = 1},
			{name = "Baal", willpower = 30, power = 1, groups = ["Ambush"], hidden = true},
		]`)
		box.Open("")
		gm(t, box, "Pass time", "By")
		box.Press(hw.Next, hw.OK) // the first group, which the ambush would be if it were shown
		pick(t, box, "Let it pass")
		says(t, box, "Everyone in Party was resting")
		for name, power := range map[string]int{"Ann": 11, "Bob": 1, "Baal": 1} {
			equal(t, name+"'s Power", box.GM.Saved(name).Now["power"], power)
		}
	})
}
