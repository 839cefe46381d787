package table

import (
	"fmt"
	"strconv"

	"duelbox/engine"
)

// encountersMenu starts a prepared encounter. The table sees only their names.
func (t *Table) encountersMenu() *menu {
	var items []item
	for _, e := range t.opts.Referee.Store().Encounters() {
		items = append(items, item{e.Name, strconv.Itoa(len(e.Duels)), func() {
			_, err := t.opts.Referee.StartEncounter(t.ctx, e.Name, new(t.duel.At()))
			// The cause could give away a hidden foe's name or numbers.
			if t.follow(); err != nil {
				t.refuse(fmt.Errorf("%s cannot start. The GM's page says why", e.Name))
			}
		}})
	}
	return fixedMenu("Encounters", items...)
}

// keepHouse saves the set-up's house rules for the campaign.
func (s *setup) keepHouse(t *Table) {
	overlays := t.overlays
	err := t.opts.Referee.SaveHouse(t.ctx, s.rules.Name, s.house)
	// A duel on offer is offered afresh under these rules, which must not close the set-up.
	t.follow()
	if t.overlays = overlays; err != nil {
		t.cannotStart(err, engine.Hidden{})
		return
	}
	t.tell("House rules", "Every new duel under these rules now starts with them.")
}

// copyField seats a fresh copy of a saved duelist in place of that duelist, or not.
func (s *setupSide) copyField() field {
	isCopy := func() bool { return !s.values.Has(engine.DuelistKey) }
	return field{label: "Fresh copy", show: func() string { return yesNo(isCopy()) }, step: func(int) {
		from, to := engine.DuelistKey, engine.PresetKey
		if isCopy() {
			from, to = to, from
		}
		s.values[to] = s.values[from]
		delete(s.values, from)
		s.layDefaults()
	}}
}
