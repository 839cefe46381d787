package referee

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// checkBodies refuses a resolved set-up that could leave two saved minds in a
// body that holds one, such as the Book.
func (r *Referee) checkBodies(rules *engine.Ruleset, setup engine.Setup) error {
	for seat, body := range claimedBodies(rules, setup) {
		if body == "" {
			continue
		}
		if tenants := slices.Sorted(maps.Values(r.opts.Store.InBody(body))); len(tenants) > 0 && !slices.Contains(tenants, setup.Sides[seat][engine.DuelistKey].String()) {
			return engine.Seat(seat).Errorf(engine.DuelistKey,
				"%[1]s is in %[2]s, which holds one mind; seat %[1]s here, or change that duelist's body in the roster", tenants[0], body)
		}
		for _, d := range r.duels {
			other := mindIn(d.Record.Setup, seat)
			if d.isOpen() && claimedBodies(d.Rules(), d.Record.Setup)[seat] == body && other != mindIn(setup, seat) {
				return engine.Seat(seat).Errorf(engine.DuelistKey, "duel %d has %s in %s, which holds one mind; finish or end that duel first", d.Record.ID, other, body)
			}
		}
	}
	return nil
}

// checkBodiesStillFree refuses to reopen a duel if another mind has since taken the
// body that one of its seats is in. The undo takes back the duel's own changes.
func (r *Referee) checkBodiesStillFree(d *running, own []duel.Change) error {
	for seat, body := range claimedBodies(d.Rules(), d.Record.Setup) {
		if body == "" {
			continue
		}
		tenants := r.opts.Store.InBody(body)
		for _, change := range own {
			if change.Before == nil || change.Before.Body != change.After.Body {
				delete(tenants, change.ID())
			}
		}
		if len(tenants) > 0 && tenants[d.Record.Minds[seat]] == "" {
			return fmt.Errorf("%s is in %s now, so this duel cannot be reopened", slices.Min(slices.Collect(maps.Values(tenants))), body)
		}
	}
	return nil
}

// evict ends a duel if these changes put another mind into the body that one of its seats is in.
func (d *running) evict(changes []duel.Change, cause string) {
	for seat, body := range claimedBodies(d.Rules(), d.Record.Setup) {
		for _, change := range changes {
			if tenant := change.After; body != "" && tenant != nil && strings.EqualFold(tenant.Body, body) && tenant.ID != d.Record.Minds[seat] {
				d.Break(engine.Textf("%s has gone into %s, %s, so this duel is over.", tenant.Name, body, cause))
			}
		}
	}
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
