package table

import (
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee"
)

// otherDuels returns the open duels that are not on the box, beginning with the next after it.
func (t *Table) otherDuels() []*referee.Duel {
	open := t.now.Open()
	after := max(0, slices.IndexFunc(open, func(d *referee.Duel) bool { return d.Record.ID > t.duel.Record.ID }))
	return slices.DeleteFunc(slices.Concat(open[after:], open[:after]), func(d *referee.Duel) bool { return d.Serial == t.duel.Serial })
}

// duelsMenu puts another open duel on the box, by its place on a player's buttons or with the GM's.
func (t *Table) duelsMenu() *menu {
	var items []item
	var choices row
	for i, d := range t.otherDuels() {
		names := d.Record.Setup.Names()
		items = append(items, item{label: fmt.Sprintf("%d %s v %s", i+1, names[engine.Left], names[engine.Right]), do: func() {
			err := t.opts.Referee.PutOnBox(t.ctx, d.Record.ID)
			t.follow()
			t.refuse(err)
		}})
		if i < len(choices) {
			choices[i] = names[engine.Left] + " v " + names[engine.Right]
		}
	}
	m := fixedMenu("Open duels", items...)
	m.choices, m.advice = choices, "Pick a duel with a player's button."
	return m
}

// challengerMenu asks which of the duel's two gets another challenger, and sets that duel up.
func (t *Table) challengerMenu() *menu {
	record := t.duel.Record
	rules, _ := rulesets.Find(record.Setup.Rules) // the duel could not have begun without it
	var items []item
	// The GM's monster usually sits on the right.
	for _, seat := range []engine.Seat{engine.Right, engine.Left} {
		items = append(items, item{label: record.Setup.Names()[seat], do: func() {
			s := t.newSetup(rules)
			s.against, s.house = &referee.Foe{Duel: record.ID, Seat: seat}, record.Asked.House.With()
			s.sides[seat].fix(record.Setup.Names()[seat], record.Setup.Hidden()[seat])
			s.sides[seat.Other()].passOver(record.Minds)
			t.setUp(s)
		}})
	}
	return fixedMenu("Against whom?", items...)
}

// rematch is a rematch asked for with buttons.
func (t *Table) rematch() {
	hidden := t.duel.Record.Setup.Hidden()
	_, err := t.opts.Referee.Rematch(t.ctx, t.duel.At())
	if t.follow(); err != nil {
		t.players = [2]player{}
		t.cannotStart(err, hidden)
	}
}

// turn sets one of the referee's switches, and closes the menu.
func (t *Table) turn(which referee.Switch, on bool) {
	t.overlays = nil
	t.refuse(t.opts.Referee.Turn(t.ctx, t.duel.Record.ID, which, on))
}

func (t *Table) nextRound() {
	t.aside("Next round", func() error { return t.opts.Referee.NextRound(t.ctx) }, t.refuse)
}
