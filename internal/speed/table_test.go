package main

import (
	"strings"
	"testing"
)

func TestTablesTakeMediansAndMarkMisses(t *testing.T) {
	r := parse(`goos: linux
BenchmarkSpirit25v26   	     100	   9000000 ns/op	 1000 B/op
BenchmarkSpirit25v26   	     100	   5000000 ns/op	 1000 B/op
BenchmarkSpirit25v26   	     100	   5500000 ns/op	 1000 B/op
BenchmarkMemory-2      	       1	        13.50 binary-MB	        22.49 peak-MB
BenchmarkBytes/wills/facing-2 	 100	 2153 bytes/duel	 0.21 of-frames
BenchmarkRoster/duelists=100/list-2 	 10	 2000000 ns/op
BenchmarkRoster/duelists=1000/list-2 	 10	 19000000 ns/op
`)
	tables := targetsTable(r) + bytesTable(r) + growthTable(r)
	for _, want := range []string{
		"| 6 ms | 5.5 ms |", "| 20 MB | **22.5 MB** |", "| 15 MB | 13.5 MB |", "| 0.2% | not measured |",
		"| wills, facing | 2153 | **21%** |", "| Roster/list | 100, 1000 duelists | 2 ms | 19 ms |",
	} {
		if !strings.Contains(tables, want) {
			t.Errorf("no %q in\n%s", want, tables)
		}
	}
}
