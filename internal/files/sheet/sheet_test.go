package sheet_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/internal/files/sheet"
	"duelbox/internal/files/textfile"
	"duelbox/internal/referee/roster"
)

func read(text string) ([]engine.Duelist, []string, error) {
	s, err := sheet.Read("party.csv", strings.NewReader(text))
	var duelists []engine.Duelist
	for _, row := range s.Rows {
		d, err := roster.New(row, nil)
		if err != nil {
			return nil, nil, err
		}
		duelists = append(duelists, d)
	}
	return duelists, s.Skipped, err
}

func want(t *testing.T, text, want string) {
	t.Helper()
	duelists, _, err := read(text)
	if got, _ := json.Marshal(duelists); err != nil || string(got) != want {
		t.Errorf("%q gives\n     %s (%v)\nwant %s", text, got, err, want)
	}
}

const party = "Name,Willpower,WIS,Hidden,Groups,Notes\nZoë,16.5,14,TRUE,\"party, temple\",\"Owes 5 gp,\nand a favour\"\nBob,12,,FALSE,party,\n"

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	const tabs = "Name\tWillpower\tWIS\tHidden\tGroups\tNotes\nZoë\t16.5\t14\tyes\tparty, temple\t\"Owes 5 gp,\nand a favour\"\nBob\t12\t\tno\tparty"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tabs)
	for _, text := range []string{
		party, tabs, utf16, "```csv\n" + party + "```", party + "Total:,128.5,14,,,",
		"\ufeff" + strings.ReplaceAll(party, "\n", "\r\n"),
		strings.ReplaceAll(party, "\n", "\r"),
		"The party,,,,,\n,,,,,\n\n" + party + ",,,,,\n\nName,Willpower,WIS,Hidden,Groups,Notes\n",
		"sep=;\nNAME;willpower;Wisdom;hidden;Group;Note\nZoë;16,5;14,00;WAHR;party, temple;\"Owes 5 gp,\nand a favour\"\nBob;12;–;FALSCH;party;\n",
		",Character Name:, Willpower , Wis., Hidden, Groups, Notes,,\n1, Zoë, \"16,5\", 14, x, party; temple, \"Owes 5 gp,\nand a favour\"\n2, Bob\u00a0, 12, n/a, 0, party,,,,,\n",
	} {
		want(t, text, `[{"name":"Zoë","values":{"hidden":true,"willpower":16.5,"wisdom":14},"notes":"Owes 5 gp,\nand a favour","groups":["party","temple"]},`+
			`{"name":"Bob","values":{"hidden":false,"willpower":12},"groups":["party"]}]`)
	}
}

func TestCellsAsCharacterSheetsWriteThem(t *testing.T) {
	want(t, "Name\tPSPs\tHD\tDodge (%)\tNotes\nA\t12/60\t5\t75%\t6'2\" tall",
		`[{"name":"A","values":{"dodge":75,"hit_dice":5,"psp":60},"now":{"psp":12},"notes":"6'2\" tall"}]`)
	want(t, "Name,Size,Power\nA,12,15", `[{"name":"A","values":{"pow":15,"siz":12}}]`)
	want(t, "Name\nSmith, the Elder", `[{"name":"Smith, the Elder","values":{}}]`)
	want(t, "Name\tLevel\tAttack/Defense\tScore\nA\t2\tEW, II/M-\t14\nB\t\tNil/All\t",
		`[{"name":"A","values":{"constructs":["mind-blank"],"harbingers":["ego-whip","id-insinuation"],"level":2,"score":14}},`+
			`{"name":"B","values":{"constructs":["all"],"harbingers":[]}}]`)
}

func TestOtherColumnsAreNamedAndSkipped(t *testing.T) {
	duelists, skipped, err := read("Name,AC,Player,Wilpower,,Level,\nAnn,5,Sam,16,x,3,\n,7,,,,,")
	want := []string{
		`Skipped column B ("AC").`, `Skipped column C ("Player"): nothing in it is a value of the key player.`,
		`Skipped column D ("Wilpower"); did you mean "willpower"?`, "Skipped column E.",
	}
	if err != nil || !slices.Equal(skipped, want) || len(duelists) != 1 || fmt.Sprint(duelists[0].Values) != "map[level:3]" {
		t.Errorf("got %v and %q (%v)", duelists, skipped, err)
	}
}

func crowd(duelists int) string {
	var text strings.Builder
	text.WriteString("Name\n")
	for i := range duelists {
		fmt.Fprintln(&text, i)
	}
	return text.String()
}

func longRow(bytes int) string {
	return "Name,Class\nA," + strings.Repeat("x", bytes-len("A,")) + "\nB"
}

func TestEveryRowIsReadAtTheLimits(t *testing.T) {
	for text, want := range map[string]int{
		crowd(roster.MaxDuelists) + "Total":             roster.MaxDuelists,
		longRow(128 << 10):                              2,
		"Name\nA" + strings.Repeat("\n", 300<<10) + "B": 2,
	} {
		if got, err := sheet.Read("party.csv", strings.NewReader(text)); err != nil || len(got.Rows) != want {
			t.Errorf("%.30q gives %d rows (%v), want %d", text, len(got.Rows), err, want)
		}
	}
}

