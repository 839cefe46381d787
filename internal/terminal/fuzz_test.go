package terminal_test

import (
	"encoding/json"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/internal/terminal"
)

// Every line gets one view, and a line that is refused changes nothing in it.
func FuzzMoveLines(f *testing.F) {
	for i := range rulesets.All {
		f.Add(uint8(i), "gm next\nleft open-mind\nright blasting-will\ngm undo\nleft scorpion void\nright none none\nleft attack\n"+
			"gm dice left table\nroll 1\nroll 00 0\nleft bid -3\ngm set right power 0\nleft yield\nleft soul-slumber 14\n\ngm end")
	}
	f.Fuzz(func(t *testing.T, ruleset uint8, input string) {
		d := begin(t, rulesets.All[int(ruleset)%len(rulesets.All)].Example)
		var out strings.Builder
		if err := terminal.JSON(t.Context(), terminal.Unstored(d), strings.NewReader(input), &out); err != nil {
			t.Fatal(err)
		}
		if read, written := len(slices.Collect(strings.Lines(input))), strings.Count(out.String(), "\n"); written != read+1 {
			t.Fatalf("%d views for %d lines", written, read)
		}
		var last map[string]any
		for line := range strings.Lines(out.String()) {
			var view map[string]any
			if err := json.Unmarshal([]byte(line), &view); err != nil {
				t.Fatal(err)
			}
			_, refused := view["error"]
			if delete(view, "error"); refused && !reflect.DeepEqual(view, last) {
				t.Fatalf("a refused line changed\n%v to\n%v", last, view)
			}
			last = view
		}
	})
}

// No run of keys can stop a duel with an error.
func FuzzKeys(f *testing.F) {
	for i := range rulesets.All {
		f.Add(uint8(i), "1\r6?:undo\rscorpion void\r4\r2\r:dice left table\r7\ra:yield left\r\x1b[A\x03")
	}
	f.Fuzz(func(t *testing.T, ruleset uint8, input string) {
		d := begin(t, rulesets.All[int(ruleset)%len(rulesets.All)].Example)
		if err := terminal.Keyboard(t.Context(), terminal.Unstored(d), strings.NewReader(input), &terminal.Page{Out: io.Discard}); err != nil {
			t.Fatal(err)
		}
	})
}

// A terminal may mark where pasted text begins and ends.
func TestAPastedMoveIsPlayed(t *testing.T) {
	var out strings.Builder
	d := begin(t, rulesets.All[0].Example)
	err := terminal.Keyboard(t.Context(), terminal.Unstored(d), strings.NewReader(":\x1b[200~yield left\r\x1b[201~"), &terminal.Page{Out: &out})
	if err != nil || d.Wait().Winner != engine.RightWins {
		t.Errorf("got %v after\n%s", err, &out)
	}
}
