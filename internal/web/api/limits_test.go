package api_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
	"duelbox/internal/web/api"
)

// wordy returns effects whose notes are as long as they can be, in a character that JSON spells in six bytes.
func wordy(effects int) []engine.Effect {
	return slices.Repeat([]engine.Effect{{Name: "hex", Note: strings.Repeat("<", 500)}}, effects)
}

func edit(name string, effects []engine.Effect) string {
	request, _ := json.Marshal(api.Edit{Named: api.Named{Name: name}, Effects: &effects})
	return string(request)
}

func refused(t *testing.T, st *store.Store, request, body, says string) {
	t.Helper()
	if w := call(st, request, body); w.Code != http.StatusBadRequest || !strings.Contains(w.Body.String(), says) {
		t.Errorf("%s gives %d %.200s, want %q", request, w.Code, w.Body, says)
	}
}

// storeAsIs saves duelists that no edit would accept.
func storeAsIs(st *store.Store, duelists ...engine.Duelist) {
	var changes []duel.Change
	for _, d := range duelists {
		d.ID = duel.NewID()
		changes = append(changes, duel.Change{After: &d})
	}
	st.Commit(store.Batch{Roster: store.EncodeRoster(changes)})
}

func TestTheLargestRosterCanBeBackedUpAndExported(t *testing.T) {
	st := filled(t, 0)
	ok[api.Changed](t, st, "POST /api/roster", edit("Job", wordy(240)))
	refused(t, st, "POST /api/roster/edit", edit("Job", wordy(250)), "limit of 128 KiB")
	refused(t, st, "POST /api/roster/edit", edit("Job", slices.Repeat([]engine.Effect{{Name: "hex"}}, roster.MaxEffects+1)), "limit of 1000")

	var crowd strings.Builder
	crowd.WriteString("Name,Notes\n")
	for i := range 1990 {
		fmt.Fprintf(&crowd, "%04d,%s\n", i, strings.Repeat("<", 2000))
	}
	ok[api.Changed](t, st, "POST /api/roster/import", crowd.String())
	refused(t, st, "POST /api/roster", edit("One more", wordy(100)), "limit of 4 MiB")

	exported := call(st, "GET /api/roster/export", "").Body.Bytes()
	restored, imported := filled(t, 0), filled(t, 0)
	ok[api.Restored](t, restored, "POST /api/restore", call(st, "GET /api/backup", "").Body.String())
	ok[api.Changed](t, imported, "POST /api/roster/import", string(exported))
	for _, other := range []*store.Store{restored, imported} {
		if !bytes.Equal(call(other, "GET /api/roster/export", "").Body.Bytes(), exported) {
			t.Error("the roster came back changed")
		}
	}
	if preview := ok[api.Preview](t, st, "POST /api/roster/import?preview=true", call(st, "GET /api/roster/export?format=csv", "").Body.String()); len(preview.Update) > 0 {
		t.Errorf("its own sheet would change %d duelists", len(preview.Update))
	}
}

func TestADuelistAboveTheLimitCanBeUsedAndMadeSmaller(t *testing.T) {
	st := filled(t, 0)
	storeAsIs(st, engine.Duelist{Name: "Job", Effects: wordy(roster.MaxEffects)})
	ok[api.Changed](t, st, "POST /api/roster/pass", `{"time":"1 day","activity":"resting"}`)
	ok[api.Changed](t, st, "POST /api/roster/edit", edit("Job", wordy(999)))
	ok[api.Changed](t, st, "POST /api/roster/import", call(st, "GET /api/roster/export", "").Body.String())
	ok[api.Restored](t, filled(t, 0), "POST /api/restore", call(st, "GET /api/backup", "").Body.String())
	refused(t, st, "POST /api/roster/edit", edit("Job", wordy(1000)), "limit of 128 KiB")
}

func TestNamesThatLookAlike(t *testing.T) {
	st := filled(t, 0)
	const twins = `duelist = [{name = "Ra'keth", willpower = 1}, {name = "Ra’keth", willpower = 2}]`
	refused(t, st, "POST /api/roster/import", twins, "are one name")

	// Twins that are stored already stay two, and each is found by its own spelling.
	storeAsIs(st, engine.Duelist{Name: "Ra'keth"}, engine.Duelist{Name: "Ra’keth"})
	ok[api.Changed](t, st, "POST /api/roster/import?replace=true", twins)
	for name, want := range map[string]int{"Ra'keth": 1, "Ra’keth": 2} {
		if found := ok[api.Found](t, st, "GET /api/roster/duelist?name="+name, ""); found.Values["willpower"].Int() != want {
			t.Errorf("%s is %+v", name, found)
		}
	}
	refused(t, st, "POST /api/roster/edit", `{"name":"Ra’keth","set":{"name":"Ra'keth"}}`, "already in the roster")
	ok[api.Changed](t, st, "POST /api/roster/edit", `{"name":"Ra’keth","set":{"name":"Raketh"}}`)
}
