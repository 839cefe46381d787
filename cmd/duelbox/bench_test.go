package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"duelbox/internal/store/storetest"
)

// timeCommand times a whole process, run in dir with this input.
func timeCommand(b *testing.B, name, dir, input string, args ...string) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			cmd := exec.Command("duelbox", args...)
			cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
			storetest.Must(b, cmd.Run())
		}
	})
}

func BenchmarkCommand(b *testing.B) {
	withDuel := func(text string) string {
		dir := b.TempDir()
		storetest.Must(b, os.WriteFile(filepath.Join(dir, "duel.toml"), []byte(text), 0o644))
		return dir
	}
	for _, command := range []string{"version", "wiring", "cards"} {
		timeCommand(b, command, b.TempDir(), "", command)
	}
	for _, turns := range []int{50, 500} {
		input := "gm set left power 999\ngm set right power 999\n" + strings.Repeat("left blasting-will\nright mental-blockade\n", turns)
		timeCommand(b, fmt.Sprint("play/turns=", turns), withDuel(""), input, "play", "duel.toml", "--json", "--seed=1")
	}
	for _, rules := range []string{"spirit", "clash"} {
		for _, willpower := range []int{10, 99} {
			dir := withDuel(fmt.Sprintf("rules = %q\nleft.willpower = %d\nright.willpower = %[2]d", rules, willpower))
			timeCommand(b, fmt.Sprint("odds-", rules, "/willpower=", willpower), dir, "", "odds", "duel.toml")
		}
	}
	for _, scale := range []int{1, 10} {
		dir := b.TempDir()
		storetest.Fill(b, dir, 1000*scale)
		st := storetest.Open(b, dir)
		storetest.Enrol(b, st, 100*scale)
		storetest.Must(b, st.Close())
		timeCommand(b, fmt.Sprint("roster/duelists=", 100*scale), dir, "", "roster", "--data=.")
		timeCommand(b, fmt.Sprint("export-one/duels=", 1000*scale), dir, "", "export", "1", "--data=.")
		timeCommand(b, fmt.Sprint("export-all/duels=", 1000*scale), dir, "", "export", "--format=csv", "--data=.")
	}
}
