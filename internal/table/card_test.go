//go:build unix

package table_test

import (
	"testing"
	"testing/synctest"

	"duelbox/display"
	"duelbox/hw"
	"duelbox/internal/store/storetest"
	"duelbox/internal/table/tabletest"
)

func TestOnAFullCardPlayGoesOnAndTheScreenSaysSo(t *testing.T) {
	if !storetest.Alone(t) {
		return
	}
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		turn := func(want string) {
			box.Press(hw.Left1, hw.Right2)
			box.Rest()
			equal(t, "banner", showing[display.Duel](t, box).Banner, want)
		}
		turn("")
		makeRoom := storetest.FillCard(t)
		turn("not saving")
		makeRoom()
		turn("")
		box.Restart()
		equal(t, "turn", box.View().Turn, 3)
	})
}
