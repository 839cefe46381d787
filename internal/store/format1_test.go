package store_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

// testdata/format1 has stores (NAME.db.gz) and their downloads (NAME.duelbox) as
// the first release wrote them. Never remake them. "examples" and "campaign" end
// with a closed duel. Each of these ends with an open one, and NAME.sequel.json.gz
// is what that release showed and saved when it was played on.
var openDuels = []string{"clash", "spirit", "stances", "mindscape", "wills", "spiritworld", "override", "defaults", "spoils"}

const format1Data = "testdata/format1"

func format1Folder(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	writeFile(t, dir, store.FileName, unzipped(t, readFile(t, format1Data, name+".db.gz")))
	return dir
}

func folderContents(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	files, err := os.ReadDir(dir)
	must(t, err)
	contents := map[string][]byte{}
	for _, file := range files {
		contents[file.Name()] = readFile(t, dir, file.Name())
	}
	return contents
}

func saved(t *testing.T, st *store.Store, name string) engine.Duelist {
	t.Helper()
	d, err := st.Duelist(name)
	must(t, err)
	return d
}

func TestFormat1KeepsItsSettingsRosterAndDuels(t *testing.T) {
	st := storetest.Open(t, format1Folder(t, "examples"))
	var rules []string
	for _, history := range allDuels(t, st) {
		rules = append(rules, history.Record.Setup.Rules)
	}
	same(t, rules, []string{"clash", "spirit", "stances", "mindscape", "wills", "spiritworld", "spirit"})
	same(t, st.Notice(), "")
	same(t, st.Settings(), store.Settings{
		OnBox: 7, Token: "ABCDE23456", Controller: "sh1106", Sound: new(false), Day: 2,
	})
	zoe := saved(t, st, "zoë")
	same(t, zoe, engine.Duelist{
		ID: zoe.ID, Name: "Zoë", Values: keys.Values{"willpower": keys.String("49/3")}, Body: "Aldric", PossessedBy: "Ghost",
		Now: map[string]int{"power": 5}, Banked: map[string]int{"power": 120},
		Effects: []engine.Effect{{Name: "soul-bruise", Note: "by Aldric", Rounds: 300, Change: map[string]int{"willpower": -2}}},
	})
	wantWillpower(t, st, "Aldric", "10.5")
	same(t, storetest.Resume(t, st, 7).Say("gm undo").Record.Seed, 7_000_000_000_007)
	wantWillpower(t, st, "Aldric", "10")
}

