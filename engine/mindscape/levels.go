package mindscape

import (
	"duelbox/engine"
	"duelbox/engine/keys"
)

// Keep readies a record for the levels of a closing duel.
func (r *rules) Keep(seat engine.Seat, d *engine.Duelist) map[string]int {
	return keep(d, keys.Values{pspKey: keys.Int(r.minds[seat].psp)})
}
