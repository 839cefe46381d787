package box_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/hw/rig/rigtest"
	"duelbox/internal/referee/duel"
	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
)

var cuts = flag.Int("cuts", 4, "how many times to cut the rig's power")

// Aldric wins every duel within a few exchanges, and each win is worth
// 1/100 x (2/60)^2 of a point.
const (
	campaign = "left.duelist = 'Aldric'\nright.willpower = 2\n"
	growth   = 100 * 30 * 30
	// asides is how many other duels of his stay open meanwhile.
	asides = 2
)

// playUntilCut plays duel after duel. After so many inputs, "aim MOMENT" at
// the chosen moment starts the delay before the cut.
const playUntilCut = `
aim() { if [[ $1 == "$moment" ]] && ((inputs <= 0)); then moment=; (sleep "$delay"; powercut) & sleep 0.2; fi; }
start_box
for ((; ; inputs--)); do
  rest
  aim any
  if [[ $view == *'"waiting":null'* ]]; then tap 25 25
  elif [[ $view != *'"winner":null'* ]]; then tap 25; aim roster; tap 25
  elif [[ $view == *'"choice":["left","right"]'* ]]; then tap 17; aim countdown; aim reveal; tap 16
  else tap 17 16
  fi
done
`

// copyStore brings the store out as the last cut left it.
const copyStore = "rm -rf data; mkdir data; cp /var/tmp/duelbox/duelbox.db data\n"

func TestPowerCutsLoseNothingShownAndApplyNothingTwice(t *testing.T) {
	machine, random := rigtest.New(t), rand.New(rand.NewPCG(6, 0))
	machine.KeepDisk()
	machine.Build(rigtest.ARM64)
	machine.Write("duel.toml", campaign)
	machine.Write("aside.toml", "left.duelist = 'Aldric'\nright.willpower = 99\n")
	machine.Run(playVerbs + `./duelbox roster add Aldric willpower=60 --data /var/tmp/duelbox
for _ in 1 2; do ./duelbox duel open aside.toml --data /var/tmp/duelbox; done
start_box duel.toml; rest; powercut`)

	var before []storetest.History
	reveals := 0
	for cut := 0; cut <= *cuts; cut++ {
		// Delays run from 0.2 s before the press, in seconds.
		aim := []struct {
			moment      string
			least, most float64
		}{{"countdown", 0, 1.1}, {"roster", 0, 0.3}, {"reveal", 1, 2.5}, {"any", 0, 5}}[cut%4]
		script := fmt.Sprintf("moment=%s inputs=%d delay=%.3f\n"+playUntilCut, aim.moment, random.IntN(2), aim.least+random.Float64()*(aim.most-aim.least))
		if cut == *cuts {
			script = ""
		}
		shown := machine.Read("shown.log")
		result := machine.Run(playVerbs + copyStore + script)

		stored := readStore(t, filepath.Join(machine.Dir, "data"))
		checkNothingIsLost(t, before, stored, shown, reveals)
		before, reveals = stored, countReveals(result.Bus)
	}
	for _, history := range before[asides:] {
		checkRolls(t, history)
	}
	t.Logf("%d cuts in %d duels, with %d reveals", *cuts, len(before), storedReveals(before))
}

// readStore returns every duel, having checked that the roster holds each win once.
func readStore(t *testing.T, dir string) []storetest.History {
	t.Helper()
	st, err := store.Open(dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer st.Close()
	if st.Notice() != "" {
		t.Fatal(st.Notice())
	}
	want := big.NewRat(60, 1)
	duels := storetest.Histories(t, st.Snapshot())
	for _, history := range duels {
		if history.Record.Over && history.Record.Winner == engine.LeftWins {
			want.Add(want, big.NewRat(1, growth))
		}
	}
	if aldric, err := st.Duelist("Aldric"); err != nil || aldric.Values["willpower"].Rat().Cmp(want) != 0 {
		t.Fatalf("Aldric's Willpower is %v (%v), want %v", aldric.Values["willpower"], err, want)
	}
	aldric, _ := st.Duelist("Aldric")
	power, drained := aldric.Now["power"]
	if !drained {
		power = 60
	}
	for _, aside := range duels[:asides] {
		if last := aside.Steps[len(aside.Steps)-1]; last.Over || last.Standings[engine.Left].Tracks[0].Value != power {
			t.Fatalf("Aldric has %d Power, and duel %d stands at %+v", power, aside.Record.ID, last.Standings)
		}
	}
	return duels
}

func checkNothingIsLost(t *testing.T, before, after []storetest.History, shown string, reveals int) {
	t.Helper()
	for i, was := range before {
		if i >= len(after) || len(after[i].Steps) < len(was.Steps) || !reflect.DeepEqual(after[i].Steps[:len(was.Steps)], was.Steps) {
			t.Fatalf("duel %d has lost or changed a step", was.Record.ID)
		}
	}
	if stored := storedReveals(after) - storedReveals(before); stored < reveals {
		t.Fatalf("the screen showed %d reveals, and %d are stored", reveals, stored)
	}
	var stored [][]engine.Event
	for _, history := range after {
		for i, step := range history.Steps {
			stored = append(stored, history.Record.Entry(i, step, engine.Public).Events)
		}
	}
	for line := range strings.Lines(shown) {
		var view struct{ Events []engine.Event }
		if err := json.Unmarshal([]byte(line), &view); err != nil {
			continue // the cut came in the middle of it
		}
		if !slices.ContainsFunc(stored, func(events []engine.Event) bool { return reflect.DeepEqual(events, view.Events) }) {
			t.Fatalf("shown but not stored: %s", line)
		}
	}
}

func storedReveals(duels []storetest.History) (reveals int) {
	for _, history := range duels {
		for _, step := range history.Steps {
			if step.Moves[engine.Left] != "" && step.Moves[engine.Right] != "" {
				reveals++
			}
		}
	}
	return reveals
}

// countReveals counts the times that the screen came back from being all lit,
// which is how a reveal is hidden while it is written.
func countReveals(bus rigtest.BusLog) (reveals int) {
	var lit output.Picture
	for page := range lit {
		copy(lit[page][:], slices.Repeat([]byte{0xFF}, output.Width))
	}
	frames := bus.Replay(hw.SSD1306).Frames
	for i := 1; i < len(frames); i++ {
		if frames[i-1].Screen == lit {
			reveals++
		}
	}
	return reveals
}

// checkRolls plays a duel again from its seed, with no cuts, and expects the same dice.
func checkRolls(t *testing.T, history storetest.History) {
	t.Helper()
	again, err := duel.New(duel.Record{Setup: history.Record.Setup, Seed: history.Record.Seed}, nil)
	if err != nil {
		t.Fatal(err)
	}
	sums := func(step duel.Step) (sums []engine.Sum) {
		for _, event := range step.Events {
			sums = append(sums, event.Sums...)
		}
		return sums
	}
	for _, step := range history.Steps[1:] {
		for _, line := range step.Input {
			if err := again.Apply(line); err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(sums(again.Last()), sums(step)) {
			t.Fatalf("duel %d rolled %v, and without cuts %v", history.Record.ID, sums(step), sums(again.Last()))
		}
	}
}
