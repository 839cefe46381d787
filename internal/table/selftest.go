package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"duelbox/display"
	"duelbox/hw"
	"duelbox/internal/store"
)

const (
	// deadAfter is how long the self-test waits for a button.
	deadAfter = 8 * time.Second
	// leaveWithin is how long it waits for back to be pressed again.
	leaveWithin = 3 * time.Second
	lampShown   = 400 * time.Millisecond
	beepShown   = 2 * time.Second
)

var testBeep = display.Sound{300 * time.Millisecond, 200 * time.Millisecond, 300 * time.Millisecond}

type testStage int

const (
	testingButtons testStage = iota
	testingLamps
	testingBuzzer
	testingScreen
	tested
)

// selfTest tries each button, or learns a pad's key for it. Then it tries each
// LED and the buzzer, and has the builder tell which controller the OLED has.
type selfTest struct {
	stage testStage
	// at is the button or LED that is being tried.
	at     int
	faults []string
	// note is shown under the request for a button.
	note string
	pads padKeys
	// learned is the keys that have been pressed in this test.
	learned padKeys
	// wired is set once a wired button has been pressed.
	wired bool
	// back is a press of back that was not asked for. It is either the first of
	// two that leave, or else an answer: a swapped wire, or a new use for that key.
	back       *answer
	controller hw.Controller
}

// answer is a key on a pad, or else a wired button.
type answer struct {
	key    hw.PadKey
	button hw.Button
}

func (a answer) onPad() bool { return a.key != hw.PadKey{} }

// selfTest returns the self-test, if it is on the screen.
func (t *Table) selfTest() *selfTest {
	if len(t.overlays) == 0 {
		return nil
	}
	s, _ := t.top().(*selfTest)
	return s
}

func (t *Table) startSelfTest() {
	if t.selfTest() != nil {
		t.pop()
	}
	s := &selfTest{at: -1, pads: t.savedPads(), controller: t.controller()}
	t.push(s)
	s.advance(t)
}

// controller returns the OLED's controller. The self-test can tell only whether
// it is an SH1106, so the config chooses between the others.
func (t *Table) controller() hw.Controller {
	if cmp.Or(hw.Controller(t.settings.Controller), t.opts.Hardware.OLED.Controller) == hw.SH1106 {
		return hw.SH1106
	}
	return t.otherController(hw.SH1106)
}

