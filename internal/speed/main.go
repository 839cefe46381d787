// Speed runs the benchmarks and prints the table of docs/speed.md.
//
//	go run ./internal/speed        everything, in about 25 minutes
//	go run ./internal/speed FILE   the table for saved `go test -bench` output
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
	{"-bench=Spirit25v26|Clash26v26|Stances999|Estimate|FirstMove", "-cpu=1", "-benchtime=200ms", "-count=3", "./engine/odds", "./engine/bot"},
	{"-bench=Bytes", "-benchtime=100x", "./display"},
	{"-bench=Tap", "-benchtime=500x", "./internal/web"},
	{"-bench=Loop", "-benchtime=20x", "./internal/referee"},
	{"-bench=ADay|Refusal|Standings", "./internal/referee/roster", "./internal/files/rosterfile", "./internal/event"},
	{"-bench=LongestDuel|Restore", "-benchtime=1x", "./internal/files/export", "./internal/store"},
	{"-bench=.", "-benchtime=1x", "./internal/appliance/box"},
}

func main() {
	output, err := benchmarks(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
	fmt.Print(table(parse(string(output))))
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
