package main

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// results holds every sample of each benchmark's metrics.
type results struct {
	// names is in the order of the output.
	names   []string
	samples map[[2]string][]float64
}

var resultLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(.*)$`)

func parse(output string) results {
	r := results{samples: map[[2]string][]float64{}}
	for _, match := range resultLine.FindAllStringSubmatch(output, -1) {
		if !slices.Contains(r.names, match[1]) {
			r.names = append(r.names, match[1])
		}
		for pair := range slices.Chunk(strings.Fields(match[2]), 2) {
			if value, err := strconv.ParseFloat(pair[0], 64); err == nil && len(pair) == 2 {
				key := [2]string{match[1], pair[1]}
				r.samples[key] = append(r.samples[key], value)
			}
		}
	}
	return r
}

// median is NaN for what was not measured, as when the rig is missing.
func (r results) median(name, unit string) float64 {
	samples := slices.Sorted(slices.Values(r.samples[[2]string{name, unit}]))
	if len(samples) == 0 {
		return math.NaN()
	}
	return samples[len(samples)/2]
}

func (r results) milliseconds(name string) float64 { return r.median(name, "ns/op") / 1e6 }
