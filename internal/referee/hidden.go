package referee

import "duelbox/engine"

// hiddenMinds returns the minds that are hidden in an open duel.
func (r *Referee) hiddenMinds() map[engine.ID]bool {
	hidden := map[engine.ID]bool{}
	for _, d := range r.duels {
		for seat, mind := range d.Record.Minds {
			if !d.Record.Over && d.Record.Setup.Hidden()[seat] {
				hidden[mind] = true
			}
		}
	}
	return hidden
}

// hide hides those of a duel's seats that have one of these minds, and reports whether that changed any.
func (d *running) hide(minds map[engine.ID]bool) (hid bool) {
	for _, seat := range engine.Seats {
		if minds[d.Record.Minds[seat]] && !d.Record.Setup.Hidden()[seat] {
			d.Hide(seat)
			hid = true
		}
	}
	return hid
}
