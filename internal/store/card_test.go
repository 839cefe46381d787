//go:build unix

package store_test

import (
	"crypto/rand"
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// playUnsaved has Aldric win a duel that cannot be written.
func playUnsaved(t *testing.T, st *store.Store) storetest.History {
	t.Helper()
	d := win(t, st)
	if err := d.Save(); !errors.Is(err, store.ErrNotSaved) || st.Saving() {
		t.Fatalf("got %v, and Saving is %v", err, st.Saving())
	}
	return shown(t, d)
}

// survives plays through a fault of the card, which comes before the box starts.
func survives(t *testing.T, dir string, played []storetest.History, heal func()) {
	t.Helper()
	st := storetest.Open(t, dir)
	wantCampaign(t, st, played)
	played = append(played, playUnsaved(t, st), playUnsaved(t, st))
	wantWillpower(t, st, "Aldric", "11.5")
	same(t, allDuels(t, st), played)
	if st.Backup() == nil {
		t.Error("a backup was made")
	}
	heal()
	must(t, st.Backup())
	if !st.Saving() {
		t.Error(st.Failure())
	}
	st = reopen(t, st, dir)
	wantWillpower(t, st, "Aldric", "11.5")
	same(t, allDuels(t, st), played)
}

func TestPlayGoesOnWithAFullCard(t *testing.T) {
	if storetest.Alone(t) {
		dir, played := campaign(t, 2)
		survives(t, dir, played, storetest.FillCard(t))
	}
}

func TestPlayGoesOnWithAReadOnlyCard(t *testing.T) {
	if storetest.Alone(t) {
		dir, played := campaign(t, 2)
		survives(t, dir, played, storetest.WriteProtect(t, dir))
	}
}

func TestPlayGoesOnWithADamagedStoreOnAFullCard(t *testing.T) {
	if storetest.Alone(t) {
		dir, played := campaign(t, 2)
		storetest.Ruin(t, dir)
		survives(t, dir, played, storetest.FillCard(t))
	}
}

func TestAFirstStartOnAFullCard(t *testing.T) {
	if !storetest.Alone(t) {
		return
	}
	dir := t.TempDir()
	makeRoom := storetest.FillCard(t)
	st := storetest.Open(t, dir)
	if files, _ := os.ReadDir(dir); st.Saving() || st.Notice() != "" || len(files) > 0 {
		t.Fatalf("Saving is %v, the notice %q, and the folder has %v", st.Saving(), st.Notice(), files)
	}
	st.Commit(store.Batch{Roster: store.EncodeRoster([]duel.Change{newcomer("Aldric", 10)})})
	playUnsaved(t, st)
	makeRoom()
	must(t, win(t, st).Save())
	st = reopen(t, st, dir)
	wantWillpower(t, st, "Aldric", "11")
	same(t, len(allDuels(t, st)), 2)
}

func TestTheQueueShedsOldDuelsButNotTheirResults(t *testing.T) {
	if !storetest.Alone(t) {
		return
	}
	dir, _ := campaign(t, 1)
	st := storetest.Open(t, dir)
	makeRoom := storetest.FillCard(t)
	open := storetest.Begin(t, st, "clash", "")
	open.Commit()
	shed := playUnsaved(t, st).Record.ID
	// Random letters hardly compress, so three of these pass the limit.
	bulk := make([]byte, store.MaxQueue/2)
	for range 4 {
		_, _ = rand.Read(bulk)
		d := storetest.Begin(t, st, "clash", "")
		d.Note(engine.Nobody, engine.Text(base64.StdEncoding.EncodeToString(bulk)))
		must(t, d.Apply("gm end"))
		if err := d.Save(); !errors.Is(err, store.ErrNotSaved) {
			t.Fatal(err)
		}
	}
	makeRoom()
	st = reopen(t, st, dir)
	if _, err := st.Record(shed); !errors.Is(err, store.ErrNoDuel) {
		t.Errorf("the oldest waiting duel: %v", err)
	}
	same(t, st.NextID(), 8)
	storetest.Resume(t, st, open.Record.ID).Say("gm end")
	same(t, st.Notice(), "")
	wantWillpower(t, st, "Aldric", "11")
}

func TestClosingSaysWhatIsLost(t *testing.T) {
	if !storetest.Alone(t) {
		return
	}
	dir, played := campaign(t, 1)
	st := storetest.Open(t, dir)
	makeRoom := storetest.FillCard(t)
	playUnsaved(t, st)
	if err := st.Close(); !errors.Is(err, store.ErrNotSaved) {
		t.Error(err)
	}
	makeRoom()
	wantCampaign(t, storetest.Open(t, dir), played)
}

func TestFilesBelongToTheFolder(t *testing.T) {
	dir, owner := t.TempDir(), os.Getuid()
	if owner == 0 {
		owner = storetest.Nobody
		must(t, os.Chown(dir, owner, owner))
	}
	storetest.Fill(t, dir, 1)
	for _, name := range []string{store.FileName, store.BackupName} {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		if uid := info.Sys().(*syscall.Stat_t).Uid; int(uid) != owner || info.Mode() != 0o660 {
			t.Errorf("%s has owner %d and mode %v", name, uid, info.Mode())
		}
	}
}

func TestFormat1PlaysOnAFullCardAndIsUpgradedOnceThereIsRoom(t *testing.T) {
	if !storetest.Alone(t) {
		return
	}
	dir := format1Folder(t, "campaign")
	makeRoom := storetest.FillCard(t)
	st := storetest.Open(t, dir)
	if st.Saving() || !strings.Contains(st.Notice(), "older Duelbox") {
		t.Errorf("Saving is %v, and the notice %q", st.Saving(), st.Notice())
	}
	d := storetest.Resume(t, st, 18)
	must(t, d.Apply("gm undo"))
	if err := d.Save(); !errors.Is(err, store.ErrNotSaved) {
		t.Error(err)
	}
	played := allDuels(t, st)
	if _, err := os.Stat(filepath.Join(dir, "duelbox.db.new")); !errors.Is(err, fs.ErrNotExist) || len(played) != 18 {
		t.Errorf("there are %d duels, and of a half-built file: %v", len(played), err)
	}
	makeRoom()
	must(t, st.Backup())
	same(t, st.Notice(), "")
	same(t, allDuels(t, reopen(t, st, dir)), played)
}
