package virtual

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periph.io/x/conn/v3/gpio"

	"duelbox/hw"
	"duelbox/hw/output"
)

func TestASlowWatcherGetsTheNewestAndMissesNoBeep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(hw.DefaultConfig())
		ctx, cancel := context.WithCancel(t.Context())
		looks := b.Watch(ctx)
		<-looks
		ports := b.Ports()
		for _, out := range []hw.Output{ports.Buzzer, ports.Lamps[0]} {
			_ = out.Out(gpio.High)
			_ = out.Out(gpio.Low)
		}
		_ = ports.Lamps[1].Out(gpio.High)
		synctest.Wait()
		for _, buzzer := range []bool{true, false} {
			if look := <-looks; look.Buzzer != buzzer || look.Lamps != [4]bool{1: true} {
				t.Errorf("buzzer %v and lamps %v, want %v and the second lamp", look.Buzzer, look.Lamps, buzzer)
			}
		}
		_ = ports.Lamps[1].Out(gpio.High)
		synctest.Wait()
		cancel()
		if _, open := <-looks; open {
			t.Error("a Look came though nothing changed")
		}
	})
}

func TestAPanelWakesWithNoiseInItsMemory(t *testing.T) {
	p := NewPanel(hw.SSD1306)
	if p.Screen() != (output.Picture{}) {
		t.Error("lit at power-on")
	}
	p.Write([]byte{0x00, 0x8D, 0x14, 0xAF})
	if p.Screen() == (output.Picture{}) {
		t.Error("the memory is clear at power-on")
	}
}

func TestAPanelNamesTrafficThatWouldFail(t *testing.T) {
	for want, transfer := range map[string][]byte{
		"charge pump":  {0x00, 0xAF},
		"stray bits":   {0x01, 0xE3},
		"waited":       {0x80, 0x81, 0x40, 0x00},
		"does not fit": {0x00, 0xA8, 0x1F},
		"unknown":      {0x00, 0xFF},
		"only page":    {0x00, 0x20, 0x00},
	} {
		p := NewPanel(hw.SSD1306)
		p.Write(transfer)
		if faults := p.Faults(); len(faults) != 1 || !strings.Contains(faults[0], want) {
			t.Errorf("% X: got %q, want %q", transfer, faults, want)
		}
	}
}

func TestAPanelTakesOnlyAWholeAddress(t *testing.T) {
	parts := []byte{0xB2, 0x01, 0x12}
	for sent := range 1 << len(parts) {
		p := NewPanel(hw.SSD1306)
		for i, command := range parts {
			if sent>>i&1 != 0 {
				p.Write([]byte{0x00, command})
			}
		}
		p.Write([]byte{0x40, 0xFF})
		if allowed := sent == 0b000 || sent == 0b111; allowed != (len(p.Faults()) == 0) {
			t.Errorf("with the parts %03b, the faults are %q", sent, p.Faults())
		}
	}
}

func TestAnSH1106TakesItsDCDCCommandOnlyWhileOff(t *testing.T) {
	p := NewPanel(hw.SH1106)
	if p.Write([]byte{0x00, 0xAD, 0x8B, 0xAF}); len(p.Faults()) != 0 {
		t.Errorf("refused while off: %q", p.Faults())
	}
	if p.Write([]byte{0x00, 0xAD, 0x8B}); len(p.Faults()) != 1 {
		t.Errorf("while on, the faults are %q", p.Faults())
	}
}

// starvedLines wakes its driver late, as a busy machine does.
type starvedLines struct{ hw.Lines }

func (l starvedLines) WaitForEdge(timeout time.Duration) (int, gpio.Edge, error) {
	defer time.Sleep(3 * pressTime)
	return l.Lines.WaitForEdge(timeout)
}

func TestAPressReachesADriverThatRunsLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(hw.DefaultConfig())
		ports := b.Ports()
		ports.Buttons = starvedLines{ports.Buttons}
		board := hw.NewBoard(ports, hw.DefaultConfig(), slog.New(slog.DiscardHandler))
		defer board.Close()
		go b.Press(hw.Right1)
		for _, want := range []hw.InputKind{hw.Down, hw.Up} {
			select {
			case got := <-board.Inputs():
				if got != (hw.Input{Button: hw.Right1, Kind: want}) {
					t.Fatalf("got %v, want right 1 %v", got, want)
				}
			case <-time.After(time.Minute):
				t.Fatal("the press was lost")
			}
		}
		time.Sleep(time.Second)
	})
}
