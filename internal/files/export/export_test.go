package export_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/event"
	"duelbox/internal/files/export"
	"duelbox/internal/referee/duel"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

var must = storetest.Must

var formats = []export.Format{export.Text, export.CSV, export.JSON}

const realDice = " left.dice=table right.dice=table"

func written(t *testing.T, format export.Format, audience engine.Audience, d *storetest.Duel) string {
	t.Helper()
	var out strings.Builder
	must(t, export.One(&out, format, audience, d.Record, d.Step))
	return out.String()
}

// rows reads CSV by its columns' names.
func rows(t *testing.T, text string) []map[string]string {
	t.Helper()
	text, marked := strings.CutPrefix(text, "\ufeff")
	lines, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("%v, and the mark for Excel is there: %v", err, marked)
	}
	var all []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range line {
			row[lines[0][i]] = cell
		}
		all = append(all, row)
	}
	return all
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", part, text)
		}
	}
}

// corrected is a duel with a turn undone and a track set.
func corrected(t *testing.T) *storetest.Duel {
	return storetest.Begin(t, storetest.Open(t, t.TempDir()), "spirit", "left.name=Zoë left.willpower=16 right.name=Imp right.willpower=12"+realDice).
		Say("roll 15", "roll 5", "gm undo", "roll 2", "roll 9", "gm set right power 0", "left done")
}

func TestTextShowsSumsUndosAndCorrections(t *testing.T) {
	wantInOrder(t, written(t, export.Text, engine.GM, corrected(t)),
		"Duel 1: Zoë v Imp (spirit), 2026-03-14 19:30\n", "willpower = 16",
		"Game round 1\nTurn 1 (undone)\n", "Zoë, exchange: 15 (d20) + 16 (Power) = 31\n", "Imp, exchange: 5 (d20) + 12 (Power) = 17\n",
		"[Zoë: Power 16/16 | Imp: Power 11/12]", "Undo\n",
		"Turn 1\n", "2 (d20) + 16 (Power) = 18", "9 (d20) + 12 (Power) = 21", "[Zoë: Power 15/16 | Imp: Power 12/12]",
		"The GM sets Imp's Power to 0.", "Result: Zoë won in 1 turn.\n")
}

