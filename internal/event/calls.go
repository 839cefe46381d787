package event

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/event/tournament"
	"duelbox/internal/store"
)

// Where a match is played, apart from the IDs of other boxes' tables.
const (
	Buttons = "box"
	Phones  = "phones"
)

// call gives a match to a table, under a ticket that no earlier call of it had.
func (e *Event) call(m *tournament.Match, table string) {
	m.Table, m.Ticket, m.Called = table, fmt.Sprintf("%d.%d.%s", e.number, m.ID, rand.Text()[:10]), m.Games
}

// MatchOf returns the tournament and the match that a ticket is for, or zeros.
func MatchOf(ticket string) (number, match int) {
	_, _ = fmt.Sscanf(ticket, "%d.%d.", &number, &match)
	return number, match
}

func onPhones(t *tournament.Tournament, m *tournament.Match) bool {
	return t.Entrant(m.Sides[0]).Phone && t.Entrant(m.Sides[1]).Phone
}

// callPhones calls every match that can be played between two phones now.
func (e *Event) callPhones() {
	// An entrant whose next match has been moved to a table is not called to a later one on phones.
	taken := make([]bool, len(e.current.Entrants)+1)
	for m := range e.current.Waiting() {
		if taken[m.Sides[0]] || taken[m.Sides[1]] {
			continue
		}
		phones := onPhones(e.current, m) && (m.Table == "" || m.Table == Phones)
		if phones {
			e.call(m, Phones)
		}
		if phones || m.Table != "" {
			taken[m.Sides[0]], taken[m.Sides[1]] = true, true
		}
	}
}

// callNextMatch calls the next match to a table that has none: one that was moved there, or else the first that waits.
func (e *Event) callNextMatch(table string) {
	if e.current == nil || e.idle[table] || len(e.callsAt(table)) > 0 {
		return
	}
	next, takesAny := 0, table != Buttons || e.setup.HostPlays
	for m := range e.current.Waiting() {
		if m.Table == table {
			next = m.ID
			break
		}
		if next == 0 && takesAny && m.Table == "" {
			next = m.ID
		}
	}
	if e.idle[table] = next == 0; next != 0 {
		e.call(&e.editTournament().Matches[next-1], table)
		e.calls = nil
	}
}

// callsAt returns the matches that have been called to a table, with the score at the time of each
// call.
func (e *Event) callsAt(table string) []store.Call {
	if e.calls == nil && e.current != nil {
		e.calls, e.idle = map[string][]store.Call{}, map[string]bool{}
		for i := range e.current.Matches {
			if m := &e.current.Matches[i]; m.Ticket != "" {
				left, right := e.current.Entrant(m.Sides[0]), e.current.Entrant(m.Sides[1])
				e.calls[m.Table] = append(e.calls[m.Table], store.Call{
					Ticket: m.Ticket, Round: e.current.RoundName(m.Round), Players: [2]engine.ID{left.ID, right.ID},
					Names: [2]string{left.Name, right.Name}, Needed: e.current.Needed(), Games: m.Called,
				})
			}
		}
	}
	return e.calls[table]
}

// TakeMatch calls the next match to this box's buttons, unless they have one.
// A table of another box asks its host instead.
func (e *Event) TakeMatch(ctx context.Context) error {
	return e.change(ctx, func() error {
		if !e.isGuest() {
			e.callNextMatch(Buttons)
		}
		return nil
	})
}

// Calls returns the matches that this box is to play, at Buttons or on Phones, with the games as they stand.
func (e *Event) Calls(where string) (calls []store.Call) {
	defer e.lock()()
	var called []store.Call
	if call := e.host.Briefing.Call; !e.isGuest() {
		called = e.callsAt(where)
	} else if call != nil && where == Buttons {
		called = []store.Call{*call}
	}
	for _, call := range called {
		for seat, won := range e.gamesWon[call.Ticket] {
			call.Games[seat] += won
		}
		if slices.Max(call.Games[:]) < call.Needed {
			calls = append(calls, call)
		}
	}
	return calls
}

// Move takes a match from where it is, with the games that have been reported,
// and gives it to a table, or with "", to the next that is free.
func (e *Event) Move(ctx context.Context, id int, table string) error {
	return e.changeTournament(ctx, func(t *tournament.Tournament) error {
		m, err := t.Match(id)
		switch {
		case err != nil:
			return err
		case !m.IsReady():
			return fmt.Errorf("match %d cannot be moved, since it is decided or still waits for a player", id)
		case table != "" && !slices.ContainsFunc(e.places(), func(p Place) bool { return p.ID == table }):
			return fmt.Errorf("there is no table %s", keys.Quote(table))
		case table == Phones && !onPhones(t, m):
			return fmt.Errorf("match %d cannot be played on phones, since one of its players has no phone", id)
		case table != m.Table:
			m.Table, m.Ticket = table, ""
		}
		return nil
	})
}

// countGame enters a game into its match. One that comes too late is marked
// Uncounted, and one that cannot be right is refused.
func (e *Event) countGame(result *store.Result) error {
	if result.Ticket == "" {
		return nil
	}
	number, id := MatchOf(result.Ticket)
	if e.current == nil || number != e.number || id < 1 || id > len(e.current.Matches) {
		result.Uncounted = "its tournament is not the present one"
		return nil
	}
	m := &e.current.Matches[id-1]
	if m.Ticket != result.Ticket {
		if result.Uncounted = "the match had been moved or undone"; m.Winner != 0 {
			result.Uncounted = "the match had been decided already"
		}
		return nil
	}
	for seat, player := range result.Players {
		if player != e.current.Entrant(m.Sides[seat]).ID {
			return fmt.Errorf("%s is not in match %d", keys.Quote(result.Names[seat]), id)
		}
	}
	if seat := result.Winner.Seat(); seat != engine.Nobody {
		t := e.editTournament()
		t.WinGame(&t.Matches[id-1], seat)
		e.calls, e.idle = nil, nil
	}
	return nil
}
