package hw_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"periph.io/x/conn/v3/gpio"

	"duelbox/hw"
	"duelbox/hw/virtual/virtualtest"
)

// takeInputs returns what has been reported since the last call, as in "left 1 down".
func (b bench) takeInputs() []string {
	b.wait(0)
	var got []string
	for len(b.Inputs()) > 0 {
		in := <-b.Inputs()
		got = append(got, fmt.Sprint(in.Button, " ", in.Kind))
	}
	return got
}

func (b bench) wantInputs(want ...string) {
	b.t.Helper()
	got := b.takeInputs()
	if !slices.Equal(got, want) {
		b.t.Errorf("got %q, want %q", got, want)
	}
}

// chatter works a contact: closed for the first time given, open for the next, and so on.
func (b bench) chatter(button hw.Button, times ...time.Duration) {
	for i, d := range times {
		b.v.Set(button, i%2 == 0)
		b.wait(d)
	}
}

func TestEveryButtonIsOnItsOwnPin(t *testing.T) {
	names := strings.Split("left 1,left 2,left 3,left 4,left 5,left 6,right 1,right 2,right 3,right 4,right 5,right 6,back,next,OK", ",")
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		for i, name := range names {
			b.v.Press(hw.Button(i))
			b.wantInputs(name+" down", name+" up")
		}
	})
}

func TestAPressCountsAfterFourSteadyMilliseconds(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		b.chatter(hw.OK, 4*ms-1)
		b.wantInputs()
		b.wait(1)
		b.wantInputs("OK down")
	})
}

func TestBounceCountsOnce(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		b.chatter(hw.Left2, ms/10, ms/2, ms, ms, 3*ms, 2*ms, 80*ms, 2*ms, ms, 9*ms, 5*ms, 50*ms)
		b.wantInputs("left 2 down", "left 2 up")
	})
}

func TestNoiseIsNoPress(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		b.chatter(hw.Right3, 0, 50*ms, ms/100, 50*ms, 3*ms, 50*ms)
		// Spikes timed so that one begins just as the one before it would have settled.
		for range 50 {
			b.chatter(hw.Right3, ms/2, 4*ms)
		}
		b.wantInputs()
	})
}

func TestANoisyWireDoesNotDelayOtherButtons(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		b.v.Set(hw.Left1, true)
		b.chatter(hw.Right1, ms, ms, ms, ms)
		b.wantInputs("left 1 down")
	})
}

func TestSimultaneousPressesEachCountOnce(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		for _, kind := range []hw.InputKind{hw.Down, hw.Up} {
			var want []string
			for button := range hw.Button(hw.Buttons) {
				b.v.Set(button, kind == hw.Down)
				want = append(want, fmt.Sprint(button, " ", kind))
			}
			b.wait(50 * ms)
			b.wantInputs(want...)
		}
	})
}

func TestAHeldButtonCountsOnceAndThenIsStuck(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		b.chatter(hw.Back, 9*time.Second)
		b.wantInputs("back down")
		b.wait(time.Hour)
		b.wantInputs("back stuck")
		b.v.Press(hw.Next)
		b.wantInputs("next down", "next up")
		b.chatter(hw.Back, 0, 50*ms, 50*ms)
		b.wantInputs("back up", "back down")
	})
}

func TestAButtonDownAtPowerOnIsNoPress(t *testing.T) {
	hold := func(v *virtualtest.Board, _ *hw.Ports) { v.Set(hw.OK, true) }
	onBench(t, hw.DefaultConfig(), hold, func(b bench) {
		b.wantInputs("OK down at start")
		b.wait(time.Minute)
		b.wantInputs("OK stuck")
		b.chatter(hw.OK, 0, 50*ms, 50*ms)
		b.wantInputs("OK up", "OK down")
	})
}

// tappedLines counts reads, and fails them as periph does: with every line low.
type tappedLines struct {
	hw.Lines
	reads  atomic.Int32
	broken atomic.Bool
}

func (l *tappedLines) tap(_ *virtualtest.Board, p *hw.Ports) { l.Lines, p.Buttons = p.Buttons, l }

func (l *tappedLines) Read(mask gpio.GPIOValue) (gpio.GPIOValue, error) {
	l.reads.Add(1)
	if l.broken.Load() {
		return 0, errors.New("input/output error")
	}
	return l.Lines.Read(mask)
}

func TestAFailedReadIsNoPress(t *testing.T) {
	var lines tappedLines
	onBench(t, hw.DefaultConfig(), lines.tap, func(b bench) {
		lines.broken.Store(true)
		b.chatter(hw.Left1, ms, 5*time.Second)
		b.wantInputs()
		lines.broken.Store(false)
		b.wait(time.Second)
		b.v.Press(hw.Left1)
		b.wantInputs("left 1 down", "left 1 up")
		if n := strings.Count(b.log.String(), "not answering"); n != 1 {
			b.t.Errorf("logged %d times, want once", n)
		}
	})
}

func TestNothingRunsWhileTheScreenIsOff(t *testing.T) {
	var lines tappedLines
	onBench(t, hw.DefaultConfig(), lines.tap, func(b bench) {
		b.show(hw.Screen{Picture: noise(1)})
		b.Beep([]time.Duration{ms})
		b.v.Press(hw.OK)
		b.show(hw.Screen{Off: true})
		b.v.Transfers()
		reads := lines.reads.Load()
		b.wait(24 * time.Hour)
		if sent := b.v.Transfers(); len(sent) != 0 || lines.reads.Load() != reads {
			b.t.Errorf("%d transfers and %d reads in an idle day", len(sent), lines.reads.Load()-reads)
		}
	})
}
