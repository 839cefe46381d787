package hw_test

import (
	"errors"
	"image/color"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"duelbox/hw"
	"duelbox/hw/output"
	"duelbox/hw/virtual"
	"duelbox/hw/virtual/virtualtest"
)

func TestTheStripsBytes(t *testing.T) {
	cfg := hw.DefaultConfig()
	cfg.LEDs.Count = 3
	onBench(t, cfg, nil, func(b bench) {
		lights := output.Lights{Strip: []color.RGBA{{R: 1, G: 2, B: 3}, {R: 0xFF}}}
		b.Light(lights)
		b.wantSent(virtual.SPI, "00 00 00 00 E8 03 02 01 E8 00 00 FF E8 00 00 00 00 00 00 00 00")
		if got, want := b.v.Look().Strip, []color.RGBA{{1, 2, 3, 255}, {255, 0, 0, 255}, {0, 0, 0, 255}}; !slices.Equal(got, want) {
			b.t.Errorf("the strip shows %v", got)
		}
		b.Light(lights)
		b.wantSent(virtual.SPI)
	})
}

func TestTheStripStaysWithinItsCurrent(t *testing.T) {
	cfg := hw.DefaultConfig()
	cfg.LEDs.Brightness = 100
	white := color.RGBA{255, 255, 255, 255}
	onBench(t, cfg, nil, func(b bench) {
		// A white LED draws 60 mA at level 31, so 500 mA is 8 at that level, or 24 at level 10.
		for count, level := range map[int]byte{8: 31, 24: 10} {
			b.Light(output.Lights{Strip: slices.Repeat([]color.RGBA{white}, count)})
			if got := b.sent(virtual.SPI)[0][4] & 31; got != level {
				b.t.Errorf("%d white LEDs at level %d, want %d", count, got, level)
			}
		}
	})
}

func TestAWS2812StripsBytes(t *testing.T) {
	cfg := hw.DefaultConfig()
	cfg.LEDs.Chip, cfg.LEDs.Count, cfg.LEDs.Brightness = hw.WS2812, 2, 100
	onBench(t, cfg, nil, func(b bench) {
		b.Light(output.Lights{Strip: []color.RGBA{{R: 0xFF, G: 0b00011011, B: 0x80}}})
		// At 3.2 MHz, 120 bytes are 300 µs, and the datasheet's reset is over 280.
		reset := strings.Repeat("00 ", 120)
		b.wantSent(virtual.SPI, strings.TrimSpace(reset+"88 8E E8 EE EE EE EE EE E8 88 88 88 "+strings.Repeat("88 ", 12)+reset))
		if got, want := b.v.Look().Strip, []color.RGBA{{0xFF, 0b00011011, 0x80, 255}, {0, 0, 0, 255}}; !slices.Equal(got, want) {
			b.t.Errorf("the strip shows %v", got)
		}
	})
}

func TestTheLongestWS2812StripFitsOneTransferAndItsCurrent(t *testing.T) {
	cfg := hw.DefaultConfig()
	cfg.LEDs.Chip, cfg.LEDs.Count, cfg.LEDs.Brightness = hw.WS2812, 144, 100
	onBench(t, cfg, nil, func(b bench) {
		b.Light(output.Lights{Strip: slices.Repeat([]color.RGBA{{255, 255, 255, 255}}, 144)})
		if sent := b.sent(virtual.SPI); len(sent) != 1 || len(sent[0]) > 4096 {
			b.t.Error("spidev takes at most 4096 bytes, and a second transfer would start a new frame")
		}
		// White draws 60 mA an LED, so 500 mA allows 144 of them 14.8 parts in 255.
		if got := b.v.Look().Strip[143]; got != (color.RGBA{14, 14, 14, 255}) {
			b.t.Errorf("the last LED is %v", got)
		}
	})
}

// latePort is an SPI device that is missing until it is ready.
type latePort struct {
	spi.Port
	ready atomic.Bool
}

func (p *latePort) Connect(f physic.Frequency, mode spi.Mode, bits int) (spi.Conn, error) {
	if !p.ready.Load() {
		return nil, errors.New("no such file")
	}
	return p.Port.Connect(f, mode, bits)
}

func TestAMissingSPIDeviceIsLoggedOnceAndRetried(t *testing.T) {
	var port latePort
	onBench(t, hw.DefaultConfig(), func(_ *virtualtest.Board, p *hw.Ports) { port.Port, p.Strip = p.Strip, &port }, func(b bench) {
		b.Light(output.Lights{Strip: []color.RGBA{{G: 9}}})
		b.wait(time.Minute)
		port.ready.Store(true)
		b.wait(time.Second)
		if b.v.Look().Strip[0].G != 9 || strings.Count(b.log.String(), "not answering") != 1 {
			b.t.Errorf("the strip shows %v, and the log is\n%s", b.v.Look().Strip[0], b.log)
		}
	})
}

func TestPlainLEDsLeaveSPIAlone(t *testing.T) {
	cfg := hw.DefaultConfig()
	cfg.LEDs.Kind = hw.PlainLEDs
	onBench(t, cfg, nil, func(b bench) {
		for _, lamps := range [][4]bool{{true, false, false, true}, {false, true, false, true}} {
			b.Light(output.Lights{Strip: []color.RGBA{{G: 9}}, Lamps: lamps})
			b.wantSent(virtual.SPI)
			if got := b.v.Look().Lamps; got != lamps {
				b.t.Errorf("got %v, want %v", got, lamps)
			}
		}
	})
}

func TestTheBuzzerFollowsTheNewestPattern(t *testing.T) {
	onBench(t, hw.DefaultConfig(), nil, func(b bench) {
		start := time.Now()
		b.Beep([]time.Duration{10 * ms, 20 * ms, time.Hour})
		b.wait(50 * ms)
		b.Beep([]time.Duration{5 * ms})
		b.wait(2 * time.Hour)
		var got []int
		for _, t := range b.v.Transfers() {
			got = append(got, int(t.At.Sub(start)/ms), int(t.Bytes[0]))
		}
		if want := []int{0, 1, 10, 0, 30, 1, 50, 1, 55, 0}; !slices.Equal(got, want) {
			b.t.Errorf("times and levels are %v, want %v", got, want)
		}
	})
}

func TestWithoutSoundTheBuzzerIsLeftAlone(t *testing.T) {
	cfg := hw.DefaultConfig()
	cfg.Sound = false
	onBench(t, cfg, nil, func(b bench) {
		b.Beep([]time.Duration{ms})
		b.Beep([]time.Duration{ms})
		b.wantSent(virtual.Buzzer)
	})
}
