package terminal_test

import (
	"bufio"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"duelbox/engine"
	"duelbox/engine/spiritworld"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/referee/duel"
	"duelbox/internal/terminal"
)

func begin(t *testing.T, toml string) *duel.Duel {
	t.Helper()
	file, err := duelfile.Parse("duel.toml", toml)
	if err != nil {
		t.Fatal(err)
	}
	setup, err := file.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	d, err := duel.New(duel.Record{Setup: setup, Seed: 1}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

type view struct {
	Error  string
	Left   struct{ Power int }
	Events []engine.Event
}

func TestJSONAnswersEachLineBeforeTheNext(t *testing.T) {
	in, typing := io.Pipe()
	reading, out := io.Pipe()
	d := begin(t, "")
	go func() { out.CloseWithError(terminal.JSON(t.Context(), terminal.Unstored(d), in, out)) }()
	views := bufio.NewScanner(reading)
	views.Scan()
	padded := func(line string, size int) string { return line + strings.Repeat(" ", size-len(line)) }
	for i, c := range []struct {
		line  string
		power int
		fault string
	}{
		{"\ufeffgm set left power 9\r\n", 9, ""},
		{"\n", 9, "a line is one of"},
		{"\xff\x00\n", 9, "a line is one of"},
		{padded("gm set left power 8", terminal.MaxLine) + "\r\n", 8, ""},
		{padded("gm set left power 7", terminal.MaxLine+1) + "\n", 8, "limit of 1024 bytes"},
		{padded("", 1<<20) + "gm set left power 6\n", 8, "limit of 1024 bytes"},
		{"\tGM  Set Left Power 5", 5, ""},
	} {
		if _, err := io.WriteString(typing, c.line); err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(c.line, "\n") {
			typing.Close()
		}
		var got view
		if views.Scan(); json.Unmarshal(views.Bytes(), &got) != nil || got.Left.Power != c.power ||
			!strings.Contains(got.Error, c.fault) || (got.Error == "") != (c.fault == "") {
			t.Errorf("line %d gives %s", i+1, views.Text())
		}
	}
	if views.Scan() || views.Err() != nil {
		t.Errorf("after the input came %q (%v)", views.Text(), views.Err())
	}
}

func TestJSONKeepsTheEventsOfEveryStep(t *testing.T) {
	d := begin(t, "left.bot = 'novice'\nright.bot = 'novice'")
	var out strings.Builder
	var got view
	if err := terminal.JSON(t.Context(), terminal.Unstored(d), strings.NewReader(""), &out); err != nil || json.Unmarshal([]byte(out.String()), &got) != nil {
		t.Fatal(err, out.String())
	}
	reveals := 0
	for _, event := range got.Events {
		if event.Kind == engine.Reveal {
			reveals++
		}
	}
	if !d.Record.Over || reveals != d.Record.Turns {
		t.Errorf("%d reveals in %d turns", reveals, d.Record.Turns)
	}
}

func typeKeys(t *testing.T, d *duel.Duel, keys string) string {
	t.Helper()
	var out strings.Builder
	if err := terminal.Keyboard(t.Context(), terminal.Unstored(d), strings.NewReader(keys), &terminal.Page{Out: &out, Width: 80}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestKeyboardShowsNothingOfAChoice(t *testing.T) {
	for _, alike := range [][]string{{"1", "2", "3", "4", "5", "6"}, {"open-mind\r", "Blasting Will\r"}, {"oops\r", "another slip\r"}, {"open\x03", "blast\x03"}} {
		for _, keys := range alike[1:] {
			if a, b := typeKeys(t, begin(t, ""), alike[0]), typeKeys(t, begin(t, ""), keys); a != b {
				t.Errorf("%q shows\n%s\nbut %q shows\n%s", alike[0], a, keys, b)
			}
		}
	}
}

func TestKeyboardPlaysToTheEnd(t *testing.T) {
	d := begin(t, "left.dice = 'table'\nright.power = 1")
	screen := typeKeys(t, d, "?9"+"1\r2"+"21\r"+":set left power 50\r"+"19\r"+"2\r"+"done\r")
	for _, want := range []string{"not a legal move", "Left, roll (d20, exchange): 19", "19 (d20) + 50 (Power) + 6 (stance) = 75", "soul-compel"} {
		if !strings.Contains(screen, want) {
			t.Errorf("%q is not in\n%s", want, screen)
		}
	}
	if !d.Record.Over || d.Record.Winner != engine.LeftWins {
		t.Errorf("the duel stands at %+v", d.Record)
	}
	for line := range strings.SplitSeq(regexp.MustCompile(`.*\r\x1b\[K`).ReplaceAllString(screen, ""), "\r\n") {
		if utf8.RuneCountInString(line) > 80 || strings.Contains(line, "\n") {
			t.Errorf("this line would not fit a raw terminal: %q", line)
		}
	}
}

func TestKeyboardTakesNumbersForSubmenusAndBids(t *testing.T) {
	d := begin(t, spiritworld.Ruleset.Example)
	// The ghost is quicker, and tries to possess; then the mortal begins Spirit Screen 2.
	typeKeys(t, d, "2"+"8\r"+"0\r"+"4"+"2\r")
	var moves [][2]string
	for i := 1; i < d.Record.Steps; i++ {
		step, _ := d.Step(i)
		moves = append(moves, step.Moves)
	}
	if want := [][2]string{{"", "possess"}, {"bid 8", "bid 0"}, {"cast spirit-screen 2", ""}}; !slices.Equal(moves, want) {
		t.Errorf("the moves are %q, want %q", moves, want)
	}
}

func TestKeyboardPassesPauses(t *testing.T) {
	const toml = "rules = 'spirit'\nleft.willpower = 30\nright.willpower = 30"
	d := begin(t, toml)
	if typeKeys(t, d, "\rx \x03\r"); d.Record.Turns != 2 {
		t.Errorf("Enter and Space played %d exchanges before Ctrl-C", d.Record.Turns)
	}
	if typeKeys(t, d, "a"); d.Record.Winner == engine.Undecided {
		t.Error("A did not roll to the end")
	}
}
