package engine

import (
	"fmt"
	"strings"

	"duelbox/engine/keys"
)

// Assumed says which of a resolved side's numbers are defaults, because neither
// the saved duelist nor the set-up's own side gives them. It is "" if none is.
func (r *Ruleset) Assumed(seat Seat, d Duelist, own, resolved keys.Values) Text {
	given := r.Presets.Of(resolved).Values.With(r.Takes(seat, d), own)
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
