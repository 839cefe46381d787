package store_test

import (
	"encoding/json"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

var must = storetest.Must

// same fails unless two things are stored alike.
func same[T any](t *testing.T, got, want T) {
	t.Helper()
	g, _ := json.Marshal(got)
	w, _ := json.Marshal(want)
	if string(g) != string(w) {
		t.Fatalf("got  %.600s\nwant %.600s", g, w)
	}
}

func reopen(t *testing.T, st *store.Store, dir string) *store.Store {
	t.Helper()
	must(t, st.Close())
	return storetest.Open(t, dir)
}

func enrol(t *testing.T, st *store.Store, name string, willpower int) {
	t.Helper()
	must(t, st.ChangeRoster([]duel.Change{{After: &engine.Duelist{Name: name, Values: keys.Values{"willpower": keys.Int(willpower)}}}}))
}

func wantWillpower(t *testing.T, st *store.Store, name, want string) {
	t.Helper()
	d, err := st.Duelist(name)
	must(t, err)
	if got := d.Values["willpower"].String(); got != want {
		t.Fatalf("%s has Willpower %s, want %s", name, got, want)
	}
}

func allDuels(t *testing.T, st *store.Store) []duel.History {
	t.Helper()
	var all []duel.History
	for history, err := range st.Snapshot().Duels() {
		must(t, err)
		all = append(all, history)
	}
	return all
}

// evenPair is a duel whose winner, below Willpower 17, gains half a point.
const evenPair = "left.duelist=aldric right.willpower=20"

// win plays such a duel for Aldric to win, and commits nothing.
func win(t *testing.T, st *store.Store) *storetest.Duel {
	t.Helper()
	d := storetest.Begin(t, st, "spirit", evenPair)
	must(t, d.Apply("right yield"))
	must(t, d.Apply("left done"))
	return d
}

func TestEveryRulesetComesBackAsItWasShown(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	if _, found, err := st.Last(); found || err != nil || st.NextID() != 1 || st.Notice() != "" || !st.Saving() {
		t.Fatalf("a new store has a duel (%v, %v), or says %q", found, err, st.Notice())
	}
	var played []duel.History
	for _, rules := range rulesets.All {
		d := storetest.Start(t, st, duelfile.Example(rules))
		for i := 0; i < 8 && !d.Last().Over; i++ {
			d.Advance()
			must(t, d.Save())
		}
		played = append(played, d.History)
		st = reopen(t, st, dir)
		last, _, err := st.Last()
		must(t, err)
		same(t, last, d.History)
	}
	same(t, allDuels(t, st), played)
}

func TestAResultReachesTheRosterOnce(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	enrol(t, st, "Aldric", 10)
	d := win(t, st)
	must(t, d.Save())
	wantWillpower(t, st, "ALDRIC", "10.5")

	// Were the step applied again, it would overwrite this.
	enrol(t, st, "Aldric", 12)
	revision := st.RosterRevision()
	st = reopen(t, st, dir)
	for first := range d.Steps {
		must(t, st.Commit(d.Record, first, d.Steps[first:]))
	}
	must(t, st.Commit(duel.Record{ID: d.Record.ID, Seed: d.Record.Seed}, 0, d.Steps[:1]))
	wantWillpower(t, st, "Aldric", "12")
	same(t, st.RosterRevision(), revision)
	same(t, allDuels(t, st), []duel.History{d.History})
}

func TestUndoAfterARestartTakesTheResultBack(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	enrol(t, st, "Aldric", 10)
	must(t, win(t, st).Save())
	st = reopen(t, st, dir)
	last, _, err := st.Last()
	must(t, err)
	d, err := duel.Resume(last, st.Duelist)
	must(t, err)
	for _, step := range []struct{ line, willpower string }{{"gm undo", "10"}, {"left done", "10.5"}} {
		must(t, d.Apply(step.line))
		must(t, st.Commit(d.Record, len(d.Steps)-1, d.Steps[len(d.Steps)-1:]))
		wantWillpower(t, st, "Aldric", step.willpower)
	}
}

func TestCommitRefusesAGap(t *testing.T) {
	st := storetest.Open(t, t.TempDir())
	d := storetest.Begin(t, st, "clash", "").Say().PlayOut()
	if err := st.Commit(d.Record, 2, d.Steps[2:]); err == nil || st.Saving() {
		t.Error("step 2 was stored after step 0, or lost in silence")
	}
	if err := st.Commit(duel.Record{ID: 2}, 0, nil); err == nil {
		t.Error("a duel was stored with no steps")
	}
	same(t, len(allDuels(t, st)[0].Steps), 1)
}

func TestAnOlderDuelsRecordCanChange(t *testing.T) {
	dir := t.TempDir()
	storetest.Fill(t, dir, 3)
	st := storetest.Open(t, dir)
	first := allDuels(t, st)[0]
	first.Record.Visit = &duel.Visit{Day: 1, Initials: "ZOE", Streak: 2}
	must(t, st.Commit(first.Record, len(first.Steps), nil))
	must(t, st.Backup())
	must(t, st.Close())
	storetest.Ruin(t, dir)
	st = storetest.Open(t, dir)
	same(t, allDuels(t, st)[0], first)
	same(t, st.NextID(), 4)
}

func TestRecordsComeNewestFirst(t *testing.T) {
	dir := t.TempDir()
	storetest.Fill(t, dir, 5)
	var ids []uint64
	for record, err := range storetest.Open(t, dir).Records(4) {
		must(t, err)
		ids = append(ids, record.ID)
	}
	same(t, ids, []uint64{3, 2, 1})
}

func TestSettingsLast(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	want := store.Settings{
		Token: "ABCDE23456", Controller: "sh1106", Sound: new(false), Convention: true, Day: 2, BootDuel: "d1",
		Leaders: []duel.Leader{{Initials: "ZOE", Streak: 4}}, LastSetups: map[string]engine.Setup{"clash": duelfile.Example(rulesets.All[0])},
	}
	must(t, st.SaveSettings(want))
	st.Settings().Leaders[0].Streak = 99
	same(t, reopen(t, st, dir).Settings(), want)
}

func TestAnUnknownDuelistGetsTheNearestName(t *testing.T) {
	st := storetest.Open(t, t.TempDir())
	for _, name := range []string{"zed", "Aldric", "---"} {
		enrol(t, st, name, 10)
	}
	if _, err := st.Duelist("Aldrik"); !errors.Is(err, store.ErrNoDuelist) || !strings.Contains(err.Error(), `did you mean "Aldric"`) {
		t.Error(err)
	}
	all, err := st.Duelists()
	must(t, err)
	same(t, []string{all[0].Name, all[1].Name, all[2].Name}, []string{"---", "Aldric", "zed"})
}

func TestABusyFolderSaysWhoHasIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		st := storetest.Open(t, dir)
		for _, open := range []func(string) (*store.Store, error){store.Open, store.OpenToRead} {
			begun := time.Now()
			if _, err := open(dir); !errors.Is(err, store.ErrBusy) || !strings.Contains(err.Error(), "systemctl status duelbox") {
				t.Error(err)
			}
			if waited := time.Since(begun); waited > 2*time.Second {
				t.Errorf("waited %v", waited)
			}
		}
		// A command that is about to finish is waited for.
		time.AfterFunc(300*time.Millisecond, func() { _ = st.Close() })
		storetest.Open(t, dir)
	})
}

func TestReadingMakesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	st, err := store.OpenToRead(dir)
	must(t, err)
	same(t, len(allDuels(t, st)), 0)
	must(t, st.Close())
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder was made")
	}
}

func TestBackupsAndExportsRunBesidePlay(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	enrol(t, st, "Aldric", 10)
	done := make(chan struct{})
	var others sync.WaitGroup
	others.Go(func() {
		for {
			if err := st.Backup(); err != nil {
				t.Error(err)
			}
			// A snapshot's roster has the results of exactly its duels.
			now, halves := st.Snapshot(), int64(20)
			for _, err := range now.Duels() {
				if err == nil {
					halves++
				}
			}
			if all, _ := now.Duelists(); all[0].Values["willpower"].Rat().Cmp(big.NewRat(halves, 2)) != 0 {
				t.Errorf("Willpower is %s after %d wins", all[0].Values["willpower"], halves-20)
			}
			select {
			case <-done:
				return
			case <-time.After(time.Millisecond):
			}
		}
	})
	for range 12 {
		must(t, win(t, st).Save())
	}
	close(done)
	others.Wait()
	wantWillpower(t, st, "Aldric", "16")
}
