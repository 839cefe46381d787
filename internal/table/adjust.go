package table

import (
	"fmt"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
)

// adjustItems is the rows for what reaches a duel from the rest of the fight.
func (t *Table) adjustItems(view engine.View) []item {
	var bonuses, damage []item
	for _, seat := range engine.Seats {
		side := keys.Title(seat.String())
		bonuses = append(bonuses, t.bonusItem(side+", next roll", seat, false), t.bonusItem(side+", until lifted", seat, true))
		for _, track := range view.Sides[seat].Own() {
			damage = append(damage, t.damageItem(side+" "+track.Label, seat, track))
		}
	}
	bonuses = append(bonuses, t.liftItem(engine.Left), t.liftItem(engine.Right))
	items := []item{{label: "Bonus", do: func() { t.push(fixedMenu("Bonus", bonuses...)) }}}
	if len(damage) > 0 {
		items = append(items, item{label: "Outside damage", do: func() { t.push(fixedMenu("Outside damage", damage...)) }})
	}
	return items
}

func (t *Table) bonusItem(label string, seat engine.Seat, lasting bool) item {
	return t.amountItem(label, -engine.MaxBonus, engine.MaxBonus, "%+d", duel.Command{Verb: engine.Bonus, Seat: seat, Lasting: lasting})
}

func (t *Table) damageItem(label string, seat engine.Seat, track engine.Track) item {
	return t.amountItem(label, 0, engine.MaxTrack, "%d damage", duel.Command{Verb: duel.Damage, Seat: seat, Track: track.Name})
}

func (t *Table) liftItem(seat engine.Seat) item {
	return item{label: "Lift " + seat.String() + "'s", do: func() { t.command(duel.Command{Verb: engine.Bonus, Seat: seat}) }}
}

// amountItem dials a command's value. It starts at 0, which is the way out.
func (t *Table) amountItem(label string, least, most int, format string, command duel.Command) item {
	return item{label: label, do: func() {
		command.Value = 0
		field := counter(label, &command.Value, least, most)
		field.show = func() string {
			if command.Value == 0 {
				return "none"
			}
			return fmt.Sprintf(format, command.Value)
		}
		t.push(&dial{field, func() {
			if command.Value != 0 {
				t.command(command)
			}
		}})
	}}
}

// spoilsMenu offers the GM what a bot that has won can take.
func (t *Table) spoilsMenu(seat engine.Seat, prompt *engine.Prompt) *menu {
	var items []item
	for _, option := range offered(prompt.Options) {
		items = append(items, item{option.Symbol.Label, option.Detail, func() {
			t.confirm(option.Symbol.Label, option.Help, func() {
				t.overlays = nil // a choice is not revealed under a menu
				t.lock(seat, option.Words)
			})
		}})
	}
	return fixedMenu(prompt.Title, items...)
}
