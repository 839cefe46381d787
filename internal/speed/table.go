package main

import (
	"fmt"
	"math"
	"strconv"
)

// A metric is one of a benchmark's figures, and how the table shows it.
type metric struct {
	name  string
	scale float64
	unit  string
}

func ms(name string) metric { return metric{name, 1, " ms"} }
func mb(name string) metric { return metric{name, 1, " MB"} }

var (
	elapsed = metric{"ns/op", 1e-6, " ms"}
	// timesSpirit is a time divided by that for the odds of spirit.
	timesSpirit = metric{"ns/op", 1, " times"}
)

// targets has a row for each figure. Where a benchmark has several cases, the row shows the worst.
var targets = []struct {
	what, benchmark string
	metric          metric
	target          float64
}{
	{"rig: press to light, median", "Press/quiet", ms("light-median-ms"), 12},
	{"rig: press to screen, median", "Press/quiet", ms("screen-median-ms"), 12},
	{"rig: press to screen, 99th percentile", "Press/quiet", ms("screen-p99-ms"), 20},
	{"rig: the same, with 16 duels on phones", "Press/phones", ms("screen-p99-ms"), 20},
	{"rig: the same, while the box is busy", "Press/busy", ms("screen-p99-ms"), 25},
	{"rig: start to a playable screen, with up to 10,000 duels", "Start", ms("median-ms"), 400},
	{"rig: idle with the screen dark, of one core", "Idle", metric{"percent-of-a-core", 1, "%"}, 0.2},
	{"rig: peak memory in play, ARMv6", "Memory", mb("peak-MB"), 24},
	{"the ARMv6 program's size", "Memory", mb("binary-MB"), 16},
	{"bytes sent to the display, of whole frames", "Bytes", metric{"of-frames", 100, "%"}, 20},
	{"a phone's tap, seen by 32 seats and 128 viewers, 99th percentile", "Tap", ms("p99-ms"), 25},
	{"the referee's longest turn, in the slowest of 11 commands", "Loop", ms("loop-ms/op"), 5},
	{"the same, for an undo that reopens 63 duels after a restart", "LoopAfterARestart", ms("loop-ms/op"), 5},
	{"the same, for an encounter of 16 duels", "LoopForAnEncounter", ms("loop-ms/op"), 5},
	{"a bot's first move, `clash` 26 v 26", "FirstMove/clash-26", elapsed, 25},
	{"a bot's first move, the slowest case", "FirstMove", elapsed, 100},
	{"the first figure of the odds, the slowest case", "Estimate", elapsed, 25},
	{"exact odds, `spirit` 25 v 26", "Spirit25v26", elapsed, 6},
	{"exact odds, `clash` 26 v 26, against that", "Clash26v26", timesSpirit, 5},
	{"odds of `stances` with 999 psi and hit points", "Stances999", elapsed, 3000},
	{"a day for one duelist with 1,000 effects", "ADayUnderAThousandEffects", elapsed, 20},
	{"refusing a roster file with a million items", "Refusal", elapsed, 200},
	{"exporting a duel of 20,000 steps, heap", "LongestDuel", mb("MB-heap"), 40},
	{"restoring 10,000 duels", "Restore", elapsed, 4000},
	{"standings and bracket after 5,000 duels at 20 tables", "Standings", elapsed, 5},
}

// figure rounds to three digits.
func figure(value float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", value), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// table shows each figure beside its target, in bold if it misses.
func table(r results) string {
	text := "| what | target | measured |\n|---|---|---|\n"
	for _, row := range targets {
		value := r.worst(row.benchmark, row.metric.name) * row.metric.scale
		if row.metric == timesSpirit {
			value /= r.worst("Spirit25v26", elapsed.name)
		}
		shown := figure(value) + row.metric.unit
		if math.IsNaN(value) {
			shown = "not measured"
		} else if value > row.target {
			shown = "**" + shown + "**"
		}
		text += fmt.Sprintf("| %s | %s%s | %s |\n", row.what, figure(row.target), row.metric.unit, shown)
	}
	return text
}
