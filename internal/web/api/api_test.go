package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"duelbox/internal/event"
	"duelbox/internal/files/export"
	"duelbox/internal/files/rosterfile"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
	"duelbox/internal/web/api"
)

var must = storetest.Must

// call makes a request such as "GET /api/roster".
func call(st *store.Store, request, body string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(request, " ")
	w := httptest.NewRecorder()
	api.Handler(boxes[st]).ServeHTTP(w, httptest.NewRequest(method, target, strings.NewReader(body)))
	return w
}

func ok[T any](t testing.TB, st *store.Store, request, body string) T {
	t.Helper()
	w := call(st, request, body)
	var answer T
	if err := json.Unmarshal(w.Body.Bytes(), &answer); err != nil || w.Code != http.StatusOK {
		t.Fatalf("%s: %d %s (%v)", request, w.Code, w.Body, err)
	}
	return answer
}

func filled(t testing.TB, duels int) *store.Store {
	dir := t.TempDir()
	storetest.Fill(t, dir, duels)
	st := storetest.Open(t, dir)
	r := refereetest.Brief(t, st).Referee
	boxes[st] = api.Box{Referee: r, Event: event.New(r)}
	return st
}

// boxes has the referee of each store that filled has made.
var boxes = map[*store.Store]api.Box{}

func TestAFormsRoundTrip(t *testing.T) {
	st := filled(t, 0)
	ok[api.Changed](t, st, "POST /api/roster", `{"name":"<b>","set":{"willpower":"16.5","power":3,"wisdom":12},"effects":[{"name":"hex","rounds":5}]}`)
	list := ok[api.Roster](t, st, "GET /api/roster", "")
	if len(list.Duelists) != 1 || list.Boons[0].Name != "wish" || len(list.Activities) != 4 {
		t.Fatalf("got %+v", list)
	}
	for _, group := range list.Rulesets {
		for _, name := range group.Keys {
			if _, found := list.Keys.Find(name); !found {
				t.Errorf("%s's key %s is not described", group.Rules, name)
			}
		}
	}
	set, _ := json.Marshal(list.Duelists[0].Set)
	if same := ok[api.Changed](t, st, "POST /api/roster/edit", `{"name":"<b>","set":`+string(set)+`}`); same.Revision != list.Revision {
		t.Errorf("saving the form as it came changed %+v", same)
	}
	changed := ok[api.Changed](t, st, "POST /api/roster/edit", `{"name":"<B>","set":{"name":"Bo","wisdom":null,"power":""},"effects":[]}`)
	if !slices.Equal(changed.Removed, []string{"<b>"}) || !slices.Equal(changed.Duelists[0].Lines, []string{"Willpower 16.5"}) {
		t.Errorf("got %+v", changed)
	}
}

func TestManyPhonesTapOnce(t *testing.T) {
	st := filled(t, 0)
	added := ok[api.Changed](t, st, "POST /api/roster", `{"name":"Aldric","set":{"willpower":16,"power":1}}`)
	pass := fmt.Sprintf(`{"revision":%d,"rounds":2,"activity":"resting"}`, added.Revision)
	var phones sync.WaitGroup
	var refused atomic.Int32
	for range 8 {
		phones.Go(func() {
			if call(st, "POST /api/roster/pass", pass).Code == http.StatusConflict {
				refused.Add(1)
			}
		})
	}
	phones.Wait()
	found := ok[api.Found](t, st, "GET /api/roster/duelist?name=aldric", "")
	if found.Now["power"] != 3 || refused.Load() != 7 {
		t.Errorf("Power is %d, and %d were refused", found.Now["power"], refused.Load())
	}
	// A duel's result moves the revision on too.
	gm := refereetest.GM{Referee: boxes[st].Referee, TB: t}
	gm.Say(gm.Start("left.duelist = 'Aldric'"), "right yield", "gm end")
	if w := call(st, "POST /api/roster/restore", fmt.Sprintf(`{"revision":%d,"name":"Aldric"}`, found.Revision)); w.Code != http.StatusConflict {
		t.Error(w.Code, w.Body)
	}
}

