package terminal_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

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
