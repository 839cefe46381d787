package tournament

import (
	"fmt"
	"iter"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// WinGame counts a game of a match that is ready.
func (t *Tournament) WinGame(m *Match, seat engine.Seat) {
	if m.Games[seat]++; m.Games[seat] == t.Needed() {
		m.Winner, m.Ticket = m.Sides[seat], ""
		if t.Format == Knockout {
			t.advanceWinners()
		}
	}
}

// Decide enters or corrects a match's result by hand. It returns the later
// matches that this undoes, as they were.
func (t *Tournament) Decide(id int, winner string) (undone []Match, err error) {
	m, err := t.Match(id)
	if err != nil {
		return nil, err
	}
	for seat, side := range m.Sides {
		if side == 0 {
			return nil, fmt.Errorf("match %d still waits for the winner of match %d", id, m.From[seat])
		}
	}
	seed, _ := t.Seed(winner)
	if !m.Has(seed) {
		return nil, fmt.Errorf("%s is not in match %d, which is %s v %s", keys.Quote(winner), id, t.Entrant(m.Sides[0]).Name, t.Entrant(m.Sides[1]).Name)
	}
	if m.Winner == seed {
		return nil, nil
	}
	if m.Winner != 0 && !m.Walkover {
		m.Games[0], m.Games[1] = m.Games[1], m.Games[0]
	}
	m.Games[m.seatOf(seed)] = t.Needed()
	m.Winner, m.ByHand, m.Walkover, m.Ticket = seed, true, false, ""
	return t.advanceWinners(), nil
}

// advanceWinners moves each winner into their next match, and gives walkovers. A match whose players
// change starts afresh. It returns those matches as they were, if they had been called or played.
func (t *Tournament) advanceWinners() (undone []Match) {
	for i := range t.Matches {
		m := &t.Matches[i]
		sides := m.Sides
		for seat, from := range m.From {
			if from != 0 {
				sides[seat] = t.Matches[from-1].Winner
			}
		}
		if sides != m.Sides {
			if m.Winner != 0 || m.Ticket != "" || m.Games != [2]int{} {
				undone = append(undone, *m)
			}
			*m = Match{ID: m.ID, Round: m.Round, Sides: sides, From: m.From}
		}
		for _, seat := range engine.Seats {
			if m.IsReady() && t.Entrant(m.Sides[seat]).Withdrawn {
				m.Winner, m.Walkover, m.Table, m.Ticket = m.Sides[seat.Other()], true, "", ""
			}
		}
	}
	return undone
}

// Waiting yields the matches that could be called, in order. An entrant who is
// playing is in none of them, but one may be in several.
func (t *Tournament) Waiting() iter.Seq[*Match] {
	playing := make([]bool, len(t.Entrants)+1)
	for i := range t.Matches {
		if m := &t.Matches[i]; m.Ticket != "" {
			playing[m.Sides[0]], playing[m.Sides[1]] = true, true
		}
	}
	return func(yield func(*Match) bool) {
		for i := range t.Matches {
			if m := &t.Matches[i]; m.IsReady() && !playing[m.Sides[0]] && !playing[m.Sides[1]] && !yield(m) {
				return
			}
		}
	}
}
