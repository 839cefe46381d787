package table

import (
	"duelbox/display"
	"duelbox/internal/store"
)

// settingsMenu is about the box itself.
func (t *Table) settingsMenu() *menu {
	return &menu{title: "Settings", items: func() []item {
		var items []item
		if t.opts.PowerOff != nil {
			items = append(items, item{label: "Shut down", do: func() { t.confirm("Shut down", "Everything is saved. Switch off now?", t.powerOff) }})
		}
		return append(items,
			item{"Sound", onOff(t.soundOn()), func() { t.remember(func(s *store.Settings) { s.Sound = new(!t.soundOn()) }) }},
			item{label: "Self-test", do: t.startSelfTest},
			item{label: "New phone code", do: func() {
				t.confirm("New code", "The GM's phones will have to scan it again.", func() {
					t.refuse(t.opts.Referee.RenewToken(t.ctx))
					t.showToken()
				})
			}})
	}}
}

func (t *Table) powerOff() {
	t.push(&picture{display.Message{Title: "Shutting down", Text: "Unplug when the Pi's green light has stayed dark."}})
	t.render()
	if err := t.opts.PowerOff(); err != nil {
		t.opts.Log.Error("cannot shut down", "err", err)
		t.pop()
		t.tell("Still on", "The system refused. It is safe to unplug the box.")
	}
}
