package event

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"duelbox/engine"
	"duelbox/internal/referee"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
)

// cursorLag is how many of the GM's own duels may pass before the cursor is saved.
const cursorLag = 64

// Collect makes a result of each convention duel that has been shown to its end.
// A result is saved together with the cursor that passes its duel, so no power
// cut loses one or counts it twice.
func (e *Event) Collect(ctx context.Context, now *referee.Snapshot) error {
	return e.change(ctx, func() error {
		if e.day == 0 || now.Restores != e.restores {
			return nil
		}
		ids, open, had := slices.Clone(e.cursor.Open), []uint64(nil), len(e.results)
		for id := max(e.cursor.Next, 1); id < e.st.NextID(); id++ {
			ids, e.cursor.Next = append(ids, id), id+1
		}
		for _, id := range ids {
			if d := now.Find(id); d != nil && d.Record.Visit != nil && (!d.Record.Over || d.Busy) {
				open = append(open, id)
				continue
			}
			switch record, err := e.st.Record(id); {
			case err != nil || record.Visit == nil:
			case !record.Over || e.awaitsInitials(record):
				open = append(open, id)
			case record.Visit.Ticket == "" || record.Turns > 0 || record.Winner != engine.Undecided:
				e.addOwn(record)
			}
		}
		if e.hasOldLeaders {
			e.addOldLeaders()
		}
		if e.cursor.Open = open; len(e.results) > had || e.cursor.Next >= e.savedNext+cursorLag {
			e.saveCursor()
		}
		return nil
	})
}

func (e *Event) saveCursor() {
	e.savedNext = e.cursor.Next
	e.put(store.Cursors.Put(store.Only, e.cursor))
}

// boxWon reports whether the box played the winner's seat at the end.
func (e *Event) boxWon(record duel.Record) bool {
	winner := record.Winner.Seat()
	if winner == engine.Nobody || !record.Visit.AgainstBox || record.Visit.Streak > 0 {
		return false
	}
	last, err := e.st.Log(record.ID)(record.Steps - 1)
	return err == nil && last.Place.Bots[winner] != engine.Person
}

// awaitsInitials reports whether the demo table has still to credit a visitor with this win.
func (e *Event) awaitsInitials(record duel.Record) bool {
	visit := record.Visit
	return visit.Ticket == "" && visit.Streak == 0 && visit.Day == e.day && record.Winner.Seat() != engine.Nobody &&
		!e.boxWon(record) && e.st.Settings().Convention
}

// Unfinished returns the duel that the demo table must go on with after a restart, or 0.
func (e *Event) Unfinished() uint64 {
	defer e.lock()()
	for _, id := range slices.Backward(e.cursor.Open) {
		if record, err := e.st.Record(id); err == nil && record.Visit != nil && record.Visit.Ticket == "" {
			return id
		}
	}
	return 0
}

func (e *Event) addOwn(record duel.Record) {
	visit, box := record.Visit, e.st.BoxID()
	// A copy of the SD card has the same box and numbers, but not the same seeds.
	sum := sha256.Sum256(fmt.Appendf(nil, "result/%s/%d/%d/%d", box, record.ID, record.Started.Unix(), record.Seed))
	result := store.Result{
		ID: fmt.Sprintf("%x", sum[:8]), Day: visit.Day, Box: box, Duel: record.ID,
		Rules: record.Setup.Rules, Started: record.Started, Seconds: visit.Seconds, Turns: record.Turns,
		Players: record.Minds, Names: record.Setup.Names(), Winner: record.Winner,
		AgainstBox: visit.AgainstBox, BoxWon: e.boxWon(record), Initials: visit.Initials, Streak: visit.Streak, Ticket: visit.Ticket,
	}
	if _, known := e.known[result.ID]; known {
		return
	}
	e.joinStreak(&result)
	if seat := e.champion.Seat; record.Minds[seat] == e.champion.Player && record.Winner != seat.Wins() && record.Winner != engine.Draw {
		e.setChampion(store.Champion{})
	}
	if e.isGuest() {
		unsent := store.Unsent{Host: e.host.Briefing.Host, Day: e.host.Briefing.Day}
		e.outbox[result.ID] = unsent
		e.put(store.Outbox.Put(result.ID, unsent))
	} else if err := e.countGame(&result); err != nil {
		result.Uncounted = err.Error()
	}
	e.add(result)
}

// joinStreak gives a win the player ID of the previous win in its streak. The first release gave a
// champion no lasting ID.
func (e *Event) joinStreak(result *store.Result) {
	if result.Streak < 2 || result.Winner.Seat() == engine.Nobody {
		return
	}
	for _, earlier := range slices.Backward(e.results) {
		if earlier.Box == result.Box && isCredited(&earlier) {
			if earlier.Streak == result.Streak-1 {
				result.Players[result.Winner.Seat()] = earlier.Players[earlier.Winner.Seat()]
			}
			return
		}
	}
}

// isCredited reports whether a result is a visitor's win.
func isCredited(result *store.Result) bool {
	return result.Streak > 0 && result.Winner.Seat() != engine.Nobody
}

func (e *Event) add(result store.Result) {
	e.index(result)
	e.put(store.Results.Put(fmt.Sprintf("%08d", len(e.results)), result))
}

func (e *Event) index(result store.Result) {
	e.known[result.ID] = len(e.results)
	e.perDay[result.Day]++
	if e.results = append(e.results, result); isCredited(&result) {
		e.extendStreak(result)
	}
	if seat := result.Winner.Seat(); result.Ticket != "" && seat != engine.Nobody {
		won := e.gamesWon[result.Ticket]
		won[seat]++
		e.gamesWon[result.Ticket] = won
	}
}

// Results returns a day's results in order of arrival, with the organiser's changes to initials.
func (e *Event) Results(day int) []store.Result {
	defer e.lock()()
	var results []store.Result
	initials := map[engine.ID]string{}
	for _, result := range e.results {
		if result.Day != day {
			continue
		}
		if isCredited(&result) {
			player := result.Players[result.Winner.Seat()]
			result.Initials = e.initials(player, result.Initials)
			if initials[player] = result.Initials; e.alias(player).Struck {
				result.Initials, result.Streak = "", 0
			}
		}
		for seat, player := range result.Players {
			if known, ok := initials[player]; ok {
				result.Names[seat] = known
			}
		}
		results = append(results, result)
	}
	return results
}
