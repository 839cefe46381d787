package table

import (
	"strconv"
	"time"

	"duelbox/display"
	"duelbox/hw"
)

const (
	// unlockHold is how long back and OK are held together to reach the menu.
	unlockHold = 3 * time.Second
	// organiserTime is how long the menu stays open, in case it was left so.
	organiserTime = 2 * time.Minute
)

// lockedPress is a GM's button among visitors. Only back and OK, held together
// with nothing else down, open the organiser's menu.
func (t *Table) lockedPress(button hw.Button) {
	t.hint("GM buttons locked")
	t.alarms.hold(button, unlockHold, func() {
		for other, down := range t.down {
			// A button that has jammed must not lock the organiser out.
			wanted := hw.Button(other) == hw.Back || hw.Button(other) == hw.OK
			if down != wanted && t.stuck[other] == "" {
				return
			}
		}
		t.beep(display.Click)
		menu := t.organiserMenu()
		t.push(menu)
		t.alarms.set(organiserAlarm, organiserTime, func() {
			if len(t.overlays) > 0 && t.overlays[0] == menu {
				t.overlays = nil
			}
		})
	})
}

func (t *Table) organiserMenu() *menu {
	return fixedMenu("Convention",
		item{label: "Switch it off", do: func() { t.opts.Convention.Turn(t.ctx, false) }},
		item{"New day", strconv.Itoa(t.now.Demo.Day), func() {
			t.confirm("New day", "Clear the leaderboard? The day's figures are kept.", func() { t.opts.Convention.NewDay(t.ctx) })
		}},
		item{label: "Phone link", do: t.showToken},
		item{label: "Settings", do: func() { t.push(t.settingsMenu()) }},
	)
}
