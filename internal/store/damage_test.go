package store_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

func readFile(t *testing.T, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return data
}

func writeFile(t *testing.T, dir, name string, data []byte) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
}

// campaign makes a closed store of some duels, the last of them won by Aldric,
// with its backup up to date.
func campaign(t *testing.T, duels int) (dir string, played []storetest.History) {
	t.Helper()
	dir = t.TempDir()
	storetest.Fill(t, dir, duels-1)
	st := storetest.Open(t, dir)
	enrol(t, st, "Aldric", 10)
	must(t, st.UpdateSettings(func(s *store.Settings) { *s = store.Settings{Controller: "sh1106"} }))
	must(t, win(t, st).Save())
	must(t, st.Backup())
	played = allDuels(t, st)
	must(t, st.Close())
	return dir, played
}

func wantCampaign(t *testing.T, st *store.Store, played []storetest.History) {
	t.Helper()
	same(t, allDuels(t, st), played)
	wantWillpower(t, st, "Aldric", "10.5")
	same(t, st.Settings().Controller, "sh1106")
}

func id(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }

func step(n uint64, i uint32) []byte { return binary.BigEndian.AppendUint32(id(n), i) }

// spoil replaces a record, or with nil deletes it.
func spoil(name, bucket string, key, value []byte) func(*testing.T, string) {
	return func(t *testing.T, dir string) {
		storetest.Tamper(t, filepath.Join(dir, name), func(tx *bolt.Tx) error {
			if value == nil {
				return tx.Bucket([]byte(bucket)).Delete(key)
			}
			return tx.Bucket([]byte(bucket)).Put(key, value)
		})
	}
}

func cut(size int64) func(*testing.T, string) {
	return func(t *testing.T, dir string) { must(t, os.Truncate(filepath.Join(dir, store.FileName), size)) }
}

func TestADamagedStoreIsSetAsideForTheBackup(t *testing.T) {
	page := os.Getpagesize()
	for name, damage := range map[string]func(*testing.T, string){
		"garbage":           func(t *testing.T, dir string) { storetest.Ruin(t, dir) },
		"empty":             cut(0),
		"cut in its header": cut(100),
		"cut after it":      cut(int64(2 * page)),
		"cut in its pages":  cut(int64(5 * page)),
		"zeroed pages": func(t *testing.T, dir string) {
			data := readFile(t, dir, store.FileName)
			clear(data[2*page:])
			writeFile(t, dir, store.FileName, data)
		},
		"a changed number": func(t *testing.T, dir string) {
			writeFile(t, dir, store.FileName, bytes.ReplaceAll(readFile(t, dir, store.FileName), []byte(":10.5"), []byte(":18.5")))
		},
		"a lost duelist":         spoil(store.FileName, "items", []byte("roster\x00id of Aldric"), nil),
		"a bad version":          spoil(store.FileName, "meta", []byte("format"), []byte("9 and no checksum")),
		"a lost latest duel":     spoil(store.FileName, "duels", id(4), nil),
		"a bad step in that one": spoil(store.FileName, "steps", step(4, 1), []byte("bad")),
		"a lost step in it":      spoil(store.FileName, "steps", step(4, 2), nil),
	} {
		t.Run(name, func(t *testing.T) {
			dir, played := campaign(t, 4)
			damage(t, dir)
			damaged := readFile(t, dir, store.FileName)

			reader, err := store.OpenToRead(dir)
			must(t, err)
			wantCampaign(t, reader, played)
			must(t, reader.Close())

			st := storetest.Open(t, dir)
			same(t, st.Notice(), "The saved data was damaged, so the last good backup is in use. The damaged file is kept as duelbox.db.damaged-1.")
			if !bytes.Equal(readFile(t, dir, "duelbox.db.damaged-1"), damaged) {
				t.Error("the damaged file was changed")
			}
			wantCampaign(t, st, played)
			must(t, win(t, st).Save())
			st = reopen(t, st, dir)
			wantWillpower(t, st, "Aldric", "11")
			same(t, st.Notice(), "")
		})
	}
}

func TestAMissingStoreComesBackFromTheBackup(t *testing.T) {
	dir, played := campaign(t, 2)
	must(t, os.Remove(filepath.Join(dir, store.FileName)))
	st := storetest.Open(t, dir)
	same(t, st.Notice(), "The saved data was missing, so the last good backup is in use.")
	wantCampaign(t, st, played)
}

