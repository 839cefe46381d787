package box_test

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/engine"
	"duelbox/engine/rulesets"
	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/hw/rig/rigtest"
	"duelbox/internal/referee/duel"
	"duelbox/internal/table/tabletest"
)

//go:embed testdata/play.sh
var playVerbs string

func tap(buttons ...hw.Button) string {
	line := "tap"
	for _, button := range buttons {
		line += fmt.Sprint(" ", hw.DefaultConfig().Pins[button])
	}
	return line + "; rest\n"
}

// rehearsal is a duel played on the virtual board, to be played again on the rig.
type rehearsal struct {
	seed   uint64
	script string
	took   time.Duration
	view   string
	screen output.Picture
}

func rehearse(t *testing.T, ruleset int, seed uint64) (r rehearsal) {
	synctest.Test(t, func(t *testing.T) {
		box, start := tabletest.Start(t, tabletest.Seed(seed)), time.Now()
		press := func(buttons ...hw.Button) {
			box.Press(buttons...)
			box.Rest()
			r.script += tap(buttons...)
		}
		// New duel, the ruleset's number, start, and close any advice.
		press(hw.OK, hw.OK, tabletest.Button(engine.Left, ruleset+1), hw.OK, hw.Back)
		for random := rand.New(rand.NewPCG(seed, 0)); !box.View().Over; {
			press(tabletest.Presses(box.View(), random)...)
		}
		r.seed, r.took = seed, time.Since(start)
		time.Sleep(2 * time.Second)
		r.view, r.screen = string(duel.PublicJSON(0, box.Now().View(engine.Public), nil)), box.Virtual.Look().Screen
	})
	return r
}

func TestEachRulesetIsPlayedOnTheRigFromTheMenu(t *testing.T) {
	for i, rules := range rulesets.All {
		t.Run(rules.Name, func(t *testing.T) {
			machine := rigtest.New(t)
			machine.Build(rigtest.ARMv6)
			// The rig plays in real time, so take the shortest of a few duels.
			want := rehearse(t, i, 1)
			for seed := uint64(2); seed <= 6; seed++ {
				if other := rehearse(t, i, seed); other.took < want.took {
					want = other
				}
			}
			result := machine.Run(fmt.Sprintf("%sstart_box --seed %d\n%ssleep 2; snap end; public >end.json", playVerbs, want.seed, want.script))
			if got := machine.Read("end.json"); got != want.view || strings.Contains(got, `"winner":null`) {
				t.Errorf("the rig ended at\n%s\nand the virtual board at\n%s", got, want.view)
			}
			film := result.Bus.Replay(hw.SSD1306)
			if len(film.Faults) > 0 || film.Snaps["end"].Screen != want.screen {
				t.Errorf("the last picture differs, or the bus has faults: %v", film.Faults)
			}
		})
	}
}
