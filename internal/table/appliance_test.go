package table_test

import (
	"testing"
	"testing/synctest"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/internal/table/tabletest"
)

func holding(buttons ...hw.Button) tabletest.Option {
	return func(b *tabletest.Box, _ *tabletest.Options) {
		for _, button := range buttons {
			b.Virtual.Set(button, true)
		}
	}
}

func TestAButtonDownAtPowerOnIsNoPress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, holding(hw.Left3))
		equal(t, "a lock", box.View().Sides[engine.Left].Locked, false)
		equal(t, "banner", showing[display.Duel](t, box).Banner, "left 3 stuck")
		box.Press(hw.Left1)
		equal(t, "a lock from another button", box.View().Sides[engine.Left].Locked, true)
	})
}

func TestTheSelfTestNamesEachFaultyWire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, holding(hw.OK, hw.Right1))
		box.Virtual.Set(hw.OK, false)
		says(t, box, "Press left 1 (pin 11)")
		box.Press(hw.Left1, hw.Left3, hw.Left2) // two wires swapped
		time.Sleep(9 * time.Second)             // left 4 is dead
		box.Press(hw.Left5, hw.Left6, hw.Right2, hw.Right3, hw.Right4, hw.Right5, hw.Right6, hw.Back, hw.Next, hw.OK)

		for led := range 24 {
			equal(t, "LED", showing[display.LampTest](t, box).LED, led)
			time.Sleep(400 * time.Millisecond)
		}
		equal(t, "buzzer", box.Virtual.Look().Buzzer, true)
		time.Sleep(2 * time.Second)
		box.Press(hw.Next)
		equal(t, "controller", showing[display.TestCard](t, box).Controller, "SH1106")
		box.Press(hw.OK)
		equal(t, "saved controller", box.Store.Settings().Controller, "sh1106")
		says(t, box, "left 2 (pin 13) is swapped with left 3 (pin 15)")
		says(t, box, "left 4 (pin 16) is dead")
		says(t, box, "right 1 (pin 32) is stuck")
	})
}

func TestAnIdleBoxDimsThenGoesDarkAndSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		lit := box.Virtual.Look().Screen
		time.Sleep(3 * time.Minute)
		equal(t, "dim", box.Virtual.Look().Dim, true)
		time.Sleep(8 * time.Minute)
		equal(t, "dark", box.Virtual.Look().Screen == output.Picture{}, true)
		box.Virtual.Record()
		time.Sleep(24 * time.Hour)
		equal(t, "transfers in a dark day", len(box.Virtual.Transfers()), 0)

		box.Press(hw.Left1)
		equal(t, "the picture being back", box.Virtual.Look().Screen == lit, true)
		equal(t, "a lock from the waking press", box.View().Sides[engine.Left].Locked, false)
	})
}

func TestAPanelUnpluggedInMidDuelComesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box, twin := tabletest.Start(t), tabletest.Start(t)
		box.Virtual.Unplug()
		for _, b := range []*tabletest.Box{box, twin} {
			b.Press(hw.Left1, hw.Right2)
			b.Rest()
		}
		box.Virtual.Plug()
		time.Sleep(2 * time.Second)
		equal(t, "the right picture", box.Virtual.Look().Screen == twin.Virtual.Look().Screen, true)
	})
}

// A Pi has no clock battery, so a later duel may bear a date years earlier.
func TestDuelsKeepTheirOrderWhenTheClockJumps(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		years time.Duration
		file  string
	}{{30, "left.willpower = 30"}, {0, "left.willpower = 7"}} {
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(c.years * 365 * 24 * time.Hour)
			tabletest.StartIn(t, dir, tabletest.Duel(c.file)).Tell("gm set right power 2")
		})
	}
	synctest.Test(t, func(t *testing.T) {
		equal(t, "power in the resumed duel", levels(tabletest.StartIn(t, dir)), [2]int{7, 2})
	})
}

func TestNoticesComeFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, func(_ *tabletest.Box, o *tabletest.Options) {
			o.Notices = []display.Message{{Title: "Config fault", Text: "line 3"}}
		})
		says(t, box, "Config fault: line 3")
		box.Press(hw.Left1)
		equal(t, "a lock", showing[display.Duel](t, box).View.Sides[engine.Left].Locked, false)
	})
}
