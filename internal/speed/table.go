package main

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// figure rounds to three digits.
func figure(value float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", value), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// against shows a figure, in bold if it misses its target.
func against(value, target float64, unit string) string {
	switch {
	case math.IsNaN(value):
		return "not measured"
	case value > target:
		return "**" + figure(value) + unit + "**"
	}
	return figure(value) + unit
}

func targetsTable(r results) string {
	table := "| what | target | measured |\n|---|---|---|\n"
	row := func(what string, target float64, unit string, value float64) {
		table += fmt.Sprintf("| %s | %s%s | %s |\n", what, figure(target), unit, against(value, target, unit))
	}
	for _, load := range []string{"quiet", "busy"} {
		for _, part := range []string{"light", "screen"} {
			what, name := fmt.Sprintf("press to %s, %s", part, load), "Press/"+load
			row(what+": median", 12, " ms", r.median(name, part+"-median-ms"))
			row(what+": 99th percentile", 25, " ms", r.median(name, part+"-p99-ms"))
		}
	}
	row("start to a playable screen, empty store", 500, " ms", r.median("Start/duels=0", "median-ms"))
	row("start to a playable screen, 10,000 duels", 500, " ms", r.median("Start/duels=10000", "median-ms"))
	row("idle with the screen dark, of one core", 0.2, "%", r.median("Idle", "percent-of-a-core"))
	row("peak resident memory in play, ARMv6", 20, " MB", r.median("Memory", "peak-MB"))
	row("stripped ARMv6 binary", 15, " MB", r.median("Memory", "binary-MB"))
	row("exact odds, `spirit` 25 v 26", 6, " ms", r.milliseconds("Spirit25v26"))
	row("exact odds, `clash` 26 v 26", 100, " ms", r.milliseconds("Clash26v26"))
	row("memory for those", 10, " MB", r.median("Clash26v26", "B/op")/1e6)
	return table
}

func bytesTable(r results) string {
	table := "| I2C traffic | bytes a duel | of whole frames (target 20%) |\n|---|---|---|\n"
	for _, name := range r.names {
		if duel, ok := strings.CutPrefix(name, "Bytes/"); ok {
			table += fmt.Sprintf("| %s | %.0f | %s |\n", strings.ReplaceAll(duel, "/", ", "), r.median(name, "bytes/duel"),
				against(100*r.median(name, "of-frames"), 20, "%"))
		}
	}
	return table
}

var sizeInName = regexp.MustCompile(`/(\w+)=(\d+)`)

// growthTable sets each timed benchmark beside itself at a larger size.
func growthTable(r results) string {
	table := "| benchmark | sizes | usual | tenfold |\n|---|---|---|---|\n"
	usual := map[string]string{}
	for _, name := range r.names {
		job, size := sizeInName.ReplaceAllString(name, ""), sizeInName.FindStringSubmatch(name)
		switch small, seen := usual[job]; {
		case size == nil || math.IsNaN(r.milliseconds(name)):
		case !seen:
			usual[job] = name
		default:
			table += fmt.Sprintf("| %s | %s, %s %s | %s ms | %s ms |\n", job, sizeInName.FindStringSubmatch(small)[2], size[2], size[1],
				figure(r.milliseconds(small)), figure(r.milliseconds(name)))
		}
	}
	return table
}
