package event

import (
	"encoding/json"
	"fmt"
	"testing"

	"duelbox/engine"
	"duelbox/internal/event/tournament"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// BenchmarkStandings times one report's whole effect on a day of 20 tables,
// 5,000 duels and 128 entrants: its game enters the tournament, the table gets
// its next match, and the standings and the bracket are worked out and encoded
// for a TV. The disk is left out.
func BenchmarkStandings(b *testing.B) {
	const tables, duels = 20, 5000
	for _, format := range []tournament.Format{tournament.Knockout, tournament.League} {
		b.Run(string(format), func(b *testing.B) {
			e := New(refereetest.Brief(b, storetest.Open(b, b.TempDir())).Referee)
			e.ReadOnly = true
			plan := Plan{Format: format, BestOf: 1}
			for n := range tournament.MaxEntrants {
				plan.Names = append(plan.Names, fmt.Sprint("Player ", n))
			}
			storetest.Must(b, e.NewTournament(b.Context(), plan))
			for n := range tables {
				storetest.Must(b, e.AddTable(b.Context(), fmt.Sprint("Table ", n)))
			}
			sent, calls := 0, make([]*store.Call, tables)
			report := func() {
				table, id := sent%tables, engine.ID(fmt.Sprint(sent))
				result := store.Result{ID: string(id), Players: [2]engine.ID{id, "loser"}, Names: [2]string{"Left", "Right"}, Winner: engine.LeftWins}
				if call := calls[table]; call != nil {
					result.Players, result.Names, result.Ticket = call.Players, call.Names, call.Ticket
				} else {
					result.Initials, result.Streak = "ABC", 1+sent%7
				}
				sent++
				receipt, err := e.Receive(b.Context(), e.tables[table].Code, Report{Box: fmt.Sprint(table), Results: []store.Result{result}, Free: sent > duels-2*tables})
				if calls[table] = receipt.Briefing.Call; err != nil || receipt.Refused != nil {
					b.Fatal(err, receipt.Refused)
				}
			}
			for sent < duels {
				report()
			}
			day, before := e.results, e.current
			called := append([]*store.Call{}, calls...)
			for b.Loop() {
				e.results, e.current, e.cached, e.perDay[1], sent = day, before, cached{}, duels, duels
				delete(e.known, fmt.Sprint(duels))
				copy(calls, called)
				report()
				if _, err := json.Marshal(e.Board()); err != nil || e.current == before {
					b.Fatal("the game did not count", err)
				}
			}
		})
	}
}
