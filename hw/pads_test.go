package hw_test

import (
	"strings"
	"testing"

	"duelbox/hw"
	"duelbox/hw/virtual/virtualtest"
)

// Linux's codes.
const (
	keyA, keyEnter, keyNumLock, keyPad1 = 30, 28, 69, 79
	mouseLeft, buttonSouth, buttonEast  = 0x110, 0x130, 0x131
	stickX, trigger                     = 0, 2
)

func axis(code uint16, value int32) hw.PadEvent {
	return hw.PadEvent{Type: hw.AxisEvent, Code: code, Value: value}
}

func (b bench) usePads(use hw.PadUse) {
	b.UsePads(use)
	b.wait(0)
}

// wantFromPads checks the inputs and then the other presses since it was last called.
func (b bench) wantFromPads(want string) {
	b.t.Helper()
	got := b.takeInputs()
	for len(b.PadPresses()) > 0 {
		press := <-b.PadPresses()
		got = append(got, press.Key.Port+" "+press.Key.Control+map[bool]string{true: " held"}[press.Held])
	}
	if strings.Join(got, ", ") != want {
		b.t.Errorf("got %q, want %q", strings.Join(got, ", "), want)
	}
}

func (b bench) wantState(pad *virtualtest.Pad, open, grabbed bool) {
	b.t.Helper()
	b.wait(0)
	if isOpen, isGrabbed := pad.State(); isOpen != open || isGrabbed != grabbed {
		b.t.Errorf("open %v and grabbed %v, want %v and %v", isOpen, isGrabbed, open, grabbed)
	}
}

func TestALearnedPadIsKnownByItsPortAndActsAtOnce(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		b.usePads(hw.PadUse{Keys: [hw.Buttons]hw.PadKey{hw.Left2: {"one", "key 304"}, hw.Right2: {"two", "key 304"}}})
		two, one := b.v.PlugPad("two", true), b.v.PlugPad("one", true)
		b.wantState(one, true, true)
		one.Set(buttonSouth, true)
		one.Send(hw.PadEvent{Type: hw.KeyEvent, Code: buttonSouth, Value: 2})
		b.wantFromPads("left 2 down")
		two.Press(buttonEast)
		two.Press(buttonSouth)
		b.wantFromPads("right 2 down, right 2 up")

		one.Unplug()
		b.wantFromPads("left 2 up")
		one = b.v.PlugPad("one", true)
		b.wantState(one, true, true)
		one.Set(buttonSouth, true)
		one.Send(hw.PadEvent{Type: hw.SyncEvent, Code: 3}) // Linux has dropped events
		b.wantFromPads("left 2 down, left 2 up")
	})
}

func TestAKeyboardIsLeftAloneUntilItIsLearned(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		keyboard, numbers := b.v.PlugPad("keyboard", false), b.v.PlugPad("numbers", false)
		b.wantState(keyboard, false, false)
		b.usePads(hw.PadUse{Learning: true})
		b.wantState(keyboard, true, false)
		keyboard.Press(mouseLeft)
		numbers.Set(keyNumLock, true)
		numbers.Press(keyPad1)
		b.wantFromPads("numbers key 79")
		b.usePads(hw.PadUse{Keys: [hw.Buttons]hw.PadKey{hw.OK: {"numbers", "key 79"}}})
		b.wantState(keyboard, false, false)
		b.wantState(numbers, true, true)
		b.usePads(hw.PadUse{})
		b.wantState(numbers, false, false)
	})
}

func TestHoldingAKeyOnANewPadIsReported(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		gamepad, keyboard := b.v.PlugPad("gamepad", true), b.v.PlugPad("keyboard", false)
		b.wantState(gamepad, true, false)
		hold := func(pad *virtualtest.Pad, code uint16) {
			pad.Set(code, true)
			b.wait(hw.PadHold + ms)
			pad.Set(code, false)
		}
		gamepad.Press(buttonEast)
		b.wait(2 * hw.PadHold)
		hold(gamepad, buttonSouth)
		hold(keyboard, keyEnter)
		b.wantFromPads("gamepad key 305, gamepad key 304, gamepad key 304 held")

		b.v.PlugTV(320, 240, 16)
		b.wantState(keyboard, true, false)
		hold(keyboard, keyA)
		hold(keyboard, keyEnter)
		b.wantFromPads("keyboard key 28, keyboard key 28 held")
	})
}

func TestSticksAndTriggersAreKeys(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		pad := b.v.PlugPad("pad", true)
		b.usePads(hw.PadUse{Learning: true})
		pad.Send(axis(trigger, 0), axis(stickX, 128), axis(stickX, 100), axis(stickX, 160))
		b.wantFromPads("")
		pad.Send(axis(stickX, 30), axis(stickX, 45), axis(stickX, 0), axis(stickX, 128), axis(stickX, 255), axis(stickX, 128))
		b.wantFromPads("pad axis 0-, pad axis 0+")
		// This trigger is a key too.
		pad.Set(buttonEast, true)
		pad.Send(axis(trigger, 255), axis(trigger, 0))
		pad.Set(buttonEast, false)
		b.wantFromPads("pad key 305")

		b.usePads(hw.PadUse{Keys: [hw.Buttons]hw.PadKey{hw.Back: {"pad", "axis 0-"}, hw.Next: {"pad", "axis 0+"}}})
		pad.Send(axis(stickX, 0), axis(stickX, 255), axis(stickX, 128))
		b.wantFromPads("back down, back up, next down, next up")
	})
}
