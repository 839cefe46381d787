package main

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type measure struct{ benchmark, metric string }

// results holds every sample of each benchmark's metrics.
type results map[measure][]float64

var resultLine = regexp.MustCompile(`(?m)^Benchmark(\S+)\s+\d+\s+(.*)$`)

// parse reads the output of `go test -bench`.
func parse(output string) results {
	r := results{}
	for _, match := range resultLine.FindAllStringSubmatch(output, -1) {
		for pair := range slices.Chunk(strings.Fields(match[2]), 2) {
			if value, err := strconv.ParseFloat(pair[0], 64); err == nil && len(pair) == 2 {
				key := measure{match[1], pair[1]}
				r[key] = append(r[key], value)
			}
		}
	}
	return r
}

// worst returns the highest median among a benchmark's cases. It is NaN for what
// was not measured, as when the rig is missing.
func (r results) worst(benchmark, metric string) float64 {
	// Go adds the number of cores to each name.
	cases := regexp.MustCompile(`^` + regexp.QuoteMeta(benchmark) + `(/.*|-\d+)?$`)
	var medians []float64
	for key, samples := range r {
		if key.metric == metric && cases.MatchString(key.benchmark) {
			medians = append(medians, slices.Sorted(slices.Values(samples))[len(samples)/2])
		}
	}
	if len(medians) == 0 {
		return math.NaN()
	}
	return slices.Max(medians)
}