func (t *Table) otherController(c hw.Controller) hw.Controller {
	switch {
	case c != hw.SH1106:
		return hw.SH1106
	case t.opts.Hardware.OLED.Controller == hw.SSD1309:
		return hw.SSD1309
	}
	return hw.SSD1306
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

// unwired reports whether nothing seems to be on the Pi's header.
func (s *selfTest) unwired(t *Table) bool { return t.tvOnly() && !s.wired }

// count returns how many things the present stage has to try.
func (s *selfTest) count(t *Table) int {
	switch {
	case s.stage == testingButtons:
		return hw.Buttons
	case s.unwired(t), s.stage == testingScreen && t.tvOnly():
		return 0
	case s.stage == testingLamps:
		return t.lampCount()
	}
	return 1
}

// advance goes on to the next thing to try.
func (s *selfTest) advance(t *Table) {
	for s.at++; s.stage < tested && s.at >= s.count(t); {
		t.savePads(s.pads)
		s.stage, s.at = s.stage+1, 0
	}
	advance := func() { s.advance(t) }
	switch button := hw.Button(s.at); s.stage {
	case testingButtons:
		if t.stuck[button] != "" {
			s.fail(t, t.wire(button)+" is stuck.")
			return
		}
		s.await(t)
	case testingLamps:
		t.after(s, lampShown, advance)
	case testingBuzzer:
		t.opts.Board.Beep(testBeep)
		t.after(s, beepShown, advance)
	case testingScreen:
		t.alarms.clear(overlayAlarm)
	case tested:
		s.finish(t)
	}
}

// await gives the builder time to press the button that is asked for.
func (s *selfTest) await(t *Table) {
	t.after(s, deadAfter, func() {
		switch button := hw.Button(s.at); {
		case t.down[button]:
			s.fail(t, t.wire(button)+" is stuck.")
		case s.pads[button] != hw.PadKey{}:
			s.note = fmt.Sprintf("%s keeps its key.", button)
			s.advance(t)
		case s.unwired(t):
			s.fail(t, fmt.Sprintf("%s has no key.", button))
		default:
			s.fail(t, t.wire(button)+" is dead.")
		}
	})
}

func (s *selfTest) fail(t *Table, fault string) {
	t.opts.Log.Warn("self-test", "fault", fault)
	s.faults, s.note = append(s.faults, fault), fault
	s.advance(t)
}

// answer takes a press while a button is asked for.
func (s *selfTest) answer(t *Table, a answer) {
	if first := s.back; first != nil {
		if s.back = nil; a == *first {
			s.finish(t)
			return
		}
		if s.take(t, *first); s.stage != testingButtons {
			return
		}
	}
	if isBack := a.button == hw.Back || a.onPad() && a.key == s.pads[hw.Back]; !isBack || hw.Button(s.at) == hw.Back {
		s.take(t, a)
		return
	}
	s.back = &a
	t.after(s, leaveWithin, func() {
		s.back = nil
		s.take(t, a)
	})
}

// take gives a press to the button that is asked for.
func (s *selfTest) take(t *Table, a answer) {
	asked := hw.Button(s.at)
	s.wired = s.wired || !a.onPad()
	if a.onPad() {
		if earlier := slices.Index(s.learned[:], a.key); earlier >= 0 {
			s.note = fmt.Sprintf("That key is %s.", hw.Button(earlier))
			s.await(t)
			return
		}
		if before := slices.Index(s.pads[:], a.key); before >= 0 {
			s.pads[before] = hw.PadKey{}
		}
		t.beep(display.Click)
	} else if a.button != asked {
		s.fail(t, fmt.Sprintf("%s is swapped with %s.", t.wire(asked), t.wire(a.button)))
		return
	}
	s.pads[asked], s.learned[asked], s.note = a.key, a.key, ""
	s.advance(t)
}

func (s *selfTest) scene(t *Table) display.Scene {
	switch s.stage {
	case testingButtons:
		return display.Message{Title: fmt.Sprintf("Self-test %d/%d", s.at+1, hw.Buttons), Text: s.request(t), Hint: "back twice: leave"}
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

func (s *selfTest) request(t *Table) string {
	switch button := hw.Button(s.at); {
	case s.back != nil:
		return fmt.Sprintf("That was back. Press it again to leave, or wait if you meant %s.", button)
	case s.unwired(t):
		return fmt.Sprintf("Press a key on a pad for %s. %s", button, s.note)
	case s.note != "":
		return fmt.Sprintf("Press %s. %s", t.wire(button), s.note)
	default:
		return fmt.Sprintf("Press %s, or a key on a pad.", t.wire(button))
	}
}

func (s *selfTest) press(t *Table, button hw.Button) {
	switch {
	case s.stage == testingButtons:
		s.answer(t, answer{button: button})
	case button == hw.Back:
		t.opts.Board.SetController(t.controller())
		s.finish(t)
	case s.stage != testingScreen:
	case button == hw.Next:
		s.controller = t.otherController(s.controller)
		t.opts.Board.SetController(s.controller)
	case button == hw.OK:
		t.remember(func(settings *store.Settings) { settings.Controller = string(s.controller) })
		s.finish(t)
	}
}

// finish keeps the keys that have been learned, and says what was found.
func (s *selfTest) finish(t *Table) {
	t.savePads(s.pads)
	t.pop()
	found := strings.Join(s.faults, " ")
	switch {
	case len(s.faults) == hw.Buttons && s.unwired(t):
		return // nobody was there, and the TV says how to add a pad
	case s.stage != testingButtons:
		found = cmp.Or(found, "Every button works.")
	case found == "" && s.learned == padKeys{}:
		return
	}
	if keys := len(t.settings.Pads); keys > 0 {
		found = strings.TrimSpace(fmt.Sprintf("%s Buttons on pads: %d.", found, keys))
	}
	t.tell("Self-test", found)
}