func TestAFaultNamesItsRowColumnAndCause(t *testing.T) {
	ansi, _ := charmap.Windows1252.NewEncoder().String(party)
	for text, want := range map[string]string{
		party + "\nCy,100":                  `party.csv: row 5, column B ("Willpower"): "100" will not do; it takes a number from 1 to 99`,
		party + "Cy,,12-Dec":                `row 4, column C ("WIS"): "12-Dec" will not do`,
		party + "Cy,,1.000":                 `row 4, column C ("WIS"): "1.000" will not do`,
		party + ",12":                       `row 4, column A ("Name"): missing`,
		party + "ZOË":                       `row 4, column A ("Name"): "ZOË" is already in row 2`,
		party + "Cy,,,,,tall, dark":         "row 4, column G: the headings end before this cell",
		party + "Cy,,,,,\"Hi\" he said\nDi": `row 4, column F: a quote (") is out of place`,
		party + "Cy,,,,,\"Hi":               `row 4, column F: a quote (") is out of place`,
		"Name,WIS,Wisdom\nA":                `row 1, column C ("Wisdom"): wisdom is already in column B ("WIS")`,
		"Name,Player\nA,yes\nB,Sam":         `row 3, column B ("Player"): "Sam" will not do`,
		"Name,Att/Def\nA,MT/XX":             `row 2, column B ("Att/Def"): "XX" is unknown`,
		"Ann,16\nBob,12":                    `no column is headed "Name"`,
		"":                                  `no column is headed "Name"`,
		"Name,WIS\n,\n":                     "it has no duelists",
		ansi:                                `party.csv:2: this is not UTF-8 text; save the sheet as "CSV UTF-8"`,
		"PK\x03\x04\x14\x00":                "save the sheet as",

		crowd(roster.MaxDuelists + 1):                           "row 5002: that makes more than the limit of 5000 duelists",
		crowd(2 * roster.MaxDuelists):                           "more than the limit of 5000 duelists",
		longRow(128<<10 + 1):                                    "row 2: it has more than the limit of 500 columns or 128 KiB",
		"Name" + strings.Repeat(",x", sheet.MaxColumns) + "\nA": "limit of 500 columns",
		party + strings.Repeat(",\"\n\"", 1<<20):                "row 4: it has more than the limit of 500 columns or 128 KiB",
		strings.Repeat(",", 1<<20):                              "limit of 500 columns",
	} {
		if _, _, err := read(text); !errors.As(err, new(*textfile.Error)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q gives %v, want %s", text, err, want)
		}
	}
}

func TestAnExportHasFullNumbersAndNoFormulas(t *testing.T) {
	set := keys.Values{}
	for name, value := range map[string]string{
		"name": "=1+1", "willpower": "4691/289", "power": "3", "psp": "2/40", "initiative": "-3", "harbingers": "none", "body": "Bob", "notes": "a\n@b",
	} {
		set[name] = keys.String(value)
	}
	d, err := roster.New(set, []engine.Effect{{Name: "hex", Change: map[string]int{"psp": -1}}})
	var file bytes.Buffer
	if err := errors.Join(err, sheet.Write(&file, []engine.Duelist{d, {Name: "Bob"}}, sheet.Comma)); err != nil {
		t.Fatal(err)
	}
	if want := "\ufeffname,willpower,psp,initiative,harbingers,notes\r\n'=1+1,4691/289,40,-3,none,\"a\r\n'@b\"\r\nBob,,,,,\r\n"; file.String() != want {
		t.Errorf("got  %q\nwant %q", file.String(), want)
	}
}

// Whatever is read is written so that it reads the same, less what duels leave behind.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{party, "name;att/def;notes\n'=1;MT/nil;\"\"\"a\n\n-b\"", "Name\tHP\tgroups\n''-\t3/4\t+a;b", "name\n\"a,b\""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		duelists, _, err := read(text)
		if err != nil {
			if !errors.As(err, new(*textfile.Error)) {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		for i := range duelists {
			d := &duelists[i]
			d.Now, d.Banked, d.Body, d.PossessedBy = nil, nil, "", ""
		}
		written, _ := json.Marshal(duelists)
		for _, separator := range []rune{sheet.Comma, sheet.Tab} {
			var file bytes.Buffer
			if err := sheet.Write(&file, duelists, separator); err != nil {
				t.Fatal(err)
			}
			want(t, file.String(), string(written))
		}
	})
}

func BenchmarkReadAFullRoster(b *testing.B) {
	var text strings.Builder
	text.WriteString("Name,Willpower,WIS,PSPs,AC,Groups,Notes\n")
	for i := range roster.MaxDuelists {
		fmt.Fprintf(&text, "Cultist %d,16,14,40,7,temple,\"Tall, and fond of knives\"\n", i)
	}
	for b.Loop() {
		if _, err := sheet.Read("all.csv", strings.NewReader(text.String())); err != nil {
			b.Fatal(err)
		}
	}
}
