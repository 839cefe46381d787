package referee

import (
	"cmp"
	"slices"
	"strings"

	"duelbox/engine"
)

// checkBodies refuses a resolved set-up that could leave two saved minds in a
// body that holds one, such as the Book.
func (r *Referee) checkBodies(rules *engine.Ruleset, setup engine.Setup) error {
	for seat, body := range claimedBodies(rules, setup) {
		if body == "" {
			continue
		}
		saved, err := r.opts.Store.Duelists()
		if err != nil {
			return err
		}
		var tenants []string
		for _, d := range saved {
			if strings.EqualFold(d.Body, body) {
				tenants = append(tenants, d.Name)
			}
		}
		if len(tenants) > 0 && !slices.Contains(tenants, setup.Sides[seat][engine.DuelistKey].String()) {
			return engine.Seat(seat).Errorf(engine.DuelistKey,
				"%[1]s is in %[2]s, which holds one mind; seat %[1]s here, or change that duelist's body in the roster", tenants[0], body)
		}
		for _, d := range r.duels {
			other := mindIn(d.Record.Setup, seat)
			if d.Record.ID != 0 && !d.Record.Over && claimedBodies(d.Rules(), d.Record.Setup)[seat] == body && other != mindIn(setup, seat) {
				return engine.Seat(seat).Errorf(engine.DuelistKey, "duel %d has %s in %s, which holds one mind; finish or end that duel first", d.Record.ID, other, body)
			}
		}
	}
	return nil
}

// claimedBodies names the body that a set-up takes each seat to be in. A duel
// with no saved duelist changes no record, and so claims none.
func claimedBodies(rules *engine.Ruleset, setup engine.Setup) [2]string {
	if rules.Bodies == nil || !setup.Sides[engine.Left].Has(engine.DuelistKey) && !setup.Sides[engine.Right].Has(engine.DuelistKey) {
		return [2]string{}
	}
	return rules.Bodies(setup)
}

func mindIn(setup engine.Setup, seat int) string {
	return cmp.Or(setup.Sides[seat][engine.DuelistKey].String(), setup.Names()[seat])
}
