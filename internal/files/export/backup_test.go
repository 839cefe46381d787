package export_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"duelbox/internal/files/export"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

func backupOf(t *testing.T, st *store.Store) []byte {
	t.Helper()
	var out bytes.Buffer
	must(t, export.Backup(&out, st.Snapshot()))
	return out.Bytes()
}

func unzipped(t *testing.T, backup []byte) string {
	t.Helper()
	r, err := gzip.NewReader(bytes.NewReader(backup))
	must(t, err)
	text, err := io.ReadAll(r)
	must(t, err)
	return string(text)
}

func zipped(text string) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.Bytes()
}

// campaign is a store with six duels and two duelists, and then a duel that has changed one of them.
func campaign(t *testing.T) *store.Store {
	dir := t.TempDir()
	storetest.Fill(t, dir, 6)
	st := storetest.Open(t, dir)
	storetest.Enrol(t, st, 2)
	must(t, st.SaveSettings(store.Settings{Token: "SECRET2345", Day: 3}))
	storetest.Begin(t, st, "clash", "left.duelist=mind-0000").Say("right yield", "gm end")
	return st
}

func TestABackupRestoresEverythingButSecrets(t *testing.T) {
	from := campaign(t)
	backup := backupOf(t, from)
	old, _, err := from.Last()
	must(t, err)
	if text := unzipped(t, backup); strings.Contains(text, "SECRET") || strings.Contains(text, fmt.Sprint(old.Record.Seed)) {
		t.Error("the backup has the token or a seed")
	}

	dir := t.TempDir()
	st := storetest.Open(t, dir)
	storetest.Enrol(t, st, 5)
	must(t, st.SaveSettings(store.Settings{Token: "OWN2345678"}))
	replaced := storetest.Begin(t, st, "clash", "").Say()
	must(t, st.Backup())
	before, revision := backupOf(t, st), st.RosterRevision()

	done, err := export.Restore(st, bytes.NewReader(backup))
	must(t, err)
	if want := (export.Restored{Duelists: 2, Duels: 7, Kept: "duelbox.db.replaced-1"}); done != want || len(st.Restored()) != 1 {
		t.Errorf("got %+v, and %d signals", done, len(st.Restored()))
	}
	if !bytes.Equal(backupOf(t, st), backup) || st.Settings().Token != "OWN2345678" || st.RosterRevision() <= revision {
		t.Error("the restored store differs, or lost its own token or revision")
	}
	if err := replaced.PlayOut().Save(); !errors.Is(err, store.ErrReplaced) {
		t.Errorf("a replaced duel went on: %v", err)
	}
	last, _, err := st.Last()
	must(t, err)
	if last.Record.Seed == 0 || last.Record.Seed == old.Record.Seed {
		t.Errorf("the seed is %d", last.Record.Seed)
	}
	d, err := duel.Resume(last, st.Duelist)
	must(t, err)
	must(t, d.Undo())

	// The box's own backup follows, and the kept file is a store.
	must(t, st.Backup())
	must(t, st.Close())
	storetest.Ruin(t, dir)
	if !bytes.Equal(backupOf(t, storetest.Open(t, dir)), backup) {
		t.Error("the box's own backup is not of the restored store")
	}
	other := t.TempDir()
	must(t, os.Rename(filepath.Join(dir, done.Kept), filepath.Join(other, store.FileName)))
	if !bytes.Equal(backupOf(t, storetest.Open(t, other)), before) {
		t.Error("what was replaced is not kept")
	}
}

func TestABadBackupChangesNothing(t *testing.T) {
	good := backupOf(t, campaign(t))
	text := unzipped(t, good)
	edited := func(pattern, with string) []byte {
		return zipped(regexp.MustCompile(pattern).ReplaceAllString(text, with))
	}
	flipped := bytes.Clone(good)
	flipped[len(good)-6] ^= 1

	dir := t.TempDir()
	st := storetest.Open(t, dir)
	storetest.Enrol(t, st, 1)
	before := backupOf(t, st)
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
		"newer":            {edited(`"duelbox_backup":1`, `"duelbox_backup":2`), "newer Duelbox"},
		"a bad duelist":    {edited(`"wisdom":16`, `"wisdom":0`), `line 2: duelist "Mind 0000": wisdom`},
		"a twin":           {edited(`Mind 0001`, `mind 0000`), "twice"},
		"a bad name":       {edited(`"name":"Left"`, `"name":"\u001b[2J"`), "a duelist's name"},
		"IDs out of order": {edited(`"id":3,`, `"id":2,`), "duel 2 cannot be restored"},
		"a loop":           {edited(`"follows":1,`, `"follows":2,`), "does not follow"},
		"no steps":         {zipped(text + `{"record":{"id":8,"setup":{"sides":[{"name":"a"},{"name":"b"}]}},"steps":0}`), "0 steps"},
		"a huge line":      {zipped(text + strings.Repeat(" ", 2<<20)), "too long"},
		"a huge duel":      {edited(`"steps":\d+`, `"steps":2000000000`), "limit"},
	} {
		_, err := export.Restore(st, bytes.NewReader(c.file))
		if !errors.Is(err, store.ErrUnfit) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 || len(st.Restored()) > 0 || !bytes.Equal(backupOf(t, st), before) {
		t.Errorf("the store changed, or its folder: %v", files)
	}
}

// testdata/format1.duelbox is a backup from the first release. Never remake it.
func TestFormat1AlwaysRestores(t *testing.T) {
	file, err := os.Open("testdata/format1.duelbox")
	must(t, err)
	defer file.Close()
	st := storetest.Open(t, t.TempDir())
	done, err := export.Restore(st, file)
	must(t, err)
	zoe, err := st.Duelist("Zoë")
	must(t, err)
	if done.Duels != 7 || done.Duelists != 2 || zoe.Values["willpower"].String() != "49/3" || st.Settings().Day != 2 {
		t.Errorf("got %+v and %+v", done, zoe)
	}
}
