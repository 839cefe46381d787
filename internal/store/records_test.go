package store_test

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// fill sets every exported field, at every depth, to something that is not zero.
func fill(v reflect.Value) {
	switch field := v.Addr().Interface().(type) {
	case *keys.Value:
		*field = keys.Int(1)
		return
	case *json.RawMessage:
		*field = []byte("1")
		return
	case *time.Time:
		*field = storetest.Started
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				fill(v.Field(i))
			}
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i))
		}
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(key)
		fill(value)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case reflect.String:
		v.SetString("X")
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

// A field that is added to one of these types needs a place in records.go, and
// a stored name may be added to but never renamed.
func TestEveryFieldIsStoredUnderItsFixedName(t *testing.T) {
	var want struct {
		Record   duel.Record
		Step     duel.Step
		Duelist  engine.Duelist
		Settings store.Settings
	}
	fill(reflect.ValueOf(&want).Elem())
	want.Record.Steps = 3 // so that the step can follow step 1
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	st.Commit(store.Batch{
		Duels:    []store.DuelChange{{Record: want.Record, Steps: []duel.Step{{}, {}, want.Step}}},
		Roster:   store.EncodeRoster([]duel.Change{{After: &want.Duelist}}),
		Settings: func(s *store.Settings) { *s = want.Settings },
	})
	st = reopen(t, st, dir)
	got, history := want, allDuels(t, st)[0]
	got.Record, got.Step, got.Settings = history.Record, history.Steps[2], st.Settings()
	got.Duelist, _ = st.ByID(want.Duelist.ID)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	var stored []string
	for _, match := range regexp.MustCompile(`"(\w+)":`).FindAllStringSubmatch(string(unzipped(t, download(t, st))), -1) {
		stored = append(stored, match[1])
	}
	for name := range strings.FieldsSeq(storedNames) {
		if !slices.Contains(stored, name) {
			t.Errorf("nothing is stored as %q any more", name)
		}
	}
}

const storedNames = `
	duelbox_backup settings duelists items on_box hold_rounds sound convention day initials streak last_setups
	id name values now banked effects note by rounds change bars body possessed_by notes groups
	steps dice check record setup asked rules sides house minds overridden version turns_per_round started visit seconds against_box
	released narrated turns winner over input moves turn follows undo command outside opens changes before after ended
	events kind seat title text pairs symbols label icon from toll sums terms value owner hidden total target amount reach cue narration
	place state opening rolled reveals last_change bots real taken standings tracks key style full min absorbs shared marks covert`