func TestAResultLostWithTheStoreIsAppliedOnceWhenPlayedAgain(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	enrol(t, st, "Aldric", 10)
	d := storetest.Begin(t, st, "spirit", evenPair).Say("right yield")
	must(t, st.Backup())
	d.Say("left done")
	revision := st.RosterRevision()
	must(t, st.Close())
	storetest.Ruin(t, dir)

	st = storetest.Open(t, dir)
	wantWillpower(t, st, "Aldric", "10")
	storetest.Resume(t, st, d.Record.ID).Say("left done")
	wantWillpower(t, st, "Aldric", "10.5")
	if st.RosterRevision() <= revision {
		t.Error("a revision was given out twice")
	}
}

func TestWithNoGoodBackupBothAreKept(t *testing.T) {
	dir, _ := campaign(t, 2)
	storetest.Ruin(t, dir)
	spoil(store.BackupName, "steps", step(2, 0), nil)(t, dir)
	backup := readFile(t, dir, store.BackupName)
	st := storetest.Open(t, dir)
	if !strings.Contains(st.Notice(), "starts empty") || st.NextID() != 1 || !st.Saving() {
		t.Errorf("notice %q, next ID %d, %v", st.Notice(), st.NextID(), st.Failure())
	}
	must(t, st.Backup())
	must(t, st.Close())
	if !bytes.Equal(readFile(t, dir, "duelbox.db.backup.damaged-1"), backup) {
		t.Error("the damaged backup was changed")
	}
	storetest.Ruin(t, dir)
	if notice := storetest.Open(t, dir).Notice(); !strings.Contains(notice, "damaged-2") {
		t.Error(notice)
	}
}

func TestDamageFoundLaterCostsNothingNewerThanTheBackup(t *testing.T) {
	dir, played := campaign(t, 4)
	spoil(store.FileName, "steps", step(2, 1), []byte("bad"))(t, dir)
	st := storetest.Open(t, dir)
	same(t, st.Notice(), "")
	for range 2 {
		d := win(t, st)
		must(t, d.Save())
		played = append(played, shown(t, d))
	}
	same(t, allDuels(t, st), played)
	if !strings.Contains(st.Notice(), "damaged-1") {
		t.Error(st.Notice())
	}
	st = reopen(t, st, dir)
	same(t, allDuels(t, st), played)
	wantWillpower(t, st, "Aldric", "11.5")
}

func TestADuelDamagedInBothFilesIsCounted(t *testing.T) {
	dir, played := campaign(t, 4)
	spoil(store.FileName, "duels", id(2), []byte("bad"))(t, dir)
	must(t, os.Remove(filepath.Join(dir, store.BackupName)))
	st := storetest.Open(t, dir)
	// Making the backup is what finds the damage.
	must(t, st.Backup())
	if !strings.Contains(st.Notice(), "Past duels lost to damage: 1.") {
		t.Error(st.Notice())
	}
	wantCampaign(t, st, append(played[:1], played[2:]...))
}

func TestADamagedBackupIsMadeAgain(t *testing.T) {
	dir, played := campaign(t, 3)
	writeFile(t, dir, store.BackupName, []byte("garbage"))
	st := storetest.Open(t, dir)
	must(t, st.Backup())
	must(t, st.Close())
	storetest.Ruin(t, dir)
	wantCampaign(t, storetest.Open(t, dir), played)
}

func TestTheBackupFollowsARemoval(t *testing.T) {
	dir, _ := campaign(t, 1)
	st := storetest.Open(t, dir)
	aldric, err := st.Duelist("Aldric")
	must(t, err)
	changeRoster(t, st, duel.Change{Before: &aldric})
	must(t, st.Backup())
	must(t, st.Close())
	storetest.Ruin(t, dir)
	if st = storetest.Open(t, dir); storetest.RosterSize(t, st) != 0 || st.NextID() != 2 {
		t.Errorf("%d duelists, next ID %d", storetest.RosterSize(t, st), st.NextID())
	}
}

func TestAFileCutShortUnderARunningBox(t *testing.T) {
	dir, played := campaign(t, 4)
	st := storetest.Open(t, dir)
	d := storetest.Begin(t, st, "spirit", evenPair).Say("gm next")
	cut(0)(t, dir)
	d.Say("right yield", "left done")
	if !strings.Contains(st.Notice(), "damaged") {
		t.Error("no notice")
	}
	played = append(played, shown(t, d))
	same(t, allDuels(t, reopen(t, st, dir)), played)
}

