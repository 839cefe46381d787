package api_test

import (
	"fmt"
	"net/http"
	"reflect"
	"testing"

	"duelbox/internal/web/api"
)

func TestAPreviewOfAnImportChangesNothing(t *testing.T) {
	st := filled(t, 0)
	for _, name := range []string{"Aldric", "Same", "Zoë"} {
		ok[api.Changed](t, st, "POST /api/roster", `{"name":"`+name+`"}`)
	}
	const file = `duelist = [{name = "Aldric", willpower = 9}, {name = "Same"}, {name = "Imp"}]`
	revision := st.RosterRevision()
	for replace, removed := range map[string][]string{"false": {}, "true": {"Zoë"}} {
		got := ok[api.Preview](t, st, "POST /api/roster/import?preview=true&replace="+replace, file)
		want := api.Preview{Revision: revision, Add: []string{"Imp"}, Replace: []string{"Aldric"}, Update: []string{}, Remove: removed}
		if !reflect.DeepEqual(got, want) || st.RosterRevision() != revision {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	ok[api.Changed](t, st, "POST /api/roster", `{"name":"Added meanwhile"}`)
	if w := call(st, fmt.Sprint("POST /api/roster/import?replace=true&revision=", revision), file); w.Code != http.StatusConflict {
		t.Error(w.Code, w.Body)
	}
}
