package wills

import (
	"duelbox/engine"
)

// Keep readies a record for the levels of a closing duel.
func (r *rules) Keep(seat engine.Seat, d *engine.Duelist) map[string]int {
	return keep(d, r.sides[seat])
}
