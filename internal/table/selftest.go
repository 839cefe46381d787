package table

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"duelbox/display"
	"duelbox/hw"
	"duelbox/internal/store"
)

const (
	// deadAfter is how long the self-test waits for a button.
	deadAfter = 8 * time.Second
	lampShown = 400 * time.Millisecond
	beepShown = 2 * time.Second
)

var testBeep = display.Sound{300 * time.Millisecond, 200 * time.Millisecond, 300 * time.Millisecond}

type testStage int

const (
	testingButtons testStage = iota
	testingLamps
	testingBuzzer
	testingScreen
)

// selfTest tries each button, each LED and the buzzer, and then has the
// builder tell which controller the OLED has.
type selfTest struct {
	stage testStage
	// at is the button or LED that is being tried.
	at         int
	faults     []string
	controller hw.Controller
}

func newSelfTest(t *Table) *selfTest {
	s := &selfTest{at: -1, controller: t.controller()}
	s.advance(t)
	return s
}

func (t *Table) controller() hw.Controller {
	return cmp.Or(hw.Controller(t.settings.Controller), t.opts.Hardware.OLED.Controller)
}

func (t *Table) lampCount() int {
	switch leds := t.opts.Hardware.LEDs; leds.Kind {
	case hw.StripLEDs:
		return leds.Count
	case hw.PlainLEDs:
		return len(leds.Pins)
	}
	return 0
}

func (t *Table) wire(button hw.Button) string {
	return fmt.Sprintf("%s (pin %d)", button, hw.HeaderPin(t.opts.Hardware.Pins[button]))
}

// advance goes on to the next thing to try.
func (s *selfTest) advance(t *Table) {
	counts := [...]int{testingButtons: hw.Buttons, testingLamps: t.lampCount(), testingBuzzer: 1, testingScreen: 1}
	for s.at++; s.at >= counts[s.stage]; {
		s.stage, s.at = s.stage+1, 0
	}
	advance := func() { s.advance(t) }
	switch button := hw.Button(s.at); s.stage {
	case testingButtons:
		if t.stuck[button] != "" {
			s.fail(t, t.wire(button)+" is stuck.")
			return
		}
		t.after(s, deadAfter, func() {
			if t.down[button] {
				s.fail(t, t.wire(button)+" is stuck.")
			} else {
				s.fail(t, t.wire(button)+" is dead.")
			}
		})
	case testingLamps:
		t.after(s, lampShown, advance)
	case testingBuzzer:
		t.opts.Board.Beep(testBeep)
		t.after(s, beepShown, advance)
	}
}

func (s *selfTest) fail(t *Table, fault string) {
	t.opts.Log.Warn("self-test", "fault", fault)
	s.faults = append(s.faults, fault)
	s.advance(t)
}

func (s *selfTest) scene(t *Table) display.Scene {
	switch s.stage {
	case testingButtons:
		text := "Press " + t.wire(hw.Button(s.at)) + "."
		if len(s.faults) > 0 {
			text += " " + s.faults[len(s.faults)-1]
		}
		return display.Message{Title: fmt.Sprintf("Self-test %d/%d", s.at+1, hw.Buttons), Text: text}
	case testingLamps:
		return display.LampTest{LED: s.at, Of: t.lampCount()}
	case testingBuzzer:
		if !t.opts.Hardware.Sound {
			return display.Message{Title: "Buzzer", Text: "Sound is off in the config."}
		}
		return display.Message{Title: "Buzzer", Text: fmt.Sprintf("Two beeps? If not, check pin %d.", hw.HeaderPin(t.opts.Hardware.BuzzerPin))}
	}
	return display.TestCard{Controller: strings.ToUpper(string(s.controller))}
}

func (s *selfTest) press(t *Table, button hw.Button) {
	switch asked := hw.Button(s.at); {
	case s.stage == testingButtons && button == asked:
		s.advance(t)
	case s.stage == testingButtons:
		s.fail(t, fmt.Sprintf("%s is swapped with %s.", t.wire(asked), t.wire(button)))
	case s.stage != testingScreen:
	case button == hw.Next:
		s.controller = map[hw.Controller]hw.Controller{hw.SSD1306: hw.SH1106, hw.SH1106: hw.SSD1306}[s.controller]
		t.opts.Board.SetController(s.controller)
	case button == hw.OK:
		t.remember(func(settings *store.Settings) { settings.Controller = string(s.controller) })
		s.finish(t)
	case button == hw.Back:
		t.opts.Board.SetController(t.controller())
		s.finish(t)
	}
}

func (s *selfTest) finish(t *Table) {
	t.pop()
	t.tell("Self-test", cmp.Or(strings.Join(s.faults, " "), "Every button works."))
}
