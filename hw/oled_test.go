package hw_test

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"periph.io/x/conn/v3/display/displaytest"
	"periph.io/x/conn/v3/physic"

	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/hw/virtual"
	"duelbox/hw/virtual/virtualtest"
)

func forEachModule(t *testing.T, test func(bench)) {
	for _, controller := range []hw.Controller{hw.SSD1306, hw.SSD1309, hw.SH1106} {
		for _, upsideDown := range []bool{false, true} {
			cfg := hw.DefaultConfig()
			cfg.OLED.Controller, cfg.OLED.UpsideDown = controller, upsideDown
			t.Run(fmt.Sprint(controller, " upside down ", upsideDown), func(t *testing.T) { onBench(t, cfg, nil, test) })
		}
	}
}

func (b bench) wantSent(wire virtual.Wire, want ...string) {
	b.t.Helper()
	var got []string
	for _, transfer := range b.sent(wire) {
		got = append(got, fmt.Sprintf("% X", transfer))
	}
	if !slices.Equal(got, want) {
		b.t.Errorf("sent\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func at400kHz(_ *virtualtest.Board, p *hw.Ports) { _ = p.OLED.SetSpeed(400 * physic.KiloHertz) }

func TestTheFirstFrameIsWrittenBeforeSwitchingOn(t *testing.T) {
	const common = "00 AE D5 %s A8 3F D3 00 40 20 02 %sA1 C8 DA 12 81 CC A4 A6 %s"
	for controller, c := range map[hw.Controller]struct{ clock, pump, voltages, column string }{
		hw.SSD1306: {"80", "8D 14 ", "D9 F1 DB 20", "00"},
		hw.SSD1309: {"A0", "", "D9 22 DB 34", "00"},
		hw.SH1106:  {"80", "8D 14 ", "D9 22 DB 35 AD 8B", "02"},
	} {
		cfg := hw.DefaultConfig()
		cfg.OLED.Controller = controller
		onBench(t, cfg, nil, func(b bench) {
			want := []string{fmt.Sprintf(common, c.clock, c.pump, c.voltages)}
			for page := range 8 {
				want = append(want, fmt.Sprintf("80 B%d 80 %s 80 10 40%s", page, c.column, strings.Repeat(" 00", 128)))
			}
			b.show(hw.Screen{})
			b.wantSent(virtual.I2C, append(want, "00 AF")...)
		})
	}
}

func TestEachChangedRunIsSentWithAWholeAddress(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		var g hw.Screen
		b.show(g)
		b.sent(virtual.I2C)
		b.show(g)
		b.wantSent(virtual.I2C)

		g.Picture[2][0x21] = 1
		g.Picture[2][0x2A] = 2 // a gap of 8 costs the same as a new address, and saves a transfer
		g.Picture[2][0x34] = 3 // a gap of 9 costs more
		g.Picture[5][0x35] = 4 // the controller is already at this column
		b.show(g)
		b.wantSent(virtual.I2C,
			"80 B2 80 01 80 12 40 01 00 00 00 00 00 00 00 00 02",
			"80 B2 80 04 80 13 40 03",
			"80 B5 80 05 80 13 40 04")
	})
}

func TestAnyRunOfFramesEndsOnTheScreen(t *testing.T) {
	forEachModule(t, func(b bench) {
		random := rand.New(rand.NewPCG(1, 2))
		g := hw.Screen{Picture: noise(1)}
		for i := range 400 {
			for range random.IntN(1 << random.IntN(10)) {
				g.Picture[random.IntN(8)][random.IntN(128)] = byte(random.Uint32())
			}
			g.AtOnce, g.Dim = random.IntN(5) == 0, random.IntN(5) == 0
			b.show(g)
			b.wantScreen(g.Picture, fmt.Sprint("after frame ", i))
			if b.v.Look().Dim != g.Dim {
				b.t.Fatalf("frame %d: dim is not %v", i, g.Dim)
			}
			b.wait(time.Duration(random.IntN(400)) * ms)
		}
	})
}

// wantOneReveal checks that no transfer but the last shows any of after.
func (b bench) wantOneReveal(panel *virtual.Panel, before, after output.Picture) {
	b.t.Helper()
	var allOn output.Picture
	for page := range allOn {
		allOn[page] = [128]byte(bytes.Repeat([]byte{0xFF}, 128))
	}
	transfers := b.sent(virtual.I2C)
	for i, transfer := range transfers {
		panel.Write(transfer)
		switch screen := panel.Screen(); {
		case i == len(transfers)-1 && (screen != after || len(transfer) != 2):
			b.t.Errorf("the last transfer, % X, is not the one command that reveals", transfer)
		case i < len(transfers)-1 && screen != before && screen != allOn && screen != output.Picture{}:
			b.t.Errorf("transfer %d of %d shows part of the reveal", i+1, len(transfers))
		}
	}
}

func TestOneTransferMakesTheRevealVisible(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		b.show(hw.Screen{Picture: noise(1)})
		b.show(hw.Screen{Picture: noise(2), AtOnce: true})
		b.wantOneReveal(virtual.NewPanel(hw.SSD1306), noise(1), noise(2))
	})
}

func TestAReplacedRevealIsStillShownAtOnce(t *testing.T) {
	onBench(t, hw.DefaultConfig(), at400kHz, func(b bench) {
		b.show(hw.Screen{Picture: noise(1)}) // keeps the bus busy for 25 ms
		b.show(hw.Screen{Picture: noise(2), AtOnce: true})
		b.show(hw.Screen{Picture: noise(3)})
		b.wait(100 * ms)
		b.wantOneReveal(virtual.NewPanel(hw.SSD1306), noise(1), noise(3))
	})
}

