package duel

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// lock is a choice that has not been revealed.
type lock struct {
	words string
	// state and turn are when it was made.
	state engine.State
	turn  int
	byBot bool
}

// lock takes a seat's secret entry in place of any earlier one. It does not
// look at the words, so an impossible entry locks like any other.
func (d *Duel) lock(seat engine.Seat, words string) error {
	if !d.Wait().Choice[seat] {
		return fmt.Errorf("%s has no choice to make now", seat)
	}
	place := d.last.Place
	d.locks[seat] = &lock{words: words, state: d.state, turn: place.Turn, byBot: place.Bots[seat] != engine.Person}
	d.again[seat] = false
	return nil
}

// choose makes a choice that is final, and is refused at once unless it is legal.
// The error never repeats what may have been a secret move.
func (d *Duel) choose(seat engine.Seat, words string) error {
	switch {
	case !d.Wait().Choice[seat]:
		return fmt.Errorf("%s has no choice to make now", seat)
	case d.boxChooses(d.last)[seat]:
		return fmt.Errorf("the box plays %s", seat)
	case d.Locked(seat):
		return fmt.Errorf("%s has already chosen", seat)
	}
	words = d.inFull(seat, words)
	if _, ok := engine.FindMove(d.state, seat, words); !ok {
		prompt := d.View(engine.Public).Sides[seat].Prompt
		return fmt.Errorf("that is not a legal move for %s now; accepted: %s", seat, cmp.Or(prompt.Hint, offered(prompt.Options)))
	}
	return d.lock(seat, words)
}

// inFull spells out a short form: a bare number for a move such as "bid 3", or
// a spoil that comes in sizes, with none named for its smallest.
func (d *Duel) inFull(seat engine.Seat, words string) string {
	prompt := d.state.Prompt(seat)
	if _, err := strconv.ParseUint(words, 10, 16); err == nil && prompt.Entry == engine.Code {
		return strings.TrimSuffix(prompt.Spell(make([]int, len(prompt.Steps))), "0") + words
	}
	for _, option := range prompt.Options {
		if name, _, _ := strings.Cut(option.Words, " "); name == keys.Slug(words) && d.Wait().Winner != engine.Undecided {
			return option.Words
		}
	}
	return words
}

func offered(options []engine.Option) string {
	var words []string
	for _, option := range options {
		if !option.Barred {
			words = append(words, option.Words)
		}
	}
	return strings.Join(words, ", ")
}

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
		// A track may have changed since, and the entry stands if it was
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
	err := d.step(input, func(step *draft) {
		step.Moves = words
		step.Place.Reveals++
		step.moveTo(step.state.Choose(moves, &step.log))
	})
	if err != nil {
		d.locks = [2]*lock{}
	}
	return err
}