func TestANewerStoreIsRefusedUntouched(t *testing.T) {
	dir, _ := campaign(t, 1)
	storetest.MarkNewer(t, dir)
	before := readFile(t, dir, store.FileName)
	for _, open := range []func(string) (*store.Store, error){openToWrite, store.OpenToRead} {
		if _, err := open(dir); !errors.Is(err, store.ErrNewer) || !strings.Contains(err.Error(), "format 3") {
			t.Error(err)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 2 || !bytes.Equal(readFile(t, dir, store.FileName), before) {
		t.Errorf("the folder was changed: %v", files)
	}
}

func TestAFileThatAnotherProgramHoldsIsNotDamaged(t *testing.T) {
	dir, _ := campaign(t, 1)
	synctest.Test(t, func(t *testing.T) {
		db, err := bolt.Open(filepath.Join(dir, store.FileName), 0, nil)
		must(t, err)
		defer db.Close()
		if _, err := store.Open(dir, nil); !errors.Is(err, store.ErrBusy) {
			t.Error(err)
		}
	})
}

// flipHeaders flips a bit in the store's newer header page, its older one, or both.
func flipHeaders(t *testing.T, dir string, offset int, newer ...bool) {
	t.Helper()
	const transaction = 64 // where a header page has its transaction's number
	data, page := readFile(t, dir, store.FileName), os.Getpagesize()
	secondIsNewer := binary.NativeEndian.Uint64(data[page+transaction:]) > binary.NativeEndian.Uint64(data[transaction:])
	for _, newer := range newer {
		if newer == secondIsNewer {
			data[page+offset] ^= 4
		} else {
			data[offset] ^= 4
		}
	}
	writeFile(t, dir, store.FileName, data)
}

func TestDamagedHeaderPagesLoseNothingThatTheBackupHas(t *testing.T) {
	source, played := campaign(t, 2)
	// These are the bytes of a header that bbolt reads.
	for offset := 16; offset < 80; offset += 4 {
		for _, which := range [][]bool{{true}, {false}, {true, false}} {
			dir := t.TempDir()
			must(t, os.CopyFS(dir, os.DirFS(source)))
			flipHeaders(t, dir, offset, which...)
			st := storetest.Open(t, dir)
			wantCampaign(t, st, played)
			if !strings.Contains(st.Notice(), "damaged") {
				t.Errorf("byte %d of %v: the notice is %q", offset, which, st.Notice())
			}
			st = reopen(t, st, dir)
			wantCampaign(t, st, played)
			same(t, st.Notice(), "")
		}
	}
}

func TestADamagedHeaderPageKeepsWhatIsNewerThanTheBackup(t *testing.T) {
	dir, _ := campaign(t, 1)
	st := storetest.Open(t, dir)
	enrol(t, st, "Bryn", 12)
	enrol(t, st, "Cora", 12)
	must(t, st.Close())
	flipHeaders(t, dir, 40, true)
	st = storetest.Open(t, dir)
	wantWillpower(t, st, "Bryn", "12")
	same(t, st.Notice(), "A header page of the saved data was damaged, so the very last change may be lost.")
}

func TestADamagedEarlyStepLeavesItsDuelOpen(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	must(t, lengthen(storetest.Begin(t, st, "spirit", "left.willpower=9 right.willpower=9"), 300).Save())
	must(t, st.Close())
	spoil(store.FileName, "steps", step(1, 5), []byte("bad"))(t, dir)
	st = storetest.Open(t, dir)
	if _, err := st.Log(1)(5); err == nil || !strings.Contains(err.Error(), "being repaired") {
		t.Errorf("got %v", err)
	}
	storetest.Resume(t, st, 1).Say("gm next")
	steps := allDuels(t, st)[0].Steps
	if !strings.Contains(string(steps[5].Events[0].Text), "lost") || steps[6].Events[0].Text != "Note 5." || !strings.Contains(st.Notice(), "steps lost to damage: 1.") {
		t.Errorf("got %v and %v, and the notice %q", steps[5].Events, steps[6].Events, st.Notice())
	}
}

func TestARepairHoldsUpNoCommitOrOpenDuel(t *testing.T) {
	dir, played := campaign(t, 3)
	spoil(store.FileName, "steps", step(1, 1), []byte("bad"))(t, dir)
	synctest.Test(t, func(t *testing.T) {
		st := storetest.Open(t, dir)
		d := storetest.Begin(t, st, "spirit", evenPair).Say()
		// The repair has to wait for the backup while this has it.
		backup, err := bolt.Open(filepath.Join(dir, store.BackupName), 0, nil)
		must(t, err)
		if _, err := st.Log(1)(1); err == nil {
			t.Fatal("a damaged step was read")
		}
		synctest.Wait()
		begun := time.Now()
		must(t, d.Apply("right yield"))
		d.Commit()
		d = storetest.Resume(t, st, d.Record.ID)
		must(t, d.Apply("left done"))
		d.Commit()
		wantWillpower(t, st, "Aldric", "11")
		same(t, time.Since(begun), 0)
		must(t, backup.Close())
		time.Sleep(time.Second)
		must(t, st.Flush())
		played = append(played, shown(t, d))
		same(t, allDuels(t, reopen(t, st, dir)), played)
	})
}
