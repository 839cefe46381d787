package event

import (
	"fmt"
	"testing"

	"duelbox/internal/referee/duel"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

func TestStoredDuelsAloneGiveTheLeaderboard(t *testing.T) {
	st := storetest.Open(t, t.TempDir())
	for _, visit := range []duel.Visit{
		{Day: 1, Initials: "OLD", Streak: 1},
		{Day: 2, Initials: "ZOE", Streak: 1}, {Day: 2, Initials: "ZOE", Streak: 2}, {Day: 2, Initials: "ZOE", Streak: 3},
		{Day: 2, Initials: "ABE", Streak: 1}, {Day: 2, Initials: "ZOE", Streak: 1},
	} {
		d := storetest.Begin(t, st, "stances", "")
		d.Record.Visit = &visit
		d.Say("right yield")
	}
	storetest.Must(t, st.UpdateSettings(func(s *store.Settings) { s.Day = 2 }))
	r := refereetest.Brief(t, st).Referee
	for range 2 { // the second time, from the stored results
		e := New(r)
		storetest.Must(t, e.Collect(t.Context(), r.Now()))
		if got := fmt.Sprint(e.Board().Leaders, len(e.Results(1)), len(e.Results(2))); got != "[{ZOE 3} {ZOE 1} {ABE 1}] 1 5" {
			t.Errorf("the leaders, and each day's results: %s", got)
		}
	}
}
