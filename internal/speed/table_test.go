package main

import (
	"strings"
	"testing"
)

func TestTheTableTakesTheWorstMedianAndMarksMisses(t *testing.T) {
	got := table(parse(`goos: linux
BenchmarkSpirit25v26   	     100	   9000000 ns/op	 1000 B/op
BenchmarkSpirit25v26   	     100	   5000000 ns/op	 1000 B/op
BenchmarkSpirit25v26   	     100	   5500000 ns/op	 1000 B/op
BenchmarkClash26v26 	 100	  22000000 ns/op
BenchmarkMemory-2      	       1	        13.50 binary-MB	        25.49 peak-MB
BenchmarkBytes/wills/facing-2 	 100	 2153 bytes/duel	 0.21 of-frames
BenchmarkBytes/clash/facing-2 	 100	 2153 bytes/duel	 0.11 of-frames
BenchmarkFirstMove/clash-26 	 10	 19000000 ns/op
BenchmarkFirstMove/clash-40 	 10	 30000000 ns/op
`))
	for _, want := range []string{
		"| 6 ms | 5.5 ms |", "| 24 MB | **25.5 MB** |", "| 16 MB | 13.5 MB |", "| 0.2% | not measured |",
		"| 20% | **21%** |", "| 25 ms | 19 ms |", "| 100 ms | 30 ms |", "| 5 times | 4 times |",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}
