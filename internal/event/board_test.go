package event_test

import (
	"testing"

	"duelbox/internal/event"
	"duelbox/internal/event/tournament"
)

func TestAnEntrantIsToldTheirPresentNameAndTable(t *testing.T) {
	ctx, e := t.Context(), newEvents(t)()
	const key = "the key of Ann's phone"
	ann, err := event.PhoneID(key)
	must(t, err)
	want := func(name, table string) {
		t.Helper()
		if gotName, gotTable := e.CalledTo(ann); gotName != name || gotTable != table {
			t.Errorf("got %q at %q, want %q at %q", gotName, gotTable, name, table)
		}
	}
	want("", "")
	must(t, e.NewTournament(ctx, event.Plan{Format: tournament.Knockout, BestOf: 1, Names: []string{"Bob"}, SignUp: true}))
	want("", "")
	_, err = e.SignUp(ctx, key, "Ann")
	must(t, err)
	must(t, e.Rename(ctx, "Ann", "Anna"))
	must(t, e.Start(ctx))
	want("Anna", "")
	must(t, e.TakeMatch(ctx))
	want("Anna", "Main table")
	_, err = e.SetPhone(ctx, "Bob", true)
	must(t, err)
	must(t, e.Move(ctx, 1, event.Phones))
	want("Anna", "")
}
