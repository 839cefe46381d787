package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/hw"
	"duelbox/internal/referee/duel"
)

// gmPress is a GM's button while no menu is open.
func (t *Table) gmPress(button hw.Button) {
	switch {
	case t.settings.Convention:
		t.lockedPress(button)
	case button == hw.Back:
		t.hint("hold to undo")
		t.alarms.hold(button, longHold, t.undo)
	case t.show.running():
		// A box that plays on by itself hardly rests, so it keeps this press.
		t.show.thenMenu = t.show.thenMenu || button == hw.OK && (t.auto || t.playsItself())
	case button == hw.OK:
		t.beep(display.Click)
		t.push(t.mainMenu())
	case t.paused:
		t.beep(display.Click)
		t.paused = false
	case t.duel.Paused():
		t.beep(display.Click)
		t.next()
	}
}

func (t *Table) undo() {
	if !t.show.countingDown() {
		t.screen.hint = ""
		t.command("undo")
	}
}

// command obeys the words that follow "gm".
func (t *Table) command(words string) {
	t.refuse(t.act(func() error { return t.duel.Command(words) }))
}

// mainMenu always starts with New duel, so that a stray second OK changes nothing.
func (t *Table) mainMenu() *menu {
	return &menu{title: "GM", items: func() []item {
		items := []item{{label: "New duel", do: func() { t.push(t.rulesMenu()) }}}
		if t.duel.Record.Over {
			items = append(items, item{label: "Rematch", do: t.rematchOnScreen})
		} else {
			items = append(items, t.duelItems()...)
		}
		if notes := t.notes(); notes != "" {
			items = append(items, item{label: "Notes", do: func() { t.tell("Notes", notes) }})
		}
		return append(items,
			item{label: "Pass time", do: t.passTime},
			item{label: "Phone link", do: t.showToken},
			item{label: "Convention", do: func() {
				t.confirm("Convention", "The box runs itself. To get back here, hold back and OK together.", func() { t.setConvention(true) })
			}},
			item{label: "Settings", do: func() { t.push(t.settingsMenu()) }})
	}}
}

// notes is the duel's advice, apart from any that is known.
func (t *Table) notes(known ...engine.Text) string {
	var notes []string
	for _, note := range t.duel.View(engine.Public).Notes {
		if !slices.Contains(known, note) {
			notes = append(notes, string(note))
		}
	}
	return strings.Join(notes, " ")
}

// duelItems is the commands that are legal now.
func (t *Table) duelItems() []item {
	var items, yields []item
	view := t.duel.View(engine.Public)
	if t.duel.Paused() || t.auto {
		items = append(items, item{"Auto-run", onOff(t.auto), func() { t.auto, t.screens = !t.auto, nil }})
	}
	if die := view.Die; die != nil && die.Real && die.Sides > 0 {
		items = append(items, item{label: fmt.Sprint("Enter the d", die.Sides), do: func() { t.dialDie(*die) }})
	}
	for _, command := range t.duel.Commands() {
		row := item{label: keys.Title(string(command.Verb)), do: func() { t.command(command.String()) }}
		if command.Seat != engine.Nobody {
			row.value = view.Sides[command.Seat].Name
		}
		if command.Verb == engine.Yield {
			yields = append(yields, row)
		} else {
			items = append(items, row)
		}
	}
	if tracks := t.trackItems(view); len(yields) > 0 && len(tracks) > 0 {
		items = append(items, item{label: "Set a track", do: func() { t.push(fixedMenu("Set a track", tracks...)) }})
	}
	return append(slices.Concat(items, yields),
		item{label: "Box plays", do: func() { t.seatMenu("Box plays", "bot", botWord, duel.Players) }},
		item{label: "Dice", do: func() { t.seatMenu("Dice", "dice", diceWord, engine.DiceChoices) }},
		item{label: "End the duel", do: func() {
			t.confirm("End the duel", "Stop here? What it has cost so far is kept.", func() { t.command("end") })
		}})
}

// trackItems offers the tracks that the screen may show.
func (t *Table) trackItems(view engine.View) []item {
	var items []item
	for _, seat := range engine.Seats {
		for _, track := range view.Sides[seat].Tracks {
			if track.Hidden {
				continue
			}
			label, level := keys.Title(seat.String())+" "+track.Label, track.Value
			items = append(items, item{label, strconv.Itoa(level), func() {
				t.push(&dial{counter(label, &level, track.Min, engine.MaxTrack), func() {
					if level != track.Value {
						t.command(engine.Command{Verb: engine.Set, Seat: seat, Track: track.Name, Value: level}.String())
					}
				}})
			}})
		}
	}
	return items
}

func (t *Table) dialDie(die engine.DieView) {
	face := (die.Sides + 1) / 2
	t.push(&dial{counter(fmt.Sprintf("%s d%d", keys.Title(die.Seat.String()), die.Sides), &face, 1, die.Sides), func() {
		t.refuse(t.act(func() error { return t.duel.Roll(face) }))
	}})
}

func botWord(place duel.Place, seat engine.Seat) string {
	return cmp.Or(string(place.Bots[seat]), duel.NoBot)
}

func diceWord(place duel.Place, seat engine.Seat) string {
	if place.Real[seat] {
		return engine.TableDice
	}
	return engine.BoxDice
}

// seatMenu offers a command's choices for each seat, apart from the one in force.
func (t *Table) seatMenu(title, verb string, inForce func(duel.Place, engine.Seat) string, choices []string) {
	var items []item
	for _, seat := range engine.Seats {
		for _, choice := range choices {
			if choice == inForce(t.duel.Last().Place, seat) {
				continue
			}
			items = append(items, item{t.duel.Record.Setup.Names()[seat], choice, func() { t.command(fmt.Sprint(verb, " ", seat, " ", choice)) }})
		}
	}
	t.push(fixedMenu(title, items...))
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
