package duel

import (
	"fmt"

	"duelbox/engine"
)

// lock is a choice that has not been revealed.
type lock struct {
	words string
	// state and turn are when it was made.
	state engine.State
	turn  int
	byBot bool
}

// Lock takes a seat's secret entry in place of any earlier one. It does not
// look at the words, so an impossible entry locks like any other.
func (d *Duel) Lock(seat engine.Seat, words string) error {
	if !d.Wait().Choice[seat] {
		return fmt.Errorf("%s has no choice to make now", seat)
	}
	place := d.Last().Place
	d.locks[seat] = &lock{words: words, state: d.state, turn: place.Turn, byBot: place.Bots[seat] != engine.Person}
	d.again[seat] = false
	return nil
}

// Unlock drops a seat's entry.
func (d *Duel) Unlock(seat engine.Seat) { d.locks[seat] = nil }

// Locked reports whether a seat's entry is in.
func (d *Duel) Locked(seat engine.Seat) bool { return d.locks[seat] != nil }

// Ready reports whether every entry that is waited for is in.
func (d *Duel) Ready() bool {
	wait := d.Wait()
	return wait.Chooses() && wait.Choice == [2]bool{d.Locked(engine.Left), d.Locked(engine.Right)}
}

// Reveal plays the entries of a duel that is Ready. If one is impossible it
// shows nothing, asks that seat again, and makes no step.
func (d *Duel) Reveal() error {
	var moves [2]engine.Move
	var words [2]string
	var input []string
	for _, seat := range engine.Seats {
		held := d.locks[seat]
		if held == nil {
			continue
		}
		// The GM may have set a track since, and the entry stands if it was
		// legal then or is now.
		state := held.state
		move, ok := engine.FindMove(state, seat, held.words)
		if !ok {
			state = d.state
			move, ok = engine.FindMove(state, seat, held.words)
		}
		if !ok {
			d.locks[seat], d.again[seat] = nil, true
			continue
		}
		moves[seat], words[seat] = move, state.Words(seat, move)
		input = append(input, seat.String()+" "+words[seat])
	}
	if !d.Ready() {
		return nil
	}
	return d.step(input, func(step *draft) {
		step.Moves = words
		step.moveTo(step.state.Choose(moves, &step.log))
	})
}
