package table_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/internal/table/tabletest"
)

// bubble runs a subtest on a clock that never waits.
func bubble(t *testing.T, name string, test func(*testing.T)) {
	t.Helper()
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func showing[S display.Scene](t *testing.T, box *tabletest.Box) S {
	t.Helper()
	scene, ok := box.Scene().(S)
	if !ok {
		t.Fatalf("the screen shows %+v, want a %T", box.Scene(), scene)
	}
	return scene
}

// pick takes a row of each menu in turn, by the start of its label and value.
func pick(t *testing.T, box *tabletest.Box, rows ...string) {
	t.Helper()
	for _, want := range rows {
		menu := showing[display.Menu](t, box)
		at := slices.IndexFunc(menu.Rows, func(r display.Row) bool { return strings.HasPrefix(r.Label+" "+r.Value, want) })
		if at < 0 {
			t.Fatalf("no row %q in %+v", want, menu)
		}
		for range (at - menu.At + len(menu.Rows)) % len(menu.Rows) {
			box.Press(hw.Next)
		}
		box.Press(hw.OK)
	}
}

func gm(t *testing.T, box *tabletest.Box, rows ...string) {
	t.Helper()
	box.Press(hw.OK)
	pick(t, box, rows...)
}

func says(t *testing.T, box *tabletest.Box, want string) {
	t.Helper()
	if message := showing[display.Message](t, box); !strings.Contains(message.Title+": "+message.Text, want) {
		t.Fatalf("the screen says %+v, want %q", message, want)
	}
}

// levels returns each seat's first track.
func levels(box *tabletest.Box) [2]int {
	sides := box.View().Sides
	return [2]int{sides[engine.Left].Tracks[0].Value, sides[engine.Right].Tracks[0].Value}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}
