package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

func download(t testing.TB, st *store.Store) []byte {
	t.Helper()
	var out bytes.Buffer
	must(t, st.Snapshot().Download(&out))
	return out.Bytes()
}

func acceptAll(engine.Duelist) error { return nil }

var tryRestore, zipped, unzipped = storetest.Restore, storetest.Zip, storetest.Unzipped

func restore(t *testing.T, st *store.Store, backup []byte) store.Restored {
	t.Helper()
	done, err := tryRestore(st, backup)
	must(t, err)
	return done
}

func withoutSeeds(histories []storetest.History) []storetest.History {
	for i := range histories {
		histories[i].Record.Seed = 0
	}
	return histories
}

const links = store.Secret + "links"

// furnish gives a store two duelists, settings, items, and a duel that has changed a duelist.
func furnish(t *testing.T, st *store.Store, secret string) *store.Store {
	storetest.Enrol(t, st, 2)
	st.Commit(store.Batch{
		Settings: func(s *store.Settings) { s.Token, s.Day = secret, len(secret) },
		Items: []store.Item{
			{In: links, Key: "left", Value: []byte(`"` + secret + `"`)}, {In: "fights", Key: "<ambush>", Value: []byte(fmt.Sprint(len(secret)))},
			store.EncodeLastChange(&store.LastChange{What: secret}),
		},
	})
	storetest.Begin(t, st, "clash", "left.duelist=mind-0000").Say("right yield", "gm end")
	return st
}

func furnished(t *testing.T) *store.Store {
	dir := t.TempDir()
	storetest.Fill(t, dir, 6)
	return furnish(t, storetest.Open(t, dir), "SECRET")
}

func TestABackupRestoresEverythingButSecrets(t *testing.T) {
	from := furnished(t)
	backup, played := download(t, from), allDuels(t, from)
	if text := string(unzipped(t, backup)); strings.Contains(text, "SECRET") || strings.Contains(text, fmt.Sprint(played[6].Record.Seed)) {
		t.Error("the backup has a secret or a seed")
	}
	roster, err := from.Duelists()
	must(t, err)

	dir := t.TempDir()
	st := furnish(t, storetest.Open(t, dir), "OWN")
	enrol(t, st, "Aldric", 10)
	before, revision, box, oldLog := download(t, st), st.RosterRevision(), st.BoxID(), st.Log(1)
	done := restore(t, st, backup)
	same(t, done, store.Restored{Duelists: 2, Duels: 7, Kept: "duelbox.db.replaced-1"})
	if _, err := oldLog(0); !errors.Is(err, store.ErrReplaced) || st.RosterRevision() <= revision {
		t.Errorf("a replaced duel gives %v, and the revision is %d", err, st.RosterRevision())
	}
	// It holds at once, after a restart, and in the box's own backup.
	for _, next := range []func(){func() {}, func() { storetest.Ruin(t, dir) }, func() {}} {
		same(t, withoutSeeds(allDuels(t, st)), withoutSeeds(played))
		restored, err := st.Duelists()
		must(t, err)
		same(t, restored, roster)
		link, _ := st.Item(links, "left")
		fight, _ := st.Item("fights", "<ambush>")
		same(t, []string{st.Settings().Token, string(link), string(fight), st.LastChangeName(), st.BoxID()}, []string{"OWN", `"OWN"`, "6", "", box})
		same(t, st.Settings().Day, 6)
		must(t, st.Close())
		next()
		st = storetest.Open(t, dir)
	}
	storetest.Resume(t, st, 7).Say("gm undo")

	other := t.TempDir()
	must(t, os.Rename(filepath.Join(dir, done.Kept), filepath.Join(other, store.FileName)))
	if !bytes.Equal(download(t, storetest.Open(t, other)), before) {
		t.Error("what was replaced is not kept")
	}
}

// wantSameDice checks that a restore left an open duel as it was.
func wantSameDice(t *testing.T, st *store.Store, was storetest.History) {
	t.Helper()
	same(t, allDuels(t, st)[was.Record.ID-1], was)
}

func wantNewDiceLogged(t *testing.T, st *store.Store, was storetest.History) {
	t.Helper()
	d := storetest.Resume(t, st, was.Record.ID)
	if d.Record.Seed == was.Record.Seed || d.Record.Steps != was.Record.Steps+1 || !strings.Contains(string(d.Last().Events[0].Text), "dice are new") {
		t.Errorf("the seed is %d, and step %d is %v", d.Record.Seed, d.Record.Steps-1, d.Last().Events)
	}
}

