package duel

import (
	"errors"
	"fmt"

	"duelbox/engine"
)

// CanUndo reports whether there is a step to take back.
func (d *Duel) CanUndo() bool { return d.own > 0 }

// takeBack is the steps that one undo takes back.
type takeBack struct {
	// to is the step to go back to, with its number and state.
	to     Step
	number int
	state  engine.State
	// moved is how far the steps moved each seat's tracks, by name.
	moved [2]map[string]int
	// command is set if they are one GM's command.
	command bool
	changes []Change
	ended   []uint64
}

// undo takes back the latest turn with its choices, or the latest GM's command,
// and what that did to the duelists. Whatever has happened to them elsewhere stays.
func (d *Duel) undo() error {
	if !d.CanUndo() {
		return errors.New("there is nothing to undo")
	}
	if d.Record.Steps >= 2*MaxSteps {
		return fmt.Errorf("this duel has reached the limit of %d steps", MaxSteps)
	}
	back, err := d.lastTurn()
	if err != nil {
		return fmt.Errorf("that step cannot be read: %w", err)
	}
	changes, err := d.unsettled(back.changes)
	if err != nil {
		return err
	}
	d.made.Roster, d.made.Edits, d.made.Reopens = append(d.made.Roster, changes...), changes, back.ended
	var shifts [2]Shifts
	for _, seat := range engine.Seats {
		shifts[seat] = d.refund(seat, back)
	}
	text := engine.Textf("Undo: back to turn %d.", back.to.Place.Turn+1)
	switch {
	case back.command:
		text = "Undo: the GM's last command is taken back."
	case back.to.Winner != engine.Undecided:
		text = "Undo: back to the spoils."
	}
	err = d.goBack(back, []string{"gm " + string(Undo)}, text)
	d.Follow(shifts, "outside this duel")
	return err
}

// WouldReopen lists the other duels that an undo would reopen.
func (d *Duel) WouldReopen() []uint64 {
	back, _ := d.lastTurn() // the undo itself reports a step that cannot be read
	return back.ended
}

// Reopen takes back the end of a duel that was ended from outside, if nothing
// has happened in it since, and reports whether it did.
func (d *Duel) Reopen(cause string) bool {
	if !d.last.Over || !d.last.Outside {
		return false
	}
	back := takeBack{number: d.last.Follows}
	return back.read(d) == nil && d.goBack(back, nil, engine.Textf("The duel goes on, after an undo %s.", cause)) == nil
}

func (d *Duel) goBack(back takeBack, input []string, text engine.Text) error {
	events := []engine.Event{{Kind: engine.Undo, Seat: engine.Nobody, Title: "Undo", Text: text}}
	if d.Record.Seed == LostSeed {
		d.Record.Seed, events = NewSeed(), append(events, engine.Event{Kind: engine.Note, Seat: engine.Nobody, Text: NewDice})
	}
	closed := d.last.Over
	d.head = back.number
	d.append(Step{
		Input: input, Follows: back.number, Undo: true, Turn: turnAfter(back.to), Events: events,
		Place: back.to.Place, Winner: back.to.Winner,
		Standings: [2]engine.Standing{back.state.Standing(engine.Left), back.state.Standing(engine.Right)},
	}, back.state)
	err := d.lookBack()
	if err == nil && closed {
		d.refresh()
	}
	return err
}

func (b *takeBack) read(d *Duel) (err error) {
	if b.to, err = d.Step(b.number); err == nil {
		b.state, err = d.state.Load(b.to.Place.State)
	}
	return err
}

// lastTurn finds what an undo takes back. It passes over places where the box
// would at once make the same move again.
func (d *Duel) lastTurn() (takeBack, error) {
	back := takeBack{number: d.head, moved: [2]map[string]int{{}, {}}}
	if err := back.read(d); err != nil {
		return back, err
	}
	for back.number > 0 {
		step := back.to
		back.number = step.Follows
		if err := back.read(d); err != nil {
			return back, err
		}
		if step.Outside {
			continue
		}
		back.add(step)
		bots := d.boxChooses(back.to)
		if step.Opens && (step.Command || bots[engine.Left] == bots[engine.Right] || back.state.Wait().Choice != bots) {
			break
		}
	}
	return back, nil
}

// add counts in a step that follows b.to.
func (b *takeBack) add(step Step) {
	b.command, b.changes, b.ended = step.Command, append(b.changes, step.Changes...), append(b.ended, step.Ended...)
	for seat, standing := range step.Standings {
		for i, track := range standing.Tracks {
			b.moved[seat][track.Name] += track.Value - b.to.Standings[seat].Tracks[i].Value
		}
	}
}

// unsettled returns the changes that take back what closing the duel did.
func (d *Duel) unsettled(changes []Change) ([]Change, error) {
	var undone []Change
	for _, change := range changes {
		now, ok := d.roster.ByID(change.After.ID)
		var back *engine.Duelist
		if ok && change.Before != nil {
			back = new(engine.Duelist)
			*back, ok = unsettle(now.Clone(), change)
		} else if ok {
			ok = now.Equal(*change.After)
		}
		if !ok {
			return nil, fmt.Errorf("%s's record has changed since this duel, so its end cannot be undone; edit the roster instead", change.After.Name)
		}
		undone = append(undone, Change{Before: &now, After: back})
	}
	return undone, nil
}

// refund gives a seat's tracks back what the undone steps took, within their
// range. It returns how the place that is gone back to differs from that.
func (d *Duel) refund(seat engine.Seat, back takeBack) Shifts {
	shifts, then := Shifts{}, shared(back.state, seat)
	for i, track := range shared(d.state, seat) {
		full := track.Full
		if level, ok := d.elsewhere[seat][track.Key]; ok && d.last.Over && !d.overridden(seat, track.Key) {
			track.Value = level.To
		}
		if record, ok := d.saved(seat); ok && !d.overridden(seat, track.Key) {
			now, fulls := d.levels(seat, &record)
			// A closed duel has not followed the record.
			if full = fulls[track.Key]; d.last.Over && now[track.Key] != min(track.Value, full) {
				track.Value = now[track.Key]
			}
		}
		// Only a level that the GM had set above full comes back above it.
		if old := back.to.Standings[seat].Own()[i]; old.Value > old.Full {
			full = max(full, old.Value)
		}
		was := track.Value
		track.Value = min(max(was-back.moved[seat][track.Name], track.Min), max(full, was))
		taken := d.last.Place.Taken[seat][track.Key] - back.to.Place.Taken[seat][track.Key]
		if track.Value != was || taken != 0 {
			d.move(seat, track, track.Value-was, taken)
		}
		shifts[track.Key] = Shift{To: track.Value, By: track.Value - then[i].Value}
	}
	return shifts
}

// Meet tells a closed duel the levels that its minds now have in other duels, for an undo to start from.
func (d *Duel) Meet(levels Levels) { d.elsewhere = levels }
