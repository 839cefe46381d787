package referee

import (
	"cmp"
	"context"
	"fmt"

	"duelbox/engine"
)

// readAheadOfUndo loads each duel that an undo would reopen, with the step that
// it would go back to. Each gets a turn of the loop to itself, so that the undo,
// which must reopen them all in one turn, has nothing left to read. Errors are
// left for the undo to report.
func (r *Referee) readAheadOfUndo(ctx context.Context, id uint64) {
	with := func(id uint64, use func(*running)) {
		_ = r.do(ctx, func() error {
			d, err := r.find(id)
			if err == nil {
				use(d)
			}
			return err
		})
	}
	var ended []uint64
	with(id, func(d *running) { ended = d.WouldReopen() })
	for _, other := range ended {
		with(other, func(d *running) { _, _ = d.Step(d.Last().Follows) })
	}
}

// checkReopening makes sure that a closed duel can be reopened, and tells it where its minds stand now.
func (r *Referee) checkReopening(d *running) error {
	if !d.Record.Over || !d.CanUndo() {
		return nil
	}
	step, err := d.Step(d.Record.Steps - 1)
	if err != nil {
		return err
	}
	d.Meet(r.elsewhere(d.Duel))
	return cmp.Or(r.checkStillSaved(d), r.checkBodiesStillFree(d, step.Changes), r.roomFor(1+len(step.Ended)))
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
