package store_test

import (
	"errors"
	"os"
	"testing"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// FuzzRestore gives the store any text as a backup. What it accepts must be
// safe to show and to resume, and must make a backup that it accepts again.
func FuzzRestore(f *testing.F) {
	old, err := os.ReadFile("testdata/format1/wills.duelbox")
	must(f, err)
	st := storetest.Open(f, f.TempDir())
	storetest.Enrol(f, st, 1)
	storetest.Begin(f, st, "spirit", "left.duelist=mind-0000 right.willpower=9").Say("gm next", "gm undo")
	f.Add(string(unzipped(f, old)))
	f.Add(string(unzipped(f, download(f, st))))
	f.Fuzz(func(t *testing.T, text string) {
		st := storetest.Open(t, t.TempDir())
		if _, err := tryRestore(st, zipped(text)); errors.Is(err, store.ErrUnfit) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for _, history := range allDuels(t, st) {
			for i, step := range history.Steps {
				history.Record.Entry(i, step, engine.Public)
			}
			_, _ = duel.Resume(history.Record, st.Log(history.Record.ID), st)
		}
		restore(t, st, download(t, st))
	})
}
