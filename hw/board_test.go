package hw_test

import (
	"bytes"
	"log/slog"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/hw/virtual"
	"duelbox/hw/virtual/virtualtest"
)

const ms = time.Millisecond

// bench is the drivers on a virtual board, in a synctest bubble.
type bench struct {
	*hw.Board
	t   *testing.T
	v   *virtualtest.Board
	log *bytes.Buffer
}

// onBench runs test. Before the drivers start, prepare may alter the board or its ports.
func onBench(t *testing.T, cfg hw.Config, prepare func(*virtualtest.Board, *hw.Ports), test func(bench)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := bench{t: t, v: virtualtest.New(cfg), log: &bytes.Buffer{}}
		b.v.Record()
		ports := b.v.Ports()
		if prepare != nil {
			prepare(b.v, &ports)
		}
		b.Board = hw.NewBoard(ports, cfg, slog.New(slog.NewTextHandler(b.log, nil)))
		defer b.Close()
		test(b)
		if faults := b.v.Faults(); faults != nil {
			t.Errorf("the panel found faults: %q", faults)
		}
	})
}

func (b bench) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (b bench) show(g hw.Screen) {
	b.Show(g)
	synctest.Wait()
}

// sent returns the bytes of each transfer on a wire since the last call for any wire.
func (b bench) sent(wire virtual.Wire) [][]byte {
	synctest.Wait()
	var all [][]byte
	for _, t := range virtual.On(wire, b.v.Transfers()) {
		all = append(all, t.Bytes)
	}
	return all
}

func (b bench) wantScreen(want output.Picture, when string) {
	b.t.Helper()
	if b.v.Look().Screen != want {
		b.t.Errorf("the wrong picture is on the screen %s", when)
	}
}

func noise(seed uint64) output.Picture {
	var p output.Picture
	random := rand.New(rand.NewPCG(seed, 0))
	for page := range p {
		for x := range p[page] {
			p[page][x] = byte(random.Uint32())
		}
	}
	return p
}

func TestCloseLeavesTheBoardDarkAndSilent(t *testing.T) {
	cfg := hw.DefaultConfig()
	cfg.LEDs.Kind = hw.PlainLEDs
	onBench(t, cfg, nil, func(b bench) {
		b.Show(hw.Screen{Picture: noise(1)})
		b.Light(output.Lights{Lamps: [4]bool{true, true, true, true}})
		b.Beep([]time.Duration{time.Hour})
		b.wait(ms)
		if err := b.Close(); err != nil {
			b.t.Fatal(err)
		}
		if look := b.v.Look(); look.Screen != (output.Picture{}) || look.Lamps != [4]bool{} || look.Buzzer {
			b.t.Errorf("after Close: lamps %v, buzzer %v, or the screen is lit", look.Lamps, look.Buzzer)
		}
	})
}

func TestHeaderPinsMatchThePublishedHeader(t *testing.T) {
	// The header in order, from Raspberry Pi's documentation, with -1 for power and ground.
	header := []int{
		-1, -1, 2, -1, 3, -1, 4, 14, -1, 15, 17, 18, 27, -1, 22, 23, -1, 24, 10, -1,
		9, 25, 11, 8, -1, 7, 0, 1, 5, -1, 6, 12, 13, -1, 19, 16, 26, 20, -1, 21,
	}
	for i, bcm := range header {
		if bcm >= 0 && hw.HeaderPin(bcm) != i+1 {
			t.Errorf("GPIO %d is at %d, want %d", bcm, hw.HeaderPin(bcm), i+1)
		}
	}
}
