package table_test

import (
	"flag"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/internal/store/storetest"
	"duelbox/internal/table/tabletest"
)

var update = flag.Bool("update", false, "write the guides' pictures of the screen; look at them before committing")

// illustrate writes what the screen shows as a picture for the guides, if asked to.
func illustrate(t *testing.T, box *tabletest.Box, name string) {
	t.Helper()
	if synctest.Wait(); !*update {
		return
	}
	const scale, margin = 2, 6
	screen := box.Virtual.Look().Screen
	picture := image.NewPaletted(image.Rect(-margin, -margin, scale*output.Width+margin, scale*8*output.Pages+margin), color.Palette{color.Black, color.White})
	for y := range scale * 8 * output.Pages {
		for x := range scale * output.Width {
			picture.SetColorIndex(x, y, screen[y/scale/8][x/scale]>>(y/scale%8)&1)
		}
	}
	file, err := os.Create(filepath.Join("..", "..", "docs", "img", "screen-"+name+".png"))
	storetest.Must(t, err)
	defer file.Close()
	storetest.Must(t, png.Encode(file, picture))
}

// awaitEvent waits until a performance has come to the first event of a kind.
func awaitEvent(box *tabletest.Box, kind engine.Kind) {
	for shown := box.Now(); shown.Busy; shown = box.Now() {
		for i, event := range shown.View(engine.Public).Events {
			if event.Kind == kind && shown.Countdown == 0 && !slices.Contains(shown.Keyframe.Untold.Events, i) {
				return
			}
		}
		box.Await(shown)
	}
}

func TestTheGuideToAFirstDuel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		illustrate(t, box, "start")
		box.Press(hw.Left1)
		illustrate(t, box, "locked")
		box.Press(hw.Right2)
		awaitEvent(box, engine.Reveal)
		illustrate(t, box, "reveal")
		awaitEvent(box, engine.Rolled)
		time.Sleep(700 * time.Millisecond)
		illustrate(t, box, "sums")
		box.Rest()
		box.Tell("gm set right power 0")
		equal(t, "the winner having spoils to pick", len(showing[display.Duel](t, box).Cursor[engine.Left].Options) > 1, true)
		illustrate(t, box, "spoils")
		box.Press(hw.Left6, hw.Left6)
		box.Rest()
		equal(t, "the duel being over", box.View().Over, true)
		box.Press(hw.OK)
		illustrate(t, box, "menu")
		box.Press(hw.OK)
		illustrate(t, box, "rules")
		box.Press(hw.Left3, hw.Left2, hw.Left4)
		illustrate(t, box, "setup")
		box.Press(hw.Left6, hw.Right6)
		equal(t, "the rules", box.View().Rules, "stances")
	})
}

func TestTheGuideToAFight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := tabletest.Start(t)
		box.GM.Enrol(friends)
		box.Open("left.duelist = 'Ann'\nright.preset = 'hamatula'")
		box.Open("rules = 'stances'\nleft.duelist = 'Cat'\nright.name = 'Shaman'")
		box.Press(hw.OK, hw.OK, hw.OK)
		gm(t, box, "Another challenger", "Hamatula")
		illustrate(t, box, "challenger")
		box.Press(hw.Left6)
		time.Sleep(9 * time.Second)
		box.Press(hw.OK, hw.OK)
		illustrate(t, box, "open-duels")
		box.Press(hw.Left2)
		equal(t, "the rules on the box", box.View().Rules, "stances")
		gm(t, box, "Hold each round")
		box.Press(hw.Left1, hw.Right2)
		box.Rest()
		illustrate(t, box, "held")
		gm(t, box, "Pass time")
		illustrate(t, box, "pass-time")
		pick(t, box, "Let it pass")
		says(t, box, "End the duel?")
	})
}