func TestEveryStepOfFormat1Loads(t *testing.T) {
	for _, name := range append([]string{"examples", "campaign"}, openDuels...) {
		for _, history := range allDuels(t, storetest.Open(t, format1Folder(t, name))) {
			start, err := rulesets.Begin(history.Record.Setup)
			must(t, err)
			for i, step := range history.Steps {
				state, err := start.Load(step.Place.State)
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

func TestAFormat1CampaignReadsAsItDid(t *testing.T) {
	var exported []struct {
		Turns   int
		Winner  engine.Outcome
		Visit   *duel.Visit
		Entries []duel.Entry
	}
	must(t, json.Unmarshal(unzipped(t, readFile(t, format1Data, "campaign.export.json.gz")), &exported))
	st := storetest.Open(t, format1Folder(t, "campaign"))
	played := allDuels(t, st)
	same(t, len(played), len(exported))
	for n, history := range played {
		record := history.Record
		same(t, []any{record.Turns, record.Winner, record.Visit, record.Over}, []any{exported[n].Turns, exported[n].Winner, exported[n].Visit, true})
		for i, want := range exported[n].Entries {
			got := record.Entry(i, history.Steps[i], engine.GM)
			got.Round = 0
			same(t, got, want)
		}
	}
	same(t, st.OpenDuels(), nil)

	// Its last duel bruised Zoë's soul, and put her in the body that Ra’keth had.
	same(t, []string{saved(t, st, "Ra'keth").Body, saved(t, st, "Ra’keth").Body, saved(t, st, "Zoë").Body}, []string{"Cultist", "Zoë", "Ra’keth"})
	d := storetest.Resume(t, st, uint64(len(played))).Say("gm undo")
	same(t, []string{saved(t, st, "Ra’keth").Body, saved(t, st, "Zoë").Body}, []string{"", ""})
	same(t, len(saved(t, st, "Zoë").Effects), 1)
	for d.CanUndo() {
		d.Say("gm undo")
	}
	same(t, []map[string]int{saved(t, st, "Ra’keth").Now, {"power": saved(t, st, "Zoë").Now["power"]}}, []map[string]int{nil, {"power": 12}})
}

// sequel is what the first release did when it went on with an open duel.
type sequel struct {
	Play []struct {
		Line string
		// View is a line of `duelbox play --json`.
		View   outcome
		Tracks [2]map[string]int
	}
	Roster []engine.Duelist
}

// outcome is those parts of a public view that are not wording.
type outcome struct {
	Waiting json.RawMessage
	Winner  string
	Turn    int
	Events  []struct {
		Sums []struct{ Terms []engine.Term }
	}
}

// dice lists the faces that nothing hides.
func (o outcome) dice() (faces []int) {
	for _, event := range o.Events {
		for _, sum := range event.Sums {
			for _, term := range sum.Terms {
				if term.Sides > 0 && !term.Hidden {
					faces = append(faces, term.Value)
				}
			}
		}
	}
	return faces
}

func wantSequel(t *testing.T, st *store.Store, name string) {
	t.Helper()
	var want sequel
	must(t, json.Unmarshal(unzipped(t, readFile(t, format1Data, name+".sequel.json.gz")), &want))
	same(t, st.OpenDuels(), []uint64{1})
	d := storetest.Resume(t, st, 1)
	for _, then := range want.Play {
		if then.Line != "" {
			must(t, d.Apply(then.Line))
			d.Commit()
		}
		var got outcome
		must(t, json.Unmarshal(duel.PublicJSON(1, d.View(engine.Public), nil), &got))
		same(t, []any{got.Waiting, got.Winner, got.Turn}, []any{then.View.Waiting, then.View.Winner, then.View.Turn})
		if d.Record.Setup.Hidden() == (engine.Hidden{}) {
			same(t, got.dice(), then.View.dice())
		}
		for seat, standing := range d.Last().Standings {
			for _, track := range standing.Tracks {
				same(t, track.Value, then.Tracks[seat][track.Name])
			}
		}
	}
	for _, duelist := range want.Roster {
		got := saved(t, st, duelist.Name)
		// That release left Aldric at the override's level. Now he keeps the 25 PSPs that he had above it.
		if name == "override" && duelist.Name == "Aldric" {
			duelist.Now["psp"] += 55 - 30
		}
		same(t, []any{got.Current(), got.Body, got.PossessedBy}, []any{duelist.Current(), duelist.Body, duelist.PossessedBy})
	}
}

func TestAnOpenFormat1DuelRollsOnAsItWouldHave(t *testing.T) {
	for _, name := range openDuels {
		t.Run(name, func(t *testing.T) {
			dir := format1Folder(t, name)
			wantSequel(t, reopen(t, storetest.Open(t, dir), dir), name)
		})
		t.Run(name+" restored", func(t *testing.T) {
			st := storetest.Open(t, format1Folder(t, name))
			storetest.Resume(t, st, 1).Say("gm end")
			restore(t, st, readFile(t, format1Data, name+".duelbox"))
			wantSequel(t, st, name)
		})
	}
}

func TestAnOpenFormat1DuelsLossesComeOffTheRecords(t *testing.T) {
	// Aldric had 55 PSPs and Zoë 40. In "override" he began with 30 and has 17 left.
	for name, want := range map[string][2]int{"mindscape": {37, 27}, "override": {42, 21}} {
		st := storetest.Open(t, format1Folder(t, name))
		levels := func() [2]int {
			return [2]int{saved(t, st, "Aldric").Current()["psp"].Int(), saved(t, st, "Zoë").Current()["psp"].Int()}
		}
		same(t, levels(), want)
		for d := storetest.Resume(t, st, 1); d.CanUndo(); {
			d.Say("gm undo")
		}
		same(t, levels(), [2]int{55, 40})
	}
}

func TestAFormat1BackupRestoresOnAnotherBox(t *testing.T) {
	for _, name := range []string{"examples", "campaign", "clash"} {
		upgraded, st := storetest.Open(t, format1Folder(t, name)), storetest.Open(t, t.TempDir())
		restore(t, st, readFile(t, format1Data, name+".duelbox"))
		same(t, saved(t, st, "Zoë"), saved(t, upgraded, "Zoë"))
		if name == "clash" {
			wantNewDiceLogged(t, st, allDuels(t, upgraded)[0])
		} else {
			same(t, withoutSeeds(allDuels(t, st)), withoutSeeds(allDuels(t, upgraded)))
		}
	}
}

func TestReadingFormat1ChangesNoFile(t *testing.T) {
	dir := format1Folder(t, "campaign")
	before := folderContents(t, dir)
	reader, err := store.OpenToRead(dir)
	must(t, err)
	backup := download(t, reader)
	must(t, reader.Close())
	same(t, folderContents(t, dir), before)
	if !bytes.Equal(download(t, storetest.Open(t, dir)), backup) {
		t.Error("the upgraded store differs from what was read")
	}
}

func TestAnUpgradeIsAllOrNothingAndKeepsTheOldFile(t *testing.T) {
	dir := format1Folder(t, "campaign")
	old := readFile(t, dir, store.FileName)
	// A power cut leaves the folder as it is at some moment, such as each report of progress.
	var cuts []string
	st, err := store.Open(dir, func(done, total int) {
		same(t, [2]int{done, total}, [2]int{len(cuts), 18})
		cuts = append(cuts, t.TempDir())
		must(t, os.CopyFS(cuts[done], os.DirFS(dir)))
	})
	must(t, err)
	want := download(t, st)
	must(t, st.Close())
	same(t, len(cuts), 18)
	// This cut comes between keeping the old file and putting the new one in its place.
	must(t, os.Link(filepath.Join(cuts[17], store.FileName), filepath.Join(cuts[17], "duelbox.db.format1-1")))
	for _, dir := range []string{dir, cuts[0], cuts[9], cuts[17]} {
		st := storetest.Open(t, dir)
		files := folderContents(t, dir)
		if !bytes.Equal(download(t, st), want) || !bytes.Equal(files["duelbox.db.format1-1"], old) || len(files) != 3 || st.Notice() != "" {
			t.Errorf("the store or the old file differs, there are %d files, or the notice is %q", len(files), st.Notice())
		}
	}
}

func TestFormat1DamageIsMadeGoodFromItsBackup(t *testing.T) {
	want := allDuels(t, storetest.Open(t, format1Folder(t, "campaign")))
	for _, damage := range []func(*testing.T, string){cut(100), spoil(store.FileName, "steps", step(2, 1), []byte("bad"))} {
		dir := format1Folder(t, "campaign")
		writeFile(t, dir, store.BackupName, readFile(t, dir, store.FileName))
		damage(t, dir)
		same(t, allDuels(t, storetest.Open(t, dir)), want)
	}
}

func TestFormat1EffectsKeepTheirMeaning(t *testing.T) {
	st := storetest.Open(t, t.TempDir())
	restore(t, st, zipped(`{"duelbox_backup":1,"duelists":1}
{"name":"Ann","body":"an object","possessed_by":"Shade","effects":[`+
		`{"name":"read the Book","note":"knows how to challenge, and The Guardian never attacks it again"},`+
		`{"name":"soul-meld","note":"shares its body with the winner, unawares (by Imp (small))"},`+
		`{"name":"possessed","note":"dominant, by Ghost"},{"name":"soul-containment"},{"name":"soul-warp"}]}`))
	var got []string
	for _, effect := range saved(t, st, "Ann").Effects {
		got = append(got, string(effect.Kind)+"/"+effect.By)
	}
	same(t, got, []string{"book-read/The Guardian", "possession/Imp (small)", "possession/Shade", "displacement/", "/"})
}

// A value that a format 1 duel left to a default would change with that default.
func TestAFormat1DuelHasEveryHouseRulePinned(t *testing.T) {
	for _, history := range allDuels(t, storetest.Open(t, format1Folder(t, "examples"))) {
		setup := history.Record.Setup
		rules, err := rulesets.Find(setup.Rules)
		must(t, err)
		_, err = rules.House.Check(engine.HouseTable, setup.House)
		must(t, err)
		for name := range rules.House.Defaults() {
			if !setup.House.Has(name) {
				t.Errorf("%s has no %s; give pinDefaults the value that the first release played by", setup.Rules, name)
			}
		}
	}
}
