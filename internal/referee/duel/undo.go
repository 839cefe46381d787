package duel

import (
	"errors"
	"fmt"

	"duelbox/engine"
)

// CanUndo reports whether there is a step to take back.
func (d *Duel) CanUndo() bool { return d.head() > 0 }

// Undo takes back the latest turn with its choices, or the latest GM's
// command, and any change that it made to the roster.
func (d *Duel) Undo() error {
	if !d.CanUndo() {
		return errors.New("there is nothing to undo")
	}
	head := d.head()
	changes, err := d.reversed(d.Steps[head].Changes)
	if err != nil {
		return err
	}
	to, state, err := d.undoTarget(head)
	if err != nil {
		return err
	}
	text := engine.Textf("Undo: back to turn %d.", d.Steps[to].Place.Turn+1)
	switch {
	case d.Steps[head].Command:
		text = "Undo: the GM's last command is taken back."
	case d.Steps[to].Winner != engine.Undecided:
		text = "Undo: back to the spoils."
	}
	back := d.Steps[to]
	d.append(Step{
		Input: []string{"gm " + undoVerb}, Follows: to, Undo: true, Changes: changes,
		Events: []engine.Event{{Kind: engine.Undo, Seat: engine.Nobody, Title: "Undo", Text: text}},
		Place:  back.Place, Standings: back.Standings, Winner: back.Winner,
	}, state)
	return nil
}

// undoTarget finds the step to go back to. It passes over places where the
// box would at once make the same move again.
func (d *Duel) undoTarget(from int) (int, engine.State, error) {
	for {
		for !d.Steps[from].Opens {
			from = d.Steps[from].Follows
		}
		command := d.Steps[from].Command
		from = d.Steps[from].Follows
		place := d.Steps[from].Place
		state, err := d.state.Load(place.State)
		if err != nil {
			return 0, nil, fmt.Errorf("that step cannot be read: %w", err)
		}
		bots := [2]bool{place.Bots[engine.Left] != engine.Person, place.Bots[engine.Right] != engine.Person}
		if from == 0 || command || bots[engine.Left] == bots[engine.Right] || state.Wait().Choice != bots {
			return from, state, nil
		}
	}
}

// reversed returns the changes that put the roster back, unless it has moved on.
func (d *Duel) reversed(changes []Change) ([]Change, error) {
	var back []Change
	for _, change := range changes {
		now, err := d.roster(change.After.Name)
		if err != nil || !same(now, *change.After) {
			return nil, fmt.Errorf("%s's record has changed since this duel, so its end cannot be undone; edit the roster instead", change.After.Name)
		}
		back = append(back, Change{Before: change.After, After: change.Before})
	}
	return back, nil
}