func TestARestoredDuelKeepsItsDiceOnlyOnItsOwnBox(t *testing.T) {
	st, other := storetest.Open(t, t.TempDir()), storetest.Open(t, t.TempDir())
	empty := download(t, st)
	d := storetest.Begin(t, st, "spirit", "left.willpower=9 right.willpower=9").Say("gm next")
	backup, was := download(t, st), shown(t, d)
	d.Say("gm next")
	restore(t, st, empty)
	restore(t, st, backup)
	wantSameDice(t, st, was)
	restore(t, other, backup)
	wantNewDiceLogged(t, other, was)
}

func TestAClosedDuelFromAnotherBoxLogsItsNewDiceWhenItIsReopened(t *testing.T) {
	st, other := storetest.Open(t, t.TempDir()), storetest.Open(t, t.TempDir())
	was := storetest.Begin(t, st, "spirit", "left.willpower=9 right.willpower=9").Say("gm next", "gm end").Record
	restore(t, other, download(t, st))
	restore(t, other, download(t, other))
	for _, logged := range []bool{true, false} {
		d := storetest.Resume(t, other, was.ID).Say("gm undo")
		same(t, slices.ContainsFunc(d.Last().Events, func(e engine.Event) bool { return e.Text == duel.NewDice }), logged)
		same(t, d.Record.Seed != was.Seed && d.Record.Seed != duel.LostSeed, true)
	}
}

// The first release accepted such a duelist, and a step may hold four copies of one.
func TestTheLargestDuelistsAreSavedAndRestored(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	for _, name := range []string{"Aldric", "Bryn"} {
		change := newcomer(name, 20)
		for range 1000 {
			change.After.Effects = append(change.After.Effects, engine.Effect{Name: "curse", Note: strings.Repeat("<\u2028𒀀", 166)})
		}
		changeRoster(t, st, change)
	}
	played := shown(t, storetest.Begin(t, st, "spirit", "left.duelist=Aldric right.duelist=Bryn").Say("right yield", "left soul-wound", "left done"))
	same(t, len(played.Steps[len(played.Steps)-1].Changes), 2)
	st = reopen(t, st, dir)
	restore(t, st, download(t, st))
	same(t, allDuels(t, st), []storetest.History{played})
}

func TestABadBackupChangesNothing(t *testing.T) {
	good := download(t, furnished(t))
	text := string(unzipped(t, good))
	edited := func(pattern, with string) []byte {
		return zipped(regexp.MustCompile(pattern).ReplaceAllString(text, with))
	}
	old := string(unzipped(t, readFile(t, format1Data, "clash.duelbox")))
	flipped := bytes.Clone(good)
	flipped[len(good)-6] ^= 1

	dir := t.TempDir()
	st := storetest.Open(t, dir)
	storetest.Enrol(t, st, 1)
	before := download(t, st)
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"empty":            {nil, "not a backup"},
		"a roster":         {[]byte("[[duelist]]\nname = 'A'"), "not a backup"},
		"another gzip":     {zipped("hello\n"), "not a backup"},
		"cut in half":      {good[:len(good)/2], "cut short"},
		"no trailer":       {good[:len(good)-8], "cut short"},
		"a wrong checksum": {flipped, "damaged"},
		"a lost step":      {edited(`\n[^\n]*\n$`, "\n"), "cut short"},
		"newer":            {edited(`"duelbox_backup":2`, `"duelbox_backup":3`), "newer Duelbox"},
		"the same name":    {edited(`Mind 0001`, `Mind 0000`), `line 3: duelist "Mind 0000": the backup has it twice`},
		"the same ID":      {edited(`mind1`, `mind0`), "twice"},
		"a secret item":    {edited(`"in":"fights"`, `"in":"secret/links"`), "which no backup should"},
		"a bad name":       {edited(`"name":"Left"`, `"name":"\u001b[2J"`), "a duelist's name"},
		"IDs out of order": {edited(`"id":3,`, `"id":2,`), "duel 2 is out of order"},
		"a huge ID":        {edited(`"id":7,`, `"id":7000000000,`), "out of order"},
		"a loop":           {edited(`"follows":1,`, `"follows":2,`), "duel 1 has been changed"},
		"an old loop":      {zipped(strings.Replace(old, `"follows":1,`, `"follows":2,`, 1)), "does not follow"},
		"an old bad step":  {zipped(strings.Replace(old, `"follows":1,`, `"follows":"1",`, 1)), "line "},
		"no steps":         {zipped(text + `{"id":8,"steps":0,"record":{}}`), "0 steps"},
		"a huge line":      {zipped(text + strings.Repeat(" ", 33<<20)), "limit of 32 MiB"},
		"a huge duel":      {zipped(text + `{"id":8,"steps":2000000000,"record":{}}`), "cut short"},
	} {
		if _, err := tryRestore(st, c.file); !errors.Is(err, store.ErrUnfit) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 || !bytes.Equal(download(t, st), before) {
		t.Errorf("the store changed, or its folder: %v", files)
	}
}
