package table

import (
	"fmt"
	"log/slog"
	"testing"

	"duelbox/display"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/hw/virtual"
	"duelbox/internal/files/duelfile"
	"duelbox/internal/store/storetest"
)

// idleTable is a table whose loop the benchmark turns by hand.
func idleTable(b *testing.B, duelists int) *Table {
	opts := Options{Hardware: hw.DefaultConfig(), Layout: display.SideBySide, Store: storetest.Open(b, b.TempDir()), Log: slog.New(slog.DiscardHandler)}
	storetest.Enrol(b, opts.Store, duelists)
	opts.Board = hw.NewBoard(virtual.New(opts.Hardware).Ports(), opts.Hardware, opts.Log)
	b.Cleanup(func() { _ = opts.Board.Close() })
	t, err := New(opts)
	storetest.Must(b, err)
	return t
}

// BenchmarkRender is the loop's work between a press and handing over the frame.
func BenchmarkRender(b *testing.B) {
	for _, rules := range rulesets.All {
		b.Run(rules.Name, func(b *testing.B) {
			t := idleTable(b, 0)
			storetest.Must(b, t.start(duelfile.Example(rules)))
			b.ReportAllocs()
			for b.Loop() {
				t.render()
			}
		})
	}
}

func BenchmarkSetupMenu(b *testing.B) {
	for _, duelists := range []int{100, 1000} {
		t := idleTable(b, duelists)
		b.Run(fmt.Sprint("open/roster=", duelists), func(b *testing.B) {
			for b.Loop() {
				t.screens = []overlay{t.newSetup(rulesets.All[0])}
				t.render()
			}
		})
		b.Run(fmt.Sprint("press/roster=", duelists), func(b *testing.B) {
			t.screens = []overlay{t.newSetup(rulesets.All[0])}
			for b.Loop() {
				t.press(hw.Left4)
				t.render()
			}
		})
	}
}
