package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee"
	"duelbox/internal/referee/roster"
)

// mostTime is the most rounds, turns or hours that the menu passes at once.
const mostTime = 999

// passTime lets game time pass for the whole roster, or for a group.
func (t *Table) passTime() {
	units := []string{"rounds", "turns", "hours"}
	rounds := []int{1, engine.RoundsPerTurn, engine.RoundsPerHour}
	activities := []engine.Activity{engine.Resting, engine.Active, engine.Asleep, engine.Exerted}
	count, unit, activity := 1, 1, 0
	group := ""
	t.push(&menu{title: "Pass time", items: func() []item {
		items := []item{
			{"How many", fmt.Sprint(count), func() { t.push(&dial{field: counter("How many "+units[unit], &count, 1, mostTime)}) }},
			{"Of", units[unit], func() { unit = wrap(unit+1, len(units)) }},
			{"Spent", string(activities[activity]), func() { activity = wrap(activity+1, len(activities)) }},
			{"By", cmp.Or(group, everyone), func() { t.chooseGroup(&group) }},
			{label: "Let it pass", do: func() {
				who := "Every saved duelist"
				if group != "" {
					who = "Everyone in " + group
				}
				t.pass(referee.RosterChange{Work: func(d *roster.Draft) error {
					names, err := d.WithGroup(nil, group)
					if err != nil {
						return err
					}
					return d.Pass(count*rounds[unit], activities[activity], names...)
				}}, fmt.Sprintf("%s: %d. %s was %s.", keys.Title(units[unit]), count, who, activities[activity]))
			}},
		}
		if last := t.now.Undoable; last != "" {
			items = append(items, item{label: "Undo the last", do: func() { t.confirm("Undo", "Take back "+last+"?", t.undoRosterChange) }})
		}
		return items
	}})
}

const everyone = "everyone"

// chooseGroup offers the groups. The table can see the screen, so a group of
// hidden duelists alone is left out.
func (t *Table) chooseGroup(chosen *string) {
	duelists, err := t.opts.Referee.Store().Duelists()
	if t.refuse(err); err != nil {
		return
	}
	shown := slices.DeleteFunc(duelists, func(d engine.Duelist) bool { return d.Values[engine.HiddenKey].Bool() })
	var items []item
	for _, group := range append([]roster.Group{{}}, roster.Groups(shown)...) {
		items = append(items, item{label: cmp.Or(group.Name, keys.Title(everyone)), do: func() {
			*chosen = group.Name
			t.pop()
		}})
	}
	t.push(&menu{title: "Time passes for", items: func() []item { return items }})
}

// pass lets time pass, and asks first if that would end a duel.
func (t *Table) pass(change referee.RosterChange, done string) {
	t.aside("Pass time", func() error {
		_, err := t.opts.Referee.ChangeRoster(t.ctx, change)
		return err
	}, func(err error) {
		if undecided, ok := errors.AsType[*referee.UndecidedError](err); ok {
			change.EndDuels = true
			t.confirm("End the duel?", "Time cannot pass until you end "+undecided.Duels+".", func() { t.pass(change, done) })
		} else if t.refuse(err); err == nil {
			t.tell("Time passes", done)
		}
	})
}

func (t *Table) undoRosterChange() {
	t.aside("Undo", func() error {
		_, err := t.opts.Referee.UndoRosterChange(t.ctx, nil)
		return err
	}, t.refuse)
}
