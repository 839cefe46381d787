package table_test

import (
	"image"
	"image/color"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/hw/virtual/virtualtest"
	"duelbox/internal/store"
	"duelbox/internal/table/tabletest"
)

// firstKey is Linux's code for a gamepad's first button. The others follow it.
const firstKey = 0x130

// unwired is a box that is only a TV and two gamepads.
type unwired struct {
	tv          *virtualtest.TV
	left, right *virtualtest.Pad
}

func (u *unwired) plugIn(b *tabletest.Box, _ *tabletest.Options) {
	b.Virtual.Unplug()
	u.tv, u.left, u.right = b.Virtual.PlugTV(320, 180, 32), b.Virtual.PlugPad("one", true), b.Virtual.PlugPad("two", true)
}

// pressKeys presses a gamepad's buttons, counted from 0.
func pressKeys(pad *virtualtest.Pad, keys ...uint16) {
	for _, key := range keys {
		pad.Press(firstKey + key)
	}
}

func holdKey(pad *virtualtest.Pad) {
	pad.Set(firstKey, true)
	time.Sleep(hw.PadHold + 100*time.Millisecond)
	pad.Set(firstKey, false)
}

// learn gives each seat its pad's first six buttons, and the GM the left pad's next three.
func (u *unwired) learn(t *testing.T, box *tabletest.Box) {
	t.Helper()
	holdKey(u.left)
	says(t, box, "Press a key on a pad for left 1")
	pressKeys(u.left, 0, 1, 1) // a double tap
	says(t, box, "for left 3. That key is left 2.")
	pressKeys(u.left, 2, 3, 4, 5)
	pressKeys(u.right, 0, 1, 2, 3, 4, 5)
	pressKeys(u.left, 6, 7, 8)
	says(t, box, "Every button works. Buttons on pads: 15.")
	pressKeys(u.left, 0)
}

func TestATVAndTwoPadsAreAWholeBox(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var u unwired
		box := tabletest.Start(t, u.plugIn, tabletest.Duel("rules = 'stances'"))
		equal(t, "advice about pads", strings.Contains(box.TVWords(), "hold one of its buttons"), true)
		pressKeys(u.left, 3)
		equal(t, "banner", showing[display.Duel](t, box).Banner, "new pad: hold it")
		u.learn(t, box)

		box.Restart(u.plugIn)
		pressKeys(u.right, 1)
		pressKeys(u.left, 0)
		box.Rest()
		equal(t, "moves", box.Last().Moves, [2]string{"thrusting-inquiry", "whipping-voices"})
		pressKeys(u.left, 8)
		equal(t, "menu", showing[display.Menu](t, box).Title, "GM")
		equal(t, "a warning", strings.Contains(box.Log(), "WARN"), false)
	})
}

func TestATVKeepsTheSecretAndThenTellsTheStep(t *testing.T) {
	var want *image.RGBA
	for key := range uint16(engine.Buttons) {
		synctest.Test(t, func(t *testing.T) {
			var u unwired
			box := tabletest.Start(t, u.plugIn, tabletest.Duel("rules = 'clash'"))
			u.learn(t, box)
			before := u.tv.Image()
			pressKeys(u.left, key)
			locked := u.tv.Image()
			if want == nil {
				want = locked
			}
			equal(t, "no lock mark", reflect.DeepEqual(locked, before), false)
			equal(t, "the same picture for every key", reflect.DeepEqual(locked, want), true)
			// The strip is under a picture of 256 by 128, and the twelfth of its 24 LEDs is the left lock.
			equal(t, "the lock's LED", locked.RGBAAt(32+11*256/24+2, 139), color.RGBA{255, 255, 255, 255})

			pressKeys(u.right, 2)
			equal(t, "words in the countdown", box.TVWords(), "")
			for box.Now().Countdown > 0 {
				box.Await(box.Now())
			}
			early := box.TVWords()
			box.Rest()
			events := box.Now().View(engine.Public).Events
			last := string(events[len(events)-1].Text)
			equal(t, "the outcome told before it is shown", strings.Contains(early, last), false)
			equal(t, "the outcome told at rest", strings.Contains(box.TVWords(), last), true)
		})
	}
}

func TestATVPluggedInLaterShowsTheDuelUpright(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box, twin := tabletest.Start(t, func(_ *tabletest.Box, o *tabletest.Options) { o.Layout = display.Facing }), tabletest.Start(t)
		time.Sleep(time.Hour)
		twin.Press(hw.Back) // wakes it
		tv := box.Virtual.PlugTV(output.Width, output.Height, 16)
		synctest.Wait()
		var shown output.Picture
		for picture, i := tv.Image(), 0; i < output.Width*output.Height; i++ {
			shown.Set(i%output.Width, i/output.Width, picture.At(i%output.Width, i/output.Width))
		}
		equal(t, "the side-by-side picture", shown == twin.Virtual.Look().Screen, true)
	})
}

func TestAVisitorsPadCannotStartTheSelfTest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, func(_ *tabletest.Box, o *tabletest.Options) { o.Demo = true })
		pad := box.Virtual.PlugPad("one", true)
		synctest.Wait()
		holdKey(pad)
		_, isMessage := box.Scene().(display.Message)
		equal(t, "the self-test", isMessage, false)
	})
}

func TestBackTwiceLeavesTheSelfTestAndKeepsItsKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ended := 0
		box := tabletest.Start(t, func(_ *tabletest.Box, o *tabletest.Options) { o.AfterSelfTest = func() { ended++ } })
		numbers := box.Virtual.PlugPad("numbers", false)
		synctest.Wait()
		numbers.Press(79)
		box.Press(hw.Back)
		says(t, box, "Press it again to leave")
		time.Sleep(4 * time.Second)
		says(t, box, "left 2 (pin 13) is swapped with back (pin 7)")
		equal(t, "ends", ended, 0)
		box.Press(hw.Back, hw.Back)
		says(t, box, "Buttons on pads: 1.")
		equal(t, "ends", ended, 1)
		box.Press(hw.Back)
		numbers.Press(79)
		equal(t, "a lock", box.View().Sides[engine.Left].Locked, true)

		// The wired button takes its place back, and the pad is let go.
		box.Press(hw.OK)
		pick(t, box, "Settings", "Self-test")
		box.Press(hw.Left1, hw.Back, hw.Back)
		equal(t, "menu", showing[display.Menu](t, box).Title, "Settings")
		open, _ := numbers.State()
		equal(t, "the pad being read", open, false)
	})
}

func TestLearningEndsWhenADuelTakesTheScreen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var u unwired
		box := tabletest.Start(t, u.plugIn)
		u.learn(t, box)
		pressKeys(u.left, 8)
		box.Press(hw.Back, hw.OK)
		pick(t, box, "Settings", "Self-test")
		box.Open("rules = 'stances'")
		pressKeys(u.right, 0)
		equal(t, "a lock", box.View().Sides[engine.Right].Locked, true)
	})
}

func TestASavedControllerLeavesAnSSD1309Alone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		large := func(b *tabletest.Box, o *tabletest.Options) {
			o.Hardware.OLED.Controller = hw.SSD1309
			b.Virtual = virtualtest.New(o.Hardware)
		}
		box := tabletest.Start(t)
		if err := box.Store.UpdateSettings(func(s *store.Settings) { s.Controller = "ssd1306" }); err != nil {
			t.Fatal(err)
		}
		box.Restart(large)
		equal(t, "faults on the bus", len(box.Virtual.Faults()), 0)
	})
}
