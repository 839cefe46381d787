package rosterfile_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/files/rosterfile"
	"duelbox/internal/files/textfile"
	"duelbox/internal/referee/duel"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/referee/roster"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

var must = storetest.Must

const everything = `
[[duelist]]
name = 'Zoë "=1+1" \ <b>'
willpower = "4691/289"
power = 3
banked.power = 120
hidden = true
harbingers = []
constructs = ["void", "wall"]
psp = 40
now.psp = 0
body = "the Book"
possessed_by = "17"
locations.head = -2

[duelist.scores]
mind-blank = 15

[[duelist.effects]]
name = "soul-bruise"
note = "by # Imp"
rounds = 300
change = { willpower = -2, scores.mind-blank = 1 }

[[duelist.effects]]
name = "soul-death"
note = ""
bars = true

[[Duelist]]
Name = 17
Willpower = 16.1
`

// roundTrip checks that duelists come back exactly from a file that any TOML reader takes.
func roundTrip(t *testing.T, duelists []engine.Duelist) {
	t.Helper()
	for i := range duelists {
		duelists[i].ID = "" // an import gives it
	}
	var file bytes.Buffer
	must(t, rosterfile.Write(&file, duelists))
	must(t, toml.Unmarshal(file.Bytes(), new(map[string]any)))
	again, err := rosterfile.Read("again.toml", &file)
	must(t, err)
	got, _ := json.Marshal(again)
	if want, _ := json.Marshal(duelists); !bytes.Equal(got, want) {
		t.Fatalf("got  %s\nwant %s", got, want)
	}
}

func TestAFileHoldsEverything(t *testing.T) {
	duelists, err := rosterfile.Read("all.toml", strings.NewReader(everything))
	must(t, err)
	got, _ := json.Marshal(duelists)
	want := `[{"name":"Zoë \"=1+1\" \\ \u003cb\u003e","values":{"constructs":["void","wall"],"harbingers":[],"hidden":true,"psp":40,` +
		`"scores.mind-blank":15,"willpower":"4691/289"},"now":{"locations.head":-2,"power":3,"psp":0},"banked":{"power":120},"effects":[` +
		`{"name":"soul-bruise","note":"by # Imp","rounds":300,"change":{"scores.mind-blank":1,"willpower":-2}},{"name":"soul-death","bars":true}],` +
		`"body":"the Book","possessed_by":"17"},{"name":"17","values":{"willpower":16.1}}]`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	roundTrip(t, duelists)
}

// Whatever a duel leaves in the roster can be exported, and so restored too.
func TestWhatDuelsLeaveComesBack(t *testing.T) {
	st := storetest.Open(t, t.TempDir())
	for i := range 20 * len(rulesets.All) {
		setup := duelfile.Example(rulesets.All[i%len(rulesets.All)])
		for seat, side := range setup.Sides {
			name := keys.String(fmt.Sprint(i, "/", seat))
			saved, err := roster.New(side.With(keys.Values{"name": name}), nil)
			must(t, err)
			saved.ID = duel.NewID()
			st.Commit(store.Batch{Roster: store.EncodeRoster([]duel.Change{{After: &saved}})})
			setup.Sides[seat] = keys.Values{"duelist": name}
		}
		storetest.Start(t, st, setup).PlayOut().Commit()
	}
	for range 2 {
		duelists, err := st.Duelists()
		must(t, err)
		roundTrip(t, duelists)
		must(t, refereetest.Brief(t, st).Pass(7, engine.Active))
	}
}

func TestABadFileNamesItsLine(t *testing.T) {
	var crowd strings.Builder
	for i := range roster.MaxDuelists + 1 {
		fmt.Fprintf(&crowd, "[[duelist]]\nname = %d\n", i)
	}
	const good = "[[duelist]]\nname = \"Aldric\"\n"
	for text, want := range map[string]string{
		"":                                    "r.toml: it has no duelists",
		"[duelist]\nname = \"A\"":             "r.toml:2: duelist.name: not under a [[duelist]] line",
		"[[duelists]]\nname = \"A\"":          "r.toml:2: duelists.0.name: not under a [[duelist]] line",
		good + "[[duelist]]\nwillpower = 3":   "r.toml:3: name: missing",
		good + "[[duelist]]\nname=\"ALDRIC\"": `r.toml:4: name: "ALDRIC" is already on line 2`,
		good + "\nWilpower = 3":               `r.toml:4: Wilpower: no such key; did you mean "willpower"`,
		good + "willpower = 0":                "r.toml:3: willpower: \"0\" will not do",
		good + "willpower = 3 4":              "r.toml:3: cannot read",
		good + "[[duelist.effects]]\nname = \"x\"\n[[duelist.effects]]\nname = \"y\"\nround = 3": `r.toml:7: effects.1.round: no such key; did you mean "rounds"`,
		good + "[[duelist.effect]]\nname = \"x\"":                                                "r.toml:4: effect.0.name: begin each effect with [[duelist.effects]]",
		crowd.String(): "r.toml:10001: duelist: that makes more than the limit of 5000 duelists",
		strings.Repeat("#", rosterfile.MaxSize+1): "larger than the limit",
	} {
		_, err := rosterfile.Read("r.toml", strings.NewReader(text))
		if !errors.As(err, new(*textfile.Error)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(everything)
	f.Add("duelist = [{name = 'A', effects = [{name = 'x', rounds = 1}]}]")
	f.Fuzz(func(t *testing.T, text string) {
		duelists, err := rosterfile.Read("fuzz.toml", strings.NewReader(text))
		if err == nil {
			roundTrip(t, duelists)
		} else if !errors.As(err, new(*textfile.Error)) {
			t.Errorf("the error names no file: %v", err)
		}
	})
}

func TestASizeIsWhatAnExportTakes(t *testing.T) {
	duelists, err := rosterfile.Read("all.toml", strings.NewReader(everything+`notes = "<\u00ad\"\n\t."`+"\ngroups = ['Zoë', 'a\U000e0001']"))
	must(t, err)
	roundTrip(t, duelists)
	var empty, full bytes.Buffer
	must(t, errors.Join(rosterfile.Write(&empty, nil), rosterfile.Write(&full, duelists)))
	if got, want := len(roster.TOML(duelists[0]))+len(roster.TOML(duelists[1])), full.Len()-empty.Len(); got != want {
		t.Errorf("the size is %d, and the export takes %d", got, want)
	}
}

func BenchmarkRefusal(b *testing.B) {
	const head = "[[duelist]]\nname = 'A'\n"
	var manyKeys strings.Builder
	for i := 0; manyKeys.Len() < 4<<20; i++ {
		fmt.Fprintf(&manyKeys, "k%d=1\n", i)
	}
	for name, text := range map[string]string{
		"a million items": head + "harbingers = [" + strings.Repeat(`"a",`, 1<<20) + "]",
		"unknown keys":    head + manyKeys.String(),
		"deep lists":      head + "harbingers = " + strings.Repeat("[", 4<<20),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := rosterfile.Read("big.toml", strings.NewReader(text)); err == nil {
					b.Fatal("it is accepted")
				}
			}
		})
	}
}