func TestCSVHasARowForEachEvent(t *testing.T) {
	var got []string
	for _, row := range rows(t, written(t, export.CSV, engine.GM, corrected(t))) {
		if slices.Contains([]string{"loss", "undo", "correction", "result"}, row["event"]) {
			got = append(got, strings.Join([]string{row["event"], row["who"], row["undone"], row["left_track"], row["right_track"], row["winner"]}, "/"))
		}
	}
	want := []string{"loss/Imp/true/16/11/", "undo//false/16/12/", "loss/Zoë/false/15/12/", "correction/Imp/false/15/0/left", "result/Zoë/false/15/0/left"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNoCellIsAFormula(t *testing.T) {
	for _, name := range []string{"=1+1", "+1", "-1+1", "@SUM(A1)", "a;=1+1", `a;"=1+1`} {
		d := storetest.Begin(t, storetest.Open(t, t.TempDir()), "clash", "")
		d.Record.Setup.Sides[engine.Left]["name"] = keys.String(name)
		var day strings.Builder
		must(t, export.Figures(1, []store.Result{{Names: [2]string{name, name}, Winner: engine.LeftWins, Initials: name, Table: name}}).Write(&day, export.CSV))
		var cup strings.Builder
		must(t, export.Tournament(&cup, export.CSV, &event.Bracket{
			Rounds: []string{"Final"}, Matches: []event.Match{{Round: 1, Left: &name, Right: &name, Winner: &name, Table: name}},
		}))
		for _, row := range slices.Concat(rows(t, written(t, export.CSV, engine.GM, d.PlayOut())), rows(t, day.String()), rows(t, cup.String())) {
			if strings.ReplaceAll(row["left"], "'", "") != name {
				t.Fatalf("%q became %q", name, row["left"])
			}
			for _, cell := range row {
				for part := range strings.SplitSeq(cell, ";") {
					if part = strings.TrimLeft(part, `" `); strings.IndexAny(part, "=+-@") == 0 {
						t.Fatalf("%q is a formula", cell)
					}
				}
			}
		}
	}
}

func TestThePublicLearnsNoHiddenNumber(t *testing.T) {
	for _, format := range formats {
		var public, private []string
		for _, willpower := range []string{"21", "24"} {
			history := storetest.Begin(t, storetest.Open(t, t.TempDir()), "spirit", "left.willpower=9 right.hidden=true right.willpower="+willpower+realDice).
				Say("roll 3", "roll 19", "gm set right power "+willpower, "left yield", "right done")
			public, private = append(public, written(t, format, engine.Public, history)), append(private, written(t, format, engine.GM, history))
		}
		if public[0] != public[1] || private[0] == private[1] {
			t.Errorf("%s:\n%s\n%s", format, public[0], public[1])
		}
	}
}

func TestThePublicLearnsOfNoCovertWin(t *testing.T) {
	history := storetest.Begin(t, storetest.Open(t, t.TempDir()), "spirit", "left.willpower=9 right.hidden=true right.willpower=9").Say()
	step := history.Last()
	step.Winner, history.Record.Winner = engine.RightWins, engine.RightWins
	step.Standings[engine.Right].Covert = true
	var out strings.Builder
	must(t, export.One(&out, export.Text, engine.Public, history.Record, func(int) (duel.Step, error) { return step, nil }))
	wantInOrder(t, out.String(), "Result: Unfinished")
}

func TestAllDuelsAndNoSeed(t *testing.T) {
	for _, duels := range []int{0, 6} {
		dir := t.TempDir()
		storetest.Fill(t, dir, duels)
		now := storetest.Open(t, dir).Snapshot()
		for _, format := range formats {
			var out bytes.Buffer
			must(t, export.All(&out, format, engine.GM, now))
			var got int
			switch text := out.String(); format {
			case export.Text:
				got = strings.Count(text, "\nResult: ")
			case export.CSV:
				got = len(slices.CompactFunc(rows(t, text), func(a, b map[string]string) bool { return a["duel"] == b["duel"] }))
			case export.JSON:
				var all []export.Duel
				must(t, json.Unmarshal(out.Bytes(), &all))
				got = len(all)
			}
			if got != duels || bytes.ContainsAny(out.Bytes(), "\x01\x02\x03\ufffd") {
				t.Errorf("%s has %d duels of %d, or an owner's mark", format, got, duels)
			}
			for record, err := range now.Records() {
				must(t, err)
				if strings.Contains(out.String(), fmt.Sprint(record.Seed)) {
					t.Errorf("%s has a seed", format)
				}
			}
		}
	}
}

func TestAnExportThatCannotReadSaysSo(t *testing.T) {
	broken := errors.New("broken")
	var out bytes.Buffer
	d := corrected(t)
	err := export.One(&out, export.JSON, engine.GM, d.Record, func(i int) (duel.Step, error) {
		if i == 0 {
			return duel.Step{}, broken
		}
		return d.Step(i)
	})
	if !errors.Is(err, broken) || json.Valid(out.Bytes()) {
		t.Errorf("got %v and %q", err, &out)
	}
}

func TestADaysFigures(t *testing.T) {
	st := storetest.Open(t, t.TempDir())
	for _, c := range []struct {
		ending string
		visit  *duel.Visit
	}{
		{"left yield", &duel.Visit{Day: 1, Seconds: 500, Initials: "OLD", Streak: 9}},
		{"left yield", &duel.Visit{Day: 2, Seconds: 60, Streak: 1}},
		{"left yield", &duel.Visit{Day: 2, Seconds: 100, Initials: "ABE", Streak: 2, AgainstBox: true}},
		{"left yield", nil},
		{"left yield", &duel.Visit{Day: 2, Seconds: 70, AgainstBox: true}},
		{"right yield", &duel.Visit{Day: 2, Seconds: 200, AgainstBox: true}},
		{"gm end", &duel.Visit{Day: 2, Seconds: 5, AgainstBox: true}},
		{"left yield", &duel.Visit{Day: 2, Seconds: 90, Initials: "ZOE", Streak: 3}},
		{"left yield", &duel.Visit{Day: 3, Seconds: 500}},
	} {
		d := storetest.Begin(t, st, "clash", "")
		d.Record.Visit = c.visit
		if c.visit != nil && c.visit.AgainstBox && c.visit.Streak == 0 {
			d.Say("gm bot right novice")
		}
		if d.Say(c.ending); !d.Record.Over {
			d.Say("gm end")
		}
	}
	must(t, st.UpdateSettings(func(s *store.Settings) { s.Day = 3 }))
	r := refereetest.Brief(t, st).Referee
	records := event.New(r)
	must(t, records.Collect(t.Context(), r.Now()))
	day := export.Figures(2, records.Results(2))
	var text, table strings.Builder
	must(t, day.Write(&text, export.Text))
	wantInOrder(t, text.String(), "Convention day 2", "6 (5 finished, 1 left unfinished)", "two people:  2", "4 (the box won 1)",
		"8m45s", "1m30s", "ZOE  3 wins", "ABE  2 wins", "Who beat whom", "ABE beat The box", "The box beat Left", "Left beat The box", "ZOE beat Left")
	must(t, day.Write(&table, export.CSV))
	if all := rows(t, table.String()); len(all) != 6 || all[1]["duel"] != "3" || all[1]["seconds"] != "100" || all[1]["initials"] != "ABE" {
		t.Errorf("got %v", all)
	}
}

func TestARestoreChecksEachDuelist(t *testing.T) {
	st := storetest.Open(t, t.TempDir())
	st.Commit(store.Batch{Roster: store.EncodeRoster([]duel.Change{{After: &engine.Duelist{ID: "a", Name: "Ann", Values: keys.Values{"wisdom": keys.Int(0)}}}})})
	var backup bytes.Buffer
	must(t, st.Snapshot().Download(&backup))
	if _, err := export.Restore(st, &backup, nil); !errors.Is(err, store.ErrUnfit) || !strings.Contains(err.Error(), `line 2: duelist "Ann": wisdom`) {
		t.Error(err)
	}
}

// heapWatcher notes the most memory in use while it is written to.
type heapWatcher struct {
	writes int
	most   uint64
}

func (w *heapWatcher) Write(p []byte) (int, error) {
	if w.writes++; w.writes%100 == 0 {
		var now runtime.MemStats
		runtime.ReadMemStats(&now)
		w.most = max(w.most, now.HeapInuse)
	}
	return len(p), nil
}

func BenchmarkLongestDuel(b *testing.B) {
	dir := b.TempDir()
	id := storetest.LongDuel(b, dir, duel.MaxSteps)
	now := storetest.Open(b, dir).Snapshot()
	record, err := now.Record(id)
	must(b, err)
	for _, format := range formats {
		b.Run(string(format), func(b *testing.B) {
			var out heapWatcher
			for b.Loop() {
				must(b, export.One(&out, format, engine.GM, record, now.Log(id)))
			}
			b.ReportMetric(float64(out.most)/1e6, "MB-heap")
		})
	}
}
