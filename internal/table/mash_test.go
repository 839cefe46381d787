package table_test

import (
	"flag"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/internal/referee"
	"duelbox/internal/table/tabletest"
)

var presses = flag.Int("presses", 2500, "how many random presses to make")

// escape gets from anywhere to a new duel's first reveal, as a GM would.
func escape(t *testing.T, box *tabletest.Box) {
	t.Helper()
	for button := range hw.Button(hw.Buttons) {
		box.Virtual.Set(button, false)
	}
	for tries := 0; ; tries++ {
		time.Sleep(9 * time.Second)
		scene := box.Scene()
		menu, _ := scene.(display.Menu)
		_, dial := scene.(display.Dial)
		message, _ := scene.(display.Message)
		_, setup := scene.(display.Setup)
		switch {
		case tries == 60:
			t.Fatalf("a dead end at %+v", scene)
		case menu.Title == "GM":
			if open := box.Referee.Now().Open(); len(open) == referee.MaxOpen {
				box.GM.Say(open[0].Record.ID, "gm end")
				continue
			}
			pick(t, box, "New duel", "1 Clash")
			box.Press(hw.Next)
			pick(t, box, "Use the example")
			box.Press(hw.OK)
			time.Sleep(9 * time.Second)
			box.Press(hw.Left1, hw.Right2)
			box.Rest()
			equal(t, "turn", box.View().Turn, 1)
			return
		case menu.Title == "Convention":
			pick(t, box, "Switch it off")
		case setup:
			box.Press(hw.Back)
		case dial, message.Title == "Leave?":
			box.Press(hw.OK)
		case box.Referee.Now().Demo.On && menu.Title == "":
			box.Virtual.Set(hw.Back, true)
			box.Hold(hw.OK, 4*time.Second)
			box.Virtual.Set(hw.Back, false)
		default:
			box.Press(hw.Back, hw.Back)
			if _, atRest := box.Scene().(display.Duel); atRest || box.Now().Busy {
				box.Press(hw.OK)
			}
		}
	}
}

func TestMashingFindsNoPanicDeadEndOrLeak(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t, func(_ *tabletest.Box, o *tabletest.Options) {
			o.Network, o.PowerOff = &wifi{}, func() error { return nil }
		})
		box.GM.Enrol(aldric + "[[duelist]]\nname = 'Shade'\nwillpower = 77\nhidden = true")
		for range 3 {
			box.Open("left.duelist = 'Aldric'\nright.duelist = 'Shade'")
		}
		random, goroutines, seen := seeded(7), runtime.NumGoroutine(), map[string]int{}
		const bout = 500
		for made := 0; made < *presses; made += bout {
			// Some bouts favour the GM's buttons, so as to get deep into the menus.
			gmShare := []float64{0.02, 0.2, 0.6, 0.9}[random.IntN(4)]
			gmButtons := []hw.Button{hw.Back, hw.Next, hw.Next, hw.Next, hw.Next, hw.OK, hw.OK}
			for range bout {
				button := hw.Button(random.IntN(2 * engine.Buttons))
				if random.Float64() < gmShare {
					button = gmButtons[random.IntN(len(gmButtons))]
				}
				box.Virtual.Set(button, true)
				time.Sleep(6 * time.Millisecond)
				switch random.IntN(40) {
				case 0:
					time.Sleep(1500 * time.Millisecond)
				case 1:
					continue // left down, under the presses that follow
				}
				box.Virtual.Set(button, false)
				time.Sleep(time.Duration(15+random.IntN(3)*random.IntN(400)) * time.Millisecond)
				seen[fmt.Sprintf("%T", box.Scene())]++
				seen[box.View().Rules]++
			}
			escape(t, box)
		}
		if now := runtime.NumGoroutine(); now > goroutines+4 {
			t.Errorf("%d goroutines have become %d", goroutines, now)
		}
		equal(t, "faults on the bus", len(box.Virtual.Faults()), 0)
		for _, name := range slices.Sorted(maps.Keys(seen)) {
			t.Logf("%8d presses on %s", seen[name], name)
		}
		t.Logf("heap: %d bytes", heap())
	})
}
