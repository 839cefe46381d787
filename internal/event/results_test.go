package event

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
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

func TestTheFirstReleasesLeaderboardIsKeptWithOrWithoutItsDuels(t *testing.T) {
	// The stored duels of "campaign" have ZOE's first two wins, and those of "examples" have none.
	const unedited = `{"initials":"ZOE","streak":2}`
	for _, c := range []struct{ fixture, leaders, want string }{
		{"examples.db.gz", unedited, "[{ZOE 4}]"},
		{"campaign.db.gz", unedited, "[{ZOE 2}]"},
		{"campaign.duelbox", unedited, "[{ZOE 2}]"},
		{"campaign.duelbox", `{"initials":"ZOE","streak":3}`, "[{ZOE 3}]"},
		{"campaign.duelbox", `{"initials":"ABE","streak":5},` + unedited + `,{"initials":"ZOE","streak":1}`, "[{ABE 5} {ZOE 2} {ZOE 1}]"},
	} {
		dir, old := t.TempDir(), storetest.Unzip(t, "../store/testdata/format1/"+c.fixture)
		isStore := strings.HasSuffix(c.fixture, ".db.gz")
		if isStore {
			storetest.Must(t, os.WriteFile(filepath.Join(dir, store.FileName), old, store.FileMode))
		}
		st := storetest.Open(t, dir)
		if !isStore {
			_, err := storetest.Restore(st, storetest.Zip(strings.Replace(string(old), unedited, c.leaders, 1)))
			storetest.Must(t, err)
		}
		r := refereetest.Brief(t, st).Referee
		for range 2 { // the second time, from what the first one stored
			e := New(r)
			storetest.Must(t, e.Collect(t.Context(), r.Now()))
			if got := fmt.Sprint(e.Board().Leaders); got != c.want {
				t.Errorf("%s with %s: got %s, want %s", c.fixture, c.leaders, got, c.want)
			}
		}
	}
}
