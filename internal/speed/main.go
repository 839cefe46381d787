// Speed runs the benchmarks and prints the tables of docs/speed.md.
//
//	go run ./internal/speed        everything, in about 30 minutes
//	go run ./internal/speed FILE   the tables for saved `go test -bench` output
package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// runs is the arguments of each `go test`. The rig's benchmarks take their own samples.
var runs = [][]string{
	{"-bench=Spirit25v26|Clash26v26", "-cpu=1", "-count=5", "./engine/odds"},
	{"-bench=Bytes", "-benchtime=100x", "./display"},
	{"-bench=Command|SetupMenu|UndoAndResume|Roster|Duels|Pages", "-benchtime=300ms",
		"./cmd/duelbox", "./internal/table", "./internal/referee/duel", "./internal/records", "./internal/web"},
	{"-bench=.", "-benchtime=1x", "./internal/appliance/box"},
}

func main() {
	output, err := benchmarks(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
	results := parse(string(output))
	fmt.Print(targetsTable(results), "\n", bytesTable(results), "\n", growthTable(results))
}

func benchmarks(files []string) ([]byte, error) {
	if len(files) > 0 {
		return os.ReadFile(files[0])
	}
	var output bytes.Buffer
	for _, args := range runs {
		cmd := exec.Command("go", append([]string{"test", "-run=^$", "-p=1", "-timeout=1h"}, args...)...)
		cmd.Stdout, cmd.Stderr = io.MultiWriter(&output, os.Stderr), os.Stderr
		if err := cmd.Run(); err != nil {
			return nil, err
		}
	}
	return output.Bytes(), nil
}
