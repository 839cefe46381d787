package referee

import (
	"cmp"
	"fmt"

	"duelbox/engine"
)

// readyToUndo makes sure that a closed duel can be reopened, and tells it where its minds stand now.
func (r *Referee) readyToUndo(d *running) error {
	if !d.Record.Over || !d.CanUndo() {
		return nil
	}
	step, err := d.Step(d.Record.Steps - 1)
	if err != nil {
		return err
	}
	d.Meet(r.elsewhere(d.Duel))
	return cmp.Or(r.checkStillSaved(d), r.checkStillHoused(d, step.Changes), r.roomFor(1+len(step.Ended)))
}

// checkStillSaved refuses to reopen the duel of a duelist who has been removed, and whose losses no record would keep.
func (r *Referee) checkStillSaved(d *running) error {
	for seat, side := range d.Record.Setup.Sides {
		if _, saved := r.records.ByID(d.Record.Minds[seat]); !saved && side.Has(engine.DuelistKey) {
			return fmt.Errorf("the record that %s had in this duel is no longer in the roster, so the duel cannot be reopened; if it was just removed, undo that first", side[engine.DuelistKey])
		}
	}
	return nil
}
