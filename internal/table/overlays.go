package table

import (
	"time"

	"duelbox/display"
	"duelbox/hw"
)

// overlay is something that covers the duel and takes every button.
type overlay interface {
	scene(t *Table) display.Scene
	press(t *Table, button hw.Button)
	legend() display.Legend
}

func (t *Table) top() overlay { return t.overlays[len(t.overlays)-1] }

func (t *Table) push(s overlay) {
	t.alarms.clear(gmHoldAlarm)
	t.overlays = append(t.overlays, s)
}

// pushFor shows an overlay that closes by itself.
func (t *Table) pushFor(duration time.Duration, s overlay) {
	t.push(s)
	t.after(s, duration, t.pop)
}

// after does something later, if the overlay is still the one in use.
func (t *Table) after(s overlay, duration time.Duration, do func()) {
	t.alarms.set(overlayAlarm, duration, func() {
		if len(t.overlays) > 0 && t.top() == s {
			do()
		}
	})
}

func (t *Table) pop() {
	t.alarms.clear(gmHoldAlarm)
	t.overlays = t.overlays[:len(t.overlays)-1]
}

// A held button repeats, and after a while in bigger strides.
const (
	repeatDelay    = 450 * time.Millisecond
	repeatInterval = 110 * time.Millisecond
	repeatsToHurry = 20
	hurriedStride  = 5
	// mostRepeats lets a stuck button fall silent.
	mostRepeats = 250
)

// repeat steps once now, and again for as long as the button is held.
func (t *Table) repeat(button hw.Button, step func(stride int)) {
	s, repeats := t.top(), 0
	var again func()
	again = func() {
		if repeats++; len(t.overlays) == 0 || t.top() != s || repeats > mostRepeats {
			return
		}
		if repeats > repeatsToHurry {
			step(hurriedStride)
		} else {
			step(1)
		}
		t.alarms.hold(button, repeatInterval, again)
	}
	step(1)
	t.alarms.hold(button, repeatDelay, again)
}

// item is a row of a menu.
type item struct {
	label, value string
	do           func()
}

// menu is a list on the GM's buttons. Its items are made afresh for each use,
// so they always show the present values.
type menu struct {
	title string
	items func() []item
	at    int
	// choices names the first items, if a player's button may take the one of its number.
	choices row
	// advice says so.
	advice string
}

func fixedMenu(title string, items ...item) *menu {
	return &menu{title: title, items: func() []item { return items }}
}

func (m *menu) scene(*Table) display.Scene {
	scene := display.Menu{Title: m.title}
	for _, item := range m.items() {
		scene.Rows = append(scene.Rows, display.Row{Label: item.label, Value: item.value})
	}
	scene.At = min(m.at, len(scene.Rows)-1)
	return scene
}

func (m *menu) press(t *Table, button hw.Button) {
	items := m.items()
	m.at = min(m.at, len(items)-1)
	switch _, key := seatOf(button); {
	case button == hw.Back:
		t.pop()
	case button == hw.Next:
		t.repeat(button, func(int) { m.at = wrap(m.at+1, len(items)) })
	case button == hw.OK:
		items[m.at].do()
	case m.choices[key] != "":
		m.at = key
		items[key].do()
	}
}

// dial steps one value down with back and up with next. OK closes it.
type dial struct {
	field
	done func()
}

func (d *dial) scene(*Table) display.Scene { return display.Dial{Title: d.label, Value: d.show()} }

func (d *dial) press(t *Table, button hw.Button) {
	switch button {
	case hw.Back:
		t.repeat(button, func(stride int) { d.step(-stride) })
	case hw.Next:
		t.repeat(button, d.step)
	case hw.OK:
		t.pop()
		if d.done != nil {
			d.done()
		}
	}
}

// message is text to read. Next and OK turn its pages, and any other button closes it.
type message struct {
	display.Message
	// yes, if set, makes it a question that OK agrees to.
	yes func()
}

func (t *Table) tell(title, text string) {
	t.push(&message{Message: display.Message{Title: title, Text: text}})
}

func (t *Table) confirm(title, text string, yes func()) {
	t.push(&message{Message: display.Message{Title: title, Text: text, Hint: "OK: yes  back: no"}, yes: yes})
}

func (m *message) more() bool { return m.Page+1 < display.Pages(m.hinted("next: more")) }

func (m *message) hinted(hint string) display.Message {
	shown := m.Message
	if shown.Hint == "" {
		shown.Hint = hint
	}
	return shown
}

func (m *message) scene(*Table) display.Scene {
	if m.more() {
		return m.hinted("next: more")
	}
	return m.hinted("press to go on")
}

func (m *message) press(t *Table, button hw.Button) {
	agreed := button == hw.OK && m.yes != nil
	if (button == hw.Next || button == hw.OK) && m.more() && !agreed {
		m.Page++
		t.alarms.clear(overlayAlarm) // somebody is reading
		return
	}
	t.pop()
	if agreed {
		m.yes()
	}
}

// picture is a scene that any button closes.
type picture struct{ display.Scene }

func (p *picture) scene(*Table) display.Scene  { return p.Scene }
func (p *picture) press(t *Table, _ hw.Button) { t.pop() }

// busy is shown during slow work, and no button closes it.
type busy struct{ display.Message }

func (b *busy) scene(*Table) display.Scene { return b.Message }
func (*busy) press(*Table, hw.Button)      {}
