package table

import (
	"duelbox/hw"
	"duelbox/internal/store"
)

// padKeys has the key on a pad that works each button, or the zero key.
type padKeys = [hw.Buttons]hw.PadKey

// savedPads returns the keys that the self-test has learned.
func (t *Table) savedPads() (keys padKeys) {
	for _, saved := range t.settings.Pads {
		for button := range hw.Button(hw.Buttons) {
			if saved.Button == button.String() {
				keys[button] = hw.PadKey{Port: saved.Port, Control: saved.Control}
			}
		}
	}
	return keys
}

func (t *Table) savePads(keys padKeys) {
	if keys == t.savedPads() {
		return
	}
	var saved []store.PadKey
	for button, key := range keys {
		if key != (hw.PadKey{}) {
			saved = append(saved, store.PadKey{Button: hw.Button(button).String(), Port: key.Port, Control: key.Control})
		}
	}
	t.remember(func(settings *store.Settings) { settings.Pads = saved })
}

// usePads tells the board what pads' keys do. That follows from what is on the
// screen, so learning ends with the self-test, however the self-test ends.
func (t *Table) usePads() {
	use := hw.PadUse{Keys: t.savedPads()}
	if s := t.selfTest(); s != nil && s.stage == testingButtons {
		use = hw.PadUse{Keys: s.pads, Learning: true}
	}
	if use != t.padUse {
		t.padUse = use
		t.opts.Board.UsePads(use)
	}
}

// padPress is a press on a pad that works no button.
func (t *Table) padPress(press hw.PadPress) {
	t.wake()
	switch s := t.selfTest(); {
	case s != nil && s.stage == testingButtons:
		if !press.Held {
			s.answer(t, answer{key: press.Key})
		}
	case t.now.Demo.On: // a visitor must not reach the self-test
	case !press.Held:
		t.hint("new pad: hold it")
	case !t.duel.Busy:
		t.startSelfTest()
	}
}
