package hw

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// PadUse says what pads' keys do.
type PadUse struct {
	// Keys has the key that presses each Button, as its pin also does, or the zero key.
	// A pad that has any of
	// them is called learned. The box grabs it, so that no other program gets its keys.
	Keys [Buttons]PadKey
	// Learning sends every press on every pad to PadPresses, and none to Inputs.
	Learning bool
}

func (u *PadUse) learned(port string) bool {
	return slices.ContainsFunc(u.Keys[:], func(key PadKey) bool { return key.Port == port })
}

// PadPress is a press that is not mapped to a Button: any press during learning, and otherwise one on a pad
// that is not learned. Of a keyboard's keys only Enter is reported, and only while a TV shows the
// box, because then nobody can be typing at a login prompt.
type PadPress struct {
	Key PadKey
	// Held marks a second report of a press, outside learning, once it has lasted for PadHold.
	Held bool
}

// PadHold is how long a key on a pad that is not learned is down before it is reported as held.
const PadHold = 2 * time.Second

// UsePads sets what pads' keys do. It never blocks, and the newest call wins.
func (b *Board) UsePads(use PadUse) { b.padUses.put(use) }

// PadPresses returns the presses on pads that are not mapped to a Button. The channel is never closed, and a
// press that finds it full is dropped.
func (b *Board) PadPresses() <-chan PadPress { return b.padPresses }

// openPad is a pad that is being read.
type openPad struct {
	PadInfo
	Pad
	grabbed bool
	// buttons has the controls whose Down has been reported, and so whose Up must be.
	buttons map[string]Button
	// offered is the control that was last sent to PadPresses, while it is down.
	offered string
}

// padReading is what a pad's goroutine has read.
type padReading struct {
	pad     *openPad
	changes []keyChange
	gone    bool
}

// padSet is the state of runPads.
type padSet struct {
	*Board
	use      PadUse
	open     map[string]*openPad // by path
	readings chan padReading
	// holding is the pad whose offered control counts as held when hold fires.
	holding *openPad
	hold    <-chan time.Time
}

// runPads owns the pads. It runs only when one is touched or plugged in.
func (b *Board) runPads(h *health) {
	s := &padSet{Board: b, open: map[string]*openPad{}, readings: make(chan padReading)}
	for h.note(s.scan()); ; {
		select {
		case <-b.quit:
			for _, pad := range s.open {
				s.drop(pad)
			}
			return
		case reading := <-s.readings:
			s.take(reading)
			continue
		case <-s.hold:
			s.offer(s.holding, true)
			continue
		case s.use = <-b.padUses.c:
			s.hold = nil
		case <-b.ports.Pads.Changed():
		case <-b.tvChanged:
		}
		h.note(s.scan())
	}
}

// scan opens the pads that are wanted, grabs those that are learned, and closes the rest.
func (s *padSet) scan() (err error) {
	wanted := slices.DeleteFunc(s.ports.Pads.List(), func(info PadInfo) bool {
		return !info.Gamepad && !s.use.learned(info.Port) && !s.use.Learning && !s.HasTV()
	})
	for _, pad := range s.open {
		if !slices.Contains(wanted, pad.PadInfo) {
			s.drop(pad)
		}
	}
	for _, info := range wanted {
		if padErr := s.keepOpen(info); padErr != nil && !notReady(padErr) {
			err = errors.Join(err, fmt.Errorf("%s: %w", info.Name, padErr))
		}
	}
	return err
}

// keepOpen opens a pad if it is not open yet, and grabs it if it is learned.
func (s *padSet) keepOpen(info PadInfo) error {
	pad := s.open[info.Path]
	if pad == nil {
		device, err := s.ports.Pads.Open(info)
		if err != nil {
			return err
		}
		pad = &openPad{PadInfo: info, Pad: device, buttons: map[string]Button{}}
		s.open[info.Path] = pad
		s.drivers.Go(func() { s.read(pad) })
	}
	if learned := s.use.learned(info.Port); learned != pad.grabbed {
		if err := pad.Grab(learned); err != nil {
			return err
		}
		pad.grabbed = learned
	}
	return nil
}

// read is a pad's own goroutine.
func (s *padSet) read(pad *openPad) {
	keys := newPadKeys(pad.PadInfo, pad.Pad)
	for gone := false; !gone; {
		events, err := pad.Read()
		changes := keys.take(events)
		if gone = err != nil; !gone && changes == nil {
			continue
		}
		select {
		case s.readings <- padReading{pad, changes, gone}:
		case <-s.quit:
			return
		}
	}
}

// drop closes a pad, and releases the buttons that it held.
func (s *padSet) drop(pad *openPad) {
	for control := range pad.buttons {
		s.release(pad, control)
	}
	s.release(pad, pad.offered)
	delete(s.open, pad.Path)
	_ = pad.Close()
}

func (s *padSet) take(reading padReading) {
	pad := reading.pad
	if s.open[pad.Path] != pad {
		return
	}
	for _, change := range reading.changes {
		if change.down {
			s.press(pad, change.control)
		} else {
			s.release(pad, change.control)
		}
	}
	if reading.gone {
		s.drop(pad)
	}
}

func (s *padSet) press(pad *openPad, control string) {
	button := slices.Index(s.use.Keys[:], PadKey{pad.Port, control})
	enter := control == keyControl(keyEnter) || control == keyControl(keyKeypadEnter)
	switch {
	case button >= 0 && !s.use.Learning:
		pad.buttons[control] = Button(button)
		s.report(Input{Button(button), Down})
	case pad.offered != "": // some triggers and crosses report one press as two controls
	case s.use.Learning:
		pad.offered = control
		s.offer(pad, false)
	case !s.use.learned(pad.Port) && (pad.Gamepad || enter):
		pad.offered, s.holding, s.hold = control, pad, time.After(PadHold)
		s.offer(pad, false)
	}
}

func (s *padSet) release(pad *openPad, control string) {
	if button, down := pad.buttons[control]; down {
		delete(pad.buttons, control)
		s.report(Input{button, Up})
	}
	if pad.offered == control {
		if pad.offered = ""; s.holding == pad {
			s.hold = nil
		}
	}
}

func (s *padSet) offer(pad *openPad, held bool) {
	select {
	case s.padPresses <- PadPress{PadKey{pad.Port, pad.offered}, held}:
	default:
	}
}
