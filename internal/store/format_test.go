package store_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// testdata/format1.db is a campaign as the first release saved it: a duel of
// each ruleset, and then one with real dice that Aldric won. Never remake it.
func TestFormat1AlwaysOpens(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, store.FileName, readFile(t, "testdata", "format1.db"))
	st := storetest.Open(t, dir)
	var rules []string
	for _, history := range allDuels(t, st) {
		rules = append(rules, history.Record.Setup.Rules)
	}
	same(t, rules, []string{"clash", "spirit", "stances", "mindscape", "wills", "spiritworld", "spirit"})
	same(t, st.Notice(), "")
	same(t, st.Settings(), store.Settings{
		Token: "ABCDE23456", Controller: "sh1106", Sound: new(false), Day: 2, Leaders: []duel.Leader{{Initials: "ZOE", Streak: 4}},
	})
	zoe, err := st.Duelist("zoë")
	must(t, err)
	same(t, zoe, engine.Duelist{
		Name: "Zoë", Values: keys.Values{"willpower": keys.String("49/3")}, Body: "Aldric", PossessedBy: "Ghost",
		Now: map[string]int{"power": 5}, Banked: map[string]int{"power": 120},
		Effects: []engine.Effect{{Name: "soul-bruise", Note: "by Aldric", Rounds: 300, Change: map[string]int{"willpower": -2}}},
	})

	last, _, err := st.Last()
	must(t, err)
	same(t, last.Record.Seed, 7_000_000_000_007)
	same(t, last.Entry(2, engine.GM).Events[0].Sums[0].String(), "15 (d20) + 10 (Power) = 25")
	same(t, last.Undone(), []bool{false, true, true, false, false, false, false, false})
	wantWillpower(t, st, "Aldric", "10.5")
	d, err := duel.Resume(last, st.Duelist)
	must(t, err)
	must(t, d.Undo())
	must(t, st.Commit(d.Record, 0, d.Steps))
	wantWillpower(t, st, "Aldric", "10")
}

// testdata/format1 has stores as the first release saved them: a campaign, and
// for each other name a store whose latest duel is open. Never remake them.
var openDuels = []string{"clash", "spirit", "stances", "mindscape", "wills", "spiritworld", "override", "defaults", "spoils"}

func unzipped(t *testing.T, name string) []byte {
	t.Helper()
	zipped, err := gzip.NewReader(bytes.NewReader(readFile(t, "testdata/format1", name)))
	must(t, err)
	data, err := io.ReadAll(zipped)
	must(t, err)
	return data
}

func TestEveryStepOfFormat1Loads(t *testing.T) {
	for _, name := range append([]string{"campaign"}, openDuels...) {
		dir := t.TempDir()
		writeFile(t, dir, store.FileName, unzipped(t, name+".db.gz"))
		for _, history := range allDuels(t, storetest.Open(t, dir)) {
			for i, step := range history.Steps {
				state, err := history.State(i)
				if err != nil {
					t.Fatalf("%s, duel %d, step %d: %v", name, history.Record.ID, i, err)
				}
				for _, seat := range engine.Seats {
					for n, track := range step.Standings[seat].Tracks {
						same(t, state.Standing(seat).Tracks[n].Value, track.Value)
					}
				}
			}
		}
	}
}