func TestProblems(t *testing.T) {
	st := filled(t, 0)
	ok[api.Changed](t, st, "POST /api/roster", `{"name":"Aldric"}`)
	refereetest.GM{Referee: boxes[st].Referee, TB: t}.Start("left.duelist = 'Aldric'")
	revision := st.RosterRevision()
	for _, c := range []struct {
		request, body string
		status        int
		path, says    string
	}{
		{"POST /api/roster", `{"name":"A","set":{"willpower":0}}`, 400, "willpower", "from 1 to 99"},
		{"POST /api/roster", `{"name":"aldric"}`, 400, "name", "already"},
		{"POST /api/roster", `{"title":"A"}`, 400, "", "title"},
		{"POST /api/roster", `{"name":`, 400, "", "cannot be read"},
		{"POST /api/roster", strings.Repeat(" ", api.MaxEdit+1), 413, "", "4 MiB"},
		{"POST /api/roster/edit", `{"name":"Aldrik"}`, 404, "", `did you mean "Aldric"`},
		{"POST /api/roster/remove", `{"name":"Aldric"}`, 409, "", "is in duel 1"},
		{"POST /api/roster/boon", `{"name":"Aldric","boon":"wosh"}`, 400, "boon", `did you mean "wish"`},
		{"POST /api/roster/boon", `{"name":"Aldric","boon":"wish"}`, 400, "boon", "has none"},
		{"POST /api/roster/pass", `{"rounds":1}`, 400, "activity", "resting"},
		{"POST /api/roster/import?file=a.toml", "[[duelist]]\nname='A'\n[[duelist]]\nname='B'\nx=1", 400, "", "a.toml:5: x: no such key"},
		{"POST /api/roster/import?revision=0", "[[duelist]]\nname='A'", 409, "", "changed"},
		{"POST /api/roster/import?replace=maybe", "", 400, "replace", "true or false"},
		{"POST /api/roster/import", strings.Repeat(" ", rosterfile.MaxSize+1), 413, "", "8 MiB"},
		{"POST /api/restore", "no", 400, "", "not a backup"},
		{"GET /api/roster/remove?name=Aldric", "", 404, "", "no such request"},
		{"GET /api/duels?limit=201", "", 400, "limit", "1 to 200"},
		{"GET /api/duels/2", "", 404, "", "the latest is 1"},
		{"GET /api/duels/-1", "", 400, "id", "whole number, or latest"},
		{"GET /api/export?format=cvs", "", 400, "format", `"csv"`},
		{"GET /api/export?public=", "", 400, "public", "true or false"},
		{"GET /api/export?day=latest", "", 400, "day", "no convention day"},
	} {
		w := call(st, c.request, c.body)
		var problem api.Problem
		must(t, json.Unmarshal(w.Body.Bytes(), &problem))
		if w.Code != c.status || problem.Path != c.path || !strings.Contains(problem.Message, c.says) {
			t.Errorf("%s %.40s: got %d %+v", c.request, c.body, w.Code, problem)
		}
	}
	if st.RosterRevision() != revision {
		t.Error("the roster changed")
	}
}

func TestDuelsComeInPages(t *testing.T) {
	st := filled(t, 4)
	var ids []uint64
	pages := 0
	for query := ""; ; {
		page := ok[api.Duels](t, st, "GET /api/duels?limit=2"+query, "")
		for _, d := range page.Duels {
			ids = append(ids, d.ID)
		}
		if pages++; page.Before == 0 {
			break
		}
		query = fmt.Sprint("&before=", page.Before)
	}
	if !slices.Equal(ids, []uint64{4, 3, 2, 1}) || pages != 2 {
		t.Errorf("got %v in %d pages", ids, pages)
	}
	storetest.Begin(t, st, "spirit", "left.willpower=9 right.willpower=9").Say("gm next", "gm undo")
	d := ok[export.Duel](t, st, "GET /api/duels/latest", "")
	if d.ID != 5 || len(d.Entries) != 3 || !d.Entries[1].Undone || !d.Entries[2].Undo {
		t.Errorf("got %+v", d)
	}
}

func TestDownloadsAreFiles(t *testing.T) {
	st := filled(t, 2)
	must(t, st.UpdateSettings(func(s *store.Settings) { s.Day = 2 }))
	for request, want := range map[string]string{
		"GET /api/export":                        "duels.txt",
		"GET /api/export?id=2&format=CSV":        "duel-2.csv",
		"GET /api/export?day=latest&format=json": "day-2.json",
		"GET /api/roster/export":                 "roster.toml",
		"GET /api/backup":                        ".duelbox",
	} {
		w := call(st, request, "")
		if got := w.Header().Get("Content-Disposition"); w.Body.Len() == 0 || !strings.HasPrefix(got, "attachment") || !strings.HasSuffix(got, want) {
			t.Errorf("%s: %s, %d bytes", request, got, w.Body.Len())
		}
	}
}
