package engine

import (
	"fmt"
	"strings"

	"duelbox/engine/keys"
)

// Assumed says which of a resolved side's numbers are defaults, because neither
// the saved duelist nor the set-up's own side gives them. It is "" if none is.
func (r *Ruleset) Assumed(seat Seat, d Duelist, own, resolved keys.Values) Text {
	given := r.Preset(resolved[PresetKey].String()).With(r.Takes(seat, d), own)
	var assumed []string
	for _, key := range r.Duelist[seat] {
		numeric := key.Kind == keys.Number || key.Kind == keys.Fraction || key.Kind == keys.Dice
		if numeric && resolved.Has(key.Name) && !given.Has(key.Name) {
			assumed = append(assumed, fmt.Sprint(key.Label, " ", resolved[key.Name]))
		}
	}
	if assumed == nil {
		return ""
	}
	return Textf("This duel uses defaults for what %s's record lacks: %s.", d.Name, seat.Own("%s", strings.Join(assumed, ", ")))
}

// CheckBodies refuses a resolved set-up that would put a mind into a body where
// one of these saved duelists already is. Its errors are *keys.Error.
func (r *Ruleset) CheckBodies(setup Setup, saved []Duelist) error {
	if r.Bodies == nil {
		return nil
	}
	for seat, body := range r.Bodies(setup) {
		var tenant string
		for _, d := range saved {
			if body == "" || !strings.EqualFold(d.Body, body) {
				continue
			}
			if tenant = d.Name; tenant == setup.Sides[seat][DuelistKey].String() {
				tenant = ""
				break
			}
		}
		if tenant != "" {
			return Seat(seat).Errorf(DuelistKey, "%s is in %s, which holds one mind; seat %s here, or change that duelist's body in the roster", tenant, body, tenant)
		}
	}
	return nil
}
