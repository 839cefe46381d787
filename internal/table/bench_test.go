package table

import (
	"fmt"
	"log/slog"
	"testing"

	"duelbox/display"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/hw/virtual"
	"duelbox/internal/referee/refereetest"
	"duelbox/internal/store/storetest"
)

// idleTable is a table whose loop the benchmark turns by hand.
func idleTable(b *testing.B, duelists int, example string) *Table {
	st := storetest.Open(b, b.TempDir())
	storetest.Enrol(b, st, duelists)
	gm := refereetest.Brief(b, st)
	gm.Start(example)
	opts := Options{Hardware: hw.DefaultConfig(), Layout: display.SideBySide, Referee: gm.Referee, Log: slog.New(slog.DiscardHandler)}
	opts.Board = hw.NewBoard(virtual.New(opts.Hardware).Ports(), opts.Hardware, opts.Log)
	b.Cleanup(func() { _ = opts.Board.Close() })
	return New(opts)
}

// BenchmarkRender is the loop's work between a press and handing over the frame.
func BenchmarkRender(b *testing.B) {
	for _, rules := range rulesets.All {
		b.Run(rules.Name, func(b *testing.B) {
			t := idleTable(b, 0, rules.Example)
			b.ReportAllocs()
			for b.Loop() {
				t.render()
			}
		})
	}
}

func BenchmarkSetupMenu(b *testing.B) {
	for _, duelists := range []int{100, 1000} {
		t := idleTable(b, duelists, "")
		b.Run(fmt.Sprint("open/roster=", duelists), func(b *testing.B) {
			for b.Loop() {
				t.overlays = []overlay{t.newSetup(rulesets.All[0])}
				t.render()
			}
		})
		b.Run(fmt.Sprint("press/roster=", duelists), func(b *testing.B) {
			t.overlays = []overlay{t.newSetup(rulesets.All[0])}
			for b.Loop() {
				t.press(hw.Left4)
				t.render()
			}
		})
	}
}

// BenchmarkLock is the work of the table and the referee between a player's press and handing over its frame.
func BenchmarkLock(b *testing.B) {
	t := idleTable(b, 0, "")
	b.ReportAllocs()
	for b.Loop() {
		t.input(hw.Input{Button: hw.Left1, Kind: hw.Down})
		t.follow()
		t.render()
		t.report()
	}
}
