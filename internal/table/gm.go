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
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
)

// gmPress is a GM's button while no menu is open.
func (t *Table) gmPress(button hw.Button) {
	switch view := t.duel.View(engine.Public); {
	case t.now.Demo.On:
		t.lockedPress(button)
	case button == hw.Back:
		t.hint("hold to undo")
		t.alarms.hold(button, longHold, t.undo)
	case t.duel.Busy:
		// OK opens the menu afterwards if the box plays on by itself, and so hardly rests, or is only showing an undo.
		undone := slices.ContainsFunc(view.Events, func(e engine.Event) bool { return e.Kind == engine.Undo }) && t.duel.Countdown == 0
		t.menuNext = t.menuNext || button == hw.OK && (t.duel.Auto || t.duel.PlaysItself() || undone)
	case button == hw.OK:
		t.beep(display.Click)
		t.push(t.mainMenu())
	case t.duel.Paused:
		t.beep(display.Click)
		t.turn(referee.Pause, false)
	case view.Held:
		t.beep(display.Click)
		t.nextRound()
	case view.Die != nil && !view.Die.Real:
		t.beep(display.Click)
		t.command(duel.Say(duel.Next))
	}
}

func (t *Table) undo() {
	if t.duel.Countdown == 0 {
		t.screen.hint = ""
		t.command(duel.Say(duel.Undo))
	}
}

// command gives a command of the GM's to the duel on the box.
func (t *Table) command(command duel.Command) { t.play(referee.GM, command) }

// mainMenu starts with a row that only opens another menu, so that a stray second OK changes nothing.
func (t *Table) mainMenu() *menu {
	return &menu{title: "GM", items: func() []item {
		var items []item
		if others := len(t.otherDuels()); others > 0 {
			items = append(items, item{"Open duels", strconv.Itoa(others), func() { t.push(t.duelsMenu()) }})
		}
		items = append(items, item{label: "New duel", do: func() { t.push(t.rulesMenu()) }})
		if t.opts.Referee.Store().HasEncounters() {
			items = append(items, item{label: "Encounters", do: func() { t.push(t.encountersMenu()) }})
		}
		if t.duel.Record.Over {
			items = append(items, item{label: "Rematch", do: t.rematch})
		} else {
			items = append(items, t.duelItems()...)
		}
		if notes := t.notes(); notes != "" {
			items = append(items, item{label: "Notes", do: func() { t.tell("Notes", notes) }})
		}
		if slices.ContainsFunc(t.now.Open(), func(d *referee.Duel) bool { return d.View(engine.Public).Held }) {
			items = append(items, item{label: "Next round", do: t.nextRound})
		}
		items = append(items, t.wifiItems()...)
		return append(items,
			item{"Hold each round", onOff(t.now.HoldRounds), func() { t.turn(referee.HoldRounds, !t.now.HoldRounds) }},
			item{label: "Pass time", do: t.passTime},
			item{label: "Invite phones", do: t.invitePhones},
			item{label: "Phone link", do: t.showToken},
			item{label: "Convention", do: func() {
				t.confirm("Convention", "The box runs itself. To get back here, hold back and OK together.", func() { t.opts.Convention.Turn(t.ctx, true) })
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
	if view.Die != nil && !view.Die.Real || t.duel.Auto {
		items = append(items, item{"Auto-run", onOff(t.duel.Auto), func() { t.turn(referee.Auto, !t.duel.Auto) }})
	}
	if die := view.Die; die != nil && die.Real && die.Sides > 0 {
		items = append(items, item{label: fmt.Sprint("Enter the d", die.Sides), do: func() { t.dialDie(*die) }})
	}
	for _, command := range t.duel.Commands {
		row := item{label: keys.Title(string(command.Verb)), do: func() { t.command(duel.Command{Verb: command.Verb, Seat: command.Seat}) }}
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
	if len(yields) > 0 {
		items = append(items, t.adjustItems(view)...)
	}
	if seat := botsSpoils(view); seat != engine.Nobody {
		items = append(items, item{"Spoils", view.Sides[seat].Name, func() { t.push(t.spoilsMenu(seat, view.Sides[seat].Prompt)) }})
	}
	if t.duel.Record.ID != 0 {
		items = append(items, item{label: "Another challenger", do: func() { t.push(t.challengerMenu()) }})
	}
	return append(slices.Concat(items, yields),
		item{label: "Box plays", do: func() { t.seatMenu("Box plays", duel.Bot, botWord, duel.Players) }},
		item{label: "Dice", do: func() { t.seatMenu("Dice", duel.Dice, diceWord, engine.DiceChoices) }},
		item{label: "End the duel", do: func() {
			t.confirm("End the duel", "Stop here? What it has cost so far is kept.", func() { t.command(duel.Say(duel.End)) })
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
						t.command(duel.Command{Verb: engine.Set, Seat: seat, Track: track.Name, Value: level})
					}
				}})
			}})
		}
	}
	return items
}

func (t *Table) dialDie(die engine.DieView) {
	// One below the lowest face is the way out.
	face := (die.Sides + 1) / 2
	field := counter(fmt.Sprintf("%s d%d", keys.Title(die.Seat.String()), die.Sides), &face, 0, die.Sides)
	field.show = func() string {
		if face == 0 {
			return "cancel"
		}
		return strconv.Itoa(face)
	}
	t.push(&dial{field, func() {
		if face > 0 {
			t.command(duel.Command{Verb: duel.Roll, Value: face})
		}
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
func (t *Table) seatMenu(title string, verb engine.Verb, inForce func(duel.Place, engine.Seat) string, choices []string) {
	var items []item
	for _, seat := range engine.Seats {
		for _, choice := range choices {
			if choice == inForce(t.duel.Place, seat) {
				continue
			}
			items = append(items, item{t.duel.Record.Setup.Names()[seat], choice, func() { t.command(duel.Command{Verb: verb, Seat: seat, Words: choice}) }})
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
