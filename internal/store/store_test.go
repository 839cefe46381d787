package store_test

import (
	"encoding/json"
	"errors"
	"fmt"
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

func openToWrite(dir string) (*store.Store, error) { return store.Open(dir, nil) }

func changeRoster(t *testing.T, st *store.Store, changes ...duel.Change) {
	t.Helper()
	st.Commit(store.Batch{Roster: store.EncodeRoster(changes)})
	must(t, st.Flush())
}

func newcomer(name string, willpower int) duel.Change {
	return duel.Change{After: &engine.Duelist{ID: engine.ID("id of " + name), Name: name, Values: keys.Values{"willpower": keys.Int(willpower)}}}
}

func enrol(t *testing.T, st *store.Store, name string, willpower int) {
	t.Helper()
	changeRoster(t, st, newcomer(name, willpower))
}

func wantWillpower(t *testing.T, st *store.Store, name, want string) {
	t.Helper()
	d, err := st.Duelist(name)
	must(t, err)
	if got := d.Values["willpower"].String(); got != want {
		t.Fatalf("%s has Willpower %s, want %s", name, got, want)
	}
}

func allDuels(t *testing.T, st *store.Store) []storetest.History {
	t.Helper()
	return storetest.Histories(t, st.Snapshot())
}

// shown returns a duel as the duel itself has it.
func shown(t *testing.T, d *storetest.Duel) storetest.History {
	t.Helper()
	history := storetest.History{Record: d.Record}
	for i := range d.Record.Steps {
		step, err := d.Step(i)
		must(t, err)
		history.Steps = append(history.Steps, step)
	}
	return history
}

// lengthen adds steps to a duel, and commits nothing.
func lengthen(d *storetest.Duel, steps int) *storetest.Duel {
	for i := range steps {
		d.Note(engine.Nobody, engine.Textf("Note %d.", i))
	}
	return d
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

func TestOpenDuelsOfEveryRulesetComeBackAsTheyWereShown(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	if len(st.OpenDuels()) > 0 || st.NextID() != 1 || st.Notice() != "" || !st.Saving() {
		t.Fatalf("a new store has a duel, or says %q", st.Notice())
	}
	var played []storetest.History
	var open []uint64
	for _, rules := range rulesets.All {
		d := storetest.Start(t, st, duelfile.Example(rules))
		for i := 0; i < 8 && !d.Last().Over; i++ {
			d.Advance()
		}
		if played = append(played, shown(t, d)); !d.Last().Over {
			open = append(open, d.Record.ID)
		}
		d.Commit()
		same(t, allDuels(t, st), played)
		must(t, st.Flush())
		st = reopen(t, st, dir)
	}
	same(t, allDuels(t, st), played)
	same(t, st.OpenDuels(), open)
}

func TestALongDuelIsReadFromMemoryAndFromTheFile(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	d := storetest.Begin(t, st, "clash", "")
	for range 3 {
		must(t, lengthen(d, 130).Save())
		must(t, st.Backup())
	}
	must(t, st.Close())
	storetest.Ruin(t, dir)
	log := storetest.Open(t, dir).Log(1)
	for i := range 390 {
		step, err := log(i + 1)
		must(t, err)
		same(t, step.Events[0].Text, engine.Textf("Note %d.", i%130))
	}
	if _, err := log(391); err == nil {
		t.Error("there is a step after the last")
	}
}

func TestAskingForWhatIsNotThereIsNoDamage(t *testing.T) {
	dir := t.TempDir()
	storetest.Fill(t, dir, 3)
	st := storetest.Open(t, dir)
	for _, id := range []uint64{0, 4} {
		if _, err := st.Record(id); !errors.Is(err, store.ErrNoDuel) {
			t.Errorf("duel %d: %v", id, err)
		}
	}
	for _, i := range []int{-1, 1000} {
		if _, err := st.Log(1)(i); err == nil {
			t.Errorf("there is a step %d", i)
		}
	}
	must(t, st.Flush())
	same(t, st.Notice(), "")
}

func TestAnOlderDuelsResultCanBeUndone(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	enrol(t, st, "Aldric", 10)
	must(t, win(t, st).Save())
	storetest.Begin(t, st, "clash", "").Say()
	st = reopen(t, st, dir)
	before, played := st.Snapshot(), allDuels(t, st)
	d := storetest.Resume(t, st, 1).Say("gm undo")
	wantWillpower(t, st, "ALDRIC", "10")
	same(t, st.OpenDuels(), []uint64{1, 2})
	d.Say("left done")
	wantWillpower(t, st, "Aldric", "10.5")
	same(t, st.OpenDuels(), []uint64{2})
	same(t, storetest.Histories(t, before), played)
}

func TestItemsAndTheLastChangeLast(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	last := store.LastChange{What: "the import", Changes: []duel.Change{newcomer("Ann", 9), {Before: newcomer("Bob", 8).After}}}
	st.Commit(store.Batch{Items: []store.Item{
		{In: "fights", Key: "b", Value: []byte("2")}, {In: "fights", Key: "c", Value: []byte("3")}, {In: "fights", Key: "a", Value: []byte("1")},
		{In: "fight", Key: "sa", Value: []byte("4")}, store.EncodeLastChange(&last),
	}})
	must(t, st.Backup())
	st.Commit(store.Batch{Items: []store.Item{{In: "fights", Key: "c"}}})
	must(t, st.Backup())
	must(t, st.Close())
	for range 2 {
		st = storetest.Open(t, dir)
		var got []string
		for key, value := range store.Typed[int]("fights").All(st) {
			got = append(got, fmt.Sprint(key, value))
		}
		same(t, got, []string{"a1", "b2"})
		kept, _, err := st.LastChange()
		must(t, err)
		same(t, kept, last)
		same(t, st.LastChangeName(), "the import")
		st.Commit(store.Batch{Items: []store.Item{store.EncodeLastChange(nil)}})
		same(t, st.LastChangeName(), "")
		must(t, st.Close())
		storetest.Ruin(t, dir)
	}
}

func TestNamesFollowARename(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	ann, bob := newcomer("Ann", 9), newcomer("Bob", 8)
	changeRoster(t, st, ann, bob)
	ann.After.Name, bob.After.Name = "Bob", "Cy"
	changeRoster(t, st, ann, bob)
	for range 2 {
		wantWillpower(t, st, "bob", "9")
		wantWillpower(t, st, "cy", "8")
		same(t, st.HasDuelist("Ann"), false)
		st = reopen(t, st, dir)
	}
}

func TestTwinNamesBothStayReachable(t *testing.T) {
	st := storetest.Open(t, t.TempDir())
	changeRoster(t, st, newcomer("ra keth", 13), newcomer("Ra-Keth", 11))
	wantWillpower(t, st, "Ra-Keth", "11")
	wantWillpower(t, st, "ra keth", "13")
	changeRoster(t, st, duel.Change{Before: newcomer("Ra-Keth", 11).After})
	wantWillpower(t, st, "Ra-Keth", "13")
}

func TestAnOlderDuelsRecordCanChange(t *testing.T) {
	dir := t.TempDir()
	storetest.Fill(t, dir, 3)
	st := storetest.Open(t, dir)
	first := allDuels(t, st)[0]
	first.Record.Visit = &duel.Visit{Day: 1, Initials: "ZOE", Streak: 2}
	st.Commit(store.Batch{Duels: []store.DuelChange{{Record: first.Record}}})
	st = reopen(t, st, dir)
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
		LastSetups: map[string]engine.Setup{"clash": duelfile.Example(rulesets.All[0])},
	}
	must(t, st.UpdateSettings(func(s *store.Settings) { *s = want }))
	*st.Settings().Sound = true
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
		for _, open := range []func(string) (*store.Store, error){openToWrite, store.OpenToRead} {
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
			for _, err := range now.Records() {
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

func TestCommitsMadeTogetherAreNeverWrittenApart(t *testing.T) {
	dir := t.TempDir()
	st := storetest.Open(t, dir)
	const pairs = 20
	var writer sync.WaitGroup
	writer.Go(func() {
		for i := range pairs {
			st.Together(func() {
				for half := range 2 {
					st.Commit(store.Batch{Roster: store.EncodeRoster([]duel.Change{newcomer(storetest.Name(2*i+half), 10)})})
					time.Sleep(time.Millisecond) // so that most writes begin inside a pair
				}
			})
		}
	})
	defer writer.Wait()
	wantPairs := func(where string, now store.Snapshot) int {
		duelists, err := now.Duelists()
		must(t, err)
		if len(duelists)%2 != 0 {
			t.Fatalf("%s has half a pair: %d duelists", where, len(duelists))
		}
		return len(duelists)
	}
	for wantPairs("a snapshot", st.Snapshot()) < 2*pairs {
		must(t, st.Backup())
		for _, name := range []string{store.FileName, store.BackupName} {
			cut := t.TempDir()
			writeFile(t, cut, store.FileName, readFile(t, dir, name))
			after := storetest.Open(t, cut)
			wantPairs(name, after.Snapshot())
			must(t, after.Close())
		}
	}
}
