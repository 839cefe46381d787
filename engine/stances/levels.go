package stances

import (
	"duelbox/engine"
	"duelbox/engine/keys"
)

// Keep readies a record for the levels of a closing duel.
func (r *rules) Keep(seat engine.Seat, d *engine.Duelist) map[string]int {
	return keep(d, keys.Values{psiKey: keys.Int(int(r.start.Psi[seat])), hpKey: keys.Int(int(r.start.HP[seat]))})
}
