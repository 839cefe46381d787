package event_test

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"duelbox/internal/event"
	"duelbox/internal/event/tournament"
	"duelbox/internal/files/export"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

var must = storetest.Must

// newEvents returns a function that makes an empty event, whose changes stay in memory.
func newEvents(tb testing.TB) func() *event.Event {
	referee := refereetest.Brief(tb, storetest.Open(tb, tb.TempDir())).Referee
	return func() *event.Event {
		e := event.New(referee)
		e.ReadOnly = true
		return e
	}
}

// showAll works out everything that a page or an export shows of an event, and returns the day's file.
func showAll(t *testing.T, e *event.Event) io.Reader {
	t.Helper()
	_, err := json.Marshal(e.Desk(0))
	must(t, err)
	e.Calls(event.Buttons)
	var file bytes.Buffer
	for _, format := range []export.Format{export.Text, export.CSV, export.JSON} {
		file.Reset()
		must(t, export.Figures(e.Day(), e.Results(e.Day())).Write(&file, format))
	}
	return &file
}

// FuzzResults gives a host any results, as a table's report or as a day's file.
// What it takes counts once, and can be shown, exported and imported elsewhere.
func FuzzResults(f *testing.F) {
	const visit = `{"id":"1","box":"b","day":1,"duel":1,"rules":"clash","started":"2026-03-14T19:30:00Z","seconds":60,"turns":9,` +
		`"players":["p","q"],"names":["Left","Right"],"winner":"left","initials":"ZOE","streak":2}`
	const game = `{"id":"2","box":"b","players":["LEFT","RIGHT"],"names":["Ann","Bob"],"winner":"right","ticket":"TICKET"}`
	f.Add(`{"results":[`+visit+`,`+game+`]}`, false)
	f.Add(`{"results":[`+visit+`,`+game+`]}`, true)
	newEvent := newEvents(f)
	f.Fuzz(func(t *testing.T, text string, asFile bool) {
		ctx, host := t.Context(), newEvent()
		must(t, host.NewTournament(ctx, event.Plan{Format: tournament.Knockout, BestOf: 3, Names: []string{"Ann", "Bob", "Cy"}}))
		must(t, host.AddTable(ctx, "Table 2"))
		places := host.Desk(0).Places
		code := places[len(places)-1].Code
		receipt, err := host.Receive(ctx, code, event.Report{Box: "b", Free: true})
		must(t, err)
		call := receipt.Briefing.Call
		text = strings.NewReplacer("TICKET", call.Ticket, "LEFT", string(call.Players[0]), "RIGHT", string(call.Players[1])).Replace(text)
		results, err := export.ReadDay("day.json", strings.NewReader(text))
		if err != nil {
			return
		}
		send := func() []store.Result {
			if !asFile {
				_, err = host.Receive(ctx, code, event.Report{Box: "b", Results: results})
				must(t, err)
			} else if _, err := host.Import(ctx, results); err != nil && len(host.Results(1)) > 0 {
				t.Fatalf("some results were kept after: %v", err)
			}
			return host.Results(1)
		}
		taken := send()
		if again := send(); !slices.Equal(again, taken) {
			t.Fatalf("sent twice, %d results became %d", len(taken), len(again))
		}
		exported, err := export.ReadDay("export.json", showAll(t, host))
		must(t, err)
		if done, err := newEvent().Import(ctx, exported); err != nil || done.New != len(taken) {
			t.Fatalf("another host takes %d of %d results (%v)", done.New, len(taken), err)
		}
	})
}

// FuzzReceipt gives a table any answer from its host. It joins only under rules that it can play.
func FuzzReceipt(f *testing.F) {
	newEvent := newEvents(f)
	seed, err := json.Marshal(event.Receipt{Briefing: store.Briefing{
		Host: "h", Table: "Table 2", Day: 1, Setup: newEvent().Setup(),
		Call: &store.Call{Ticket: "1.1.x", Round: "Final", Names: [2]string{"Ann", "Bob"}, Needed: 2},
	}})
	must(f, err)
	f.Add(seed)
	f.Add([]byte("{}"))
	f.Fuzz(func(t *testing.T, text []byte) {
		var receipt event.Receipt
		table := newEvent()
		if json.Unmarshal(text, &receipt) != nil || table.Join(t.Context(), "host", "code", receipt) != nil {
			return
		}
		showAll(t, table)
		must(t, newEvent().SetSetup(t.Context(), table.Setup()))
	})
}