func TestAReplugIsNoticedWithinTwoSeconds(t *testing.T) {
	forEachModule(t, func(b bench) {
		b.show(hw.Screen{Picture: noise(1)})
		for i, away := range []time.Duration{300 * ms, 1700 * ms, time.Minute} {
			b.v.Unplug()
			picture := noise(1)
			if i == 2 {
				picture = noise(2)
				b.show(hw.Screen{Picture: picture})
			}
			b.wait(away)
			b.v.Plug()
			b.wait(300 * ms)
			b.wantScreen(picture, fmt.Sprint("after ", away, " unplugged"))
		}
		if n := strings.Count(b.log.String(), "not answering"); n != 3 {
			b.t.Errorf("logged %d times for 3 faults", n)
		}
	})
}

func TestAPanelRepluggedWhileOffWakes(t *testing.T) {
	forEachModule(t, func(b bench) {
		b.show(hw.Screen{Picture: noise(1)})
		b.show(hw.Screen{Picture: noise(1), Off: true})
		b.wantScreen(output.Picture{}, "when off")
		b.v.BrownOut()
		b.show(hw.Screen{Picture: noise(1)})
		b.wantScreen(noise(1), "on waking")
	})
}

func TestABrownOutHealsEvenUnderAnimation(t *testing.T) {
	forEachModule(t, func(b bench) {
		g := hw.Screen{Picture: noise(1), Dim: true}
		b.show(g)
		b.wait(1234 * ms)
		b.v.BrownOut()
		for range 90 {
			g.Picture[3][64]++
			b.show(g)
			b.wait(100 * ms)
		}
		b.wantScreen(g.Picture, "9 s after a brown-out")
		if !b.v.Look().Dim {
			b.t.Error("the contrast was not restored")
		}
	})
}

func TestUpkeepIsSlowAndCountedApart(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		b.show(hw.Screen{Picture: noise(1)})
		b.sent(virtual.I2C)
		b.wait(100 * time.Second)
		bytesOf := map[bool]int{} // by whether they are upkeep, with one for each transfer's address
		for _, transfer := range b.sent(virtual.I2C) {
			bytesOf[hw.IsUpkeep(transfer)] += 1 + len(transfer)
		}
		if drawing, upkeep := bytesOf[false], bytesOf[true]; drawing != 0 || upkeep/100 < 128 || upkeep/100 > 180 {
			b.t.Errorf("a still picture took %d bytes to draw, and %d a second to keep", drawing, upkeep/100)
		}
	})
}

// The clock is simulated, so this is the drivers' share of a press: the debouncing and the bus.
func TestAMarkNeverWaitsLongBehindUpkeep(t *testing.T) {
	onBench(t, hw.DefaultConfig(), at400kHz, func(b bench) {
		var g hw.Screen
		b.show(g)
		for i := range 1000 {
			b.wait(100*ms + 337*time.Microsecond)
			b.v.Set(hw.Left1, true)
			<-b.Inputs()
			for x := range 16 {
				g.Picture[4][x]++
			}
			b.Show(g)
			b.wait(5 * ms)
			b.wantScreen(g.Picture, fmt.Sprint("9 ms after press ", i))
			b.v.Set(hw.Left1, false)
			<-b.Inputs()
		}
	})
}

func TestTheWrongControllerIsReadableAndCanBeChanged(t *testing.T) {
	for actual, wrong := range map[hw.Controller]hw.Controller{hw.SSD1306: hw.SH1106, hw.SH1106: hw.SSD1306} {
		cfg := hw.DefaultConfig()
		cfg.OLED.Controller = actual
		onBench(t, cfg, nil, func(b bench) {
			picture := noise(1)
			b.show(hw.Screen{Picture: picture})
			b.SetController(wrong)
			b.wait(0)
			if screen := b.v.Look().Screen; screen == picture || !bytes.Contains(screen[0][:], picture[0][2:126]) {
				b.t.Errorf("an %s driven as an %s does not show the picture shifted", actual, wrong)
			}
			b.SetController(actual)
			b.wait(0)
			b.wantScreen(picture, "with the right controller")
		})
	}
}

func TestTheOLEDIsAPeriphDisplay(t *testing.T) {
	cfg := hw.DefaultConfig()
	v := virtualtest.New(cfg)
	if err := hw.NewOLED(v.Ports().OLED, cfg.OLED).Draw(image.Rect(3, 9, 5, 11), image.White, image.Point{}); err != nil {
		t.Fatal(err)
	}
	if want := (output.Picture{1: {3: 0b110, 4: 0b110}}); v.Look().Screen != want {
		t.Error("the square is not where it was drawn")
	}
}

func TestAnyPeriphDisplayCanStandIn(t *testing.T) {
	other := &displaytest.Drawer{Img: image.NewNRGBA(image.Rect(0, 0, 128, 64))}
	onBench(t, hw.DefaultConfig(), func(_ *virtualtest.Board, p *hw.Ports) { p.Display = other }, func(b bench) {
		b.show(hw.Screen{Picture: output.Picture{1: {3: 0b10}}})
		b.wait(2 * time.Second)
		if other.Img.NRGBAAt(3, 9).R != 0xFF || other.Img.NRGBAAt(3, 8).R != 0 {
			b.t.Error("the pixel is not where it was drawn")
		}
		b.wantSent(virtual.I2C)
	})
}
