package table

import (
	"fmt"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/roster"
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
			item{label: "Self-test", do: func() { t.push(newSelfTest(t)) }},
			item{label: "New phone code", do: func() {
				t.confirm("New code", "Every phone will have to scan it again.", func() {
					t.renewToken()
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
		t.tell("Still on", "The system refused. It is safe to pull the plug.")
	}
}

// mostTime is the most rounds, turns or hours that the menu passes at once.
const mostTime = 999

// passTime lets game time pass for the whole roster.
func (t *Table) passTime() {
	units := []string{"rounds", "turns", "hours"}
	rounds := []int{1, engine.RoundsPerTurn, engine.RoundsPerHour}
	activities := []engine.Activity{engine.Resting, engine.Active, engine.Asleep, engine.Exerted}
	count, unit, activity := 1, 1, 0
	t.push(&menu{title: "Pass time", items: func() []item {
		return []item{
			{"How many", fmt.Sprint(count), func() { t.push(&dial{field: counter("How many "+units[unit], &count, 1, mostTime)}) }},
			{"Of", units[unit], func() { unit = wrap(unit+1, len(units)) }},
			{"Spent", string(activities[activity]), func() { activity = wrap(activity+1, len(activities)) }},
			{label: "Let it pass", do: func() {
				t.screens = nil
				if err := roster.Pass(t.opts.Store, count*rounds[unit], activities[activity]); err != nil {
					t.refuse(err)
					return
				}
				t.tell("Time passes", fmt.Sprintf("%s: %d. Every saved duelist was %s.", keys.Title(units[unit]), count, activities[activity]))
			}},
		}
	}})
}
