package virtual

import (
	"errors"
	"image/color"
	"os"
	"time"

	"periph.io/x/conn/v3"
	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"duelbox/hw"
	"duelbox/hw/output"
)

type edge struct {
	pin     int
	falling bool
}

// lines behaves as periph's LineSet does. It even forgets a Halt that comes when nobody is waiting.
type lines struct{ b *Board }

func (l lines) Read(mask gpio.GPIOValue) (gpio.GPIOValue, error) {
	l.b.mu.Lock()
	defer l.b.mu.Unlock()
	var high gpio.GPIOValue
	for button, down := range l.b.down {
		if !down {
			high |= 1 << button
		}
	}
	return high & mask, nil
}

func (l lines) WaitForEdge(timeout time.Duration) (int, gpio.Edge, error) {
	// A driver that waits for longer than any debouncing has taken every edge so far.
	l.b.mu.Lock()
	if len(l.b.edges) == 0 && (timeout == 0 || timeout > hw.ReleaseSettle) {
		l.b.settling = false
	}
	l.b.mu.Unlock()
	var deadline <-chan time.Time
	if timeout != 0 {
		deadline = time.After(timeout)
	}
	select {
	case e := <-l.b.edges:
		if e.falling {
			return e.pin, gpio.FallingEdge, nil
		}
		return e.pin, gpio.RisingEdge, nil
	case <-deadline:
	case <-l.b.halt:
	}
	return 0, gpio.NoEdge, os.ErrDeadlineExceeded
}

func (l lines) Halt() error {
	select {
	case l.b.halt <- struct{}{}:
	default:
	}
	return nil
}

// bus is an I2C bus with the OLED on it.
type bus struct{ b *Board }

func (bus) String() string { return "the virtual I2C bus" }

func (i bus) SetSpeed(f physic.Frequency) error {
	i.b.change(func() { i.b.bitTime = f.Period() })
	return nil
}

func (i bus) Tx(addr uint16, w, _ []byte) (err error) {
	b := i.b
	b.mu.Lock()
	bitTime := b.bitTime
	b.mu.Unlock()
	// Nine clocks for each byte and for the address, then a start and a stop.
	time.Sleep(bitTime * time.Duration(9*(len(w)+1)+2))
	b.change(func() {
		if b.unplugged || addr != b.cfg.OLED.Address {
			err = errors.New("no acknowledgement")
			return
		}
		b.panel.Write(w)
		b.record(I2C, w...)
	})
	return err
}

// port is an SPI port, and its connection, with a strip of LEDs on it.
type port struct{ b *Board }

func (port) String() string      { return "the virtual SPI port" }
func (port) Duplex() conn.Duplex { return conn.Full }

func (p port) Connect(physic.Frequency, spi.Mode, int) (spi.Conn, error) { return p, nil }

func (port) TxPackets([]spi.Packet) error { return errors.ErrUnsupported }

func (p port) Tx(w, _ []byte) error {
	p.b.change(func() {
		p.b.record(SPI, w...)
		if p.b.cfg.LEDs.Chip == hw.WS2812 {
			p.shiftWS2812(w)
		} else {
			p.shiftAPA102(w)
		}
	})
	return nil
}

// shiftAPA102 gives each LED in turn a 32-bit frame that starts with three ones, after 32 zeros.
func (p port) shiftAPA102(w []byte) {
	if len(w) < 4 || [4]byte(w) != [4]byte{} {
		return
	}
	for i, f := 0, w[4:]; i < len(p.b.strip) && len(f) >= 4 && f[0] >= 0xE0; i, f = i+1, f[4:] {
		p.b.strip[i] = color.RGBA{R: f[3], G: f[2], B: f[1], A: 0xFF}
	}
}

// shiftWS2812 gives each LED in turn 24 pulses, of which a long one is a 1, for green, red and blue.
// The driver has dimmed the colours, so they are brightened again by the configured share.
func (p port) shiftWS2812(w []byte) {
	var grb, pulses, high int
	bright := func(channel int) byte { return byte(min(255, channel&0xFF*100/p.b.cfg.LEDs.Brightness)) }
	for i := range 8 * len(w) {
		if w[i/8]<<(i%8)&0x80 != 0 {
			high++
			continue
		}
		if high == 0 {
			continue
		}
		grb, pulses, high = grb<<1|min(high-1, 1), pulses+1, 0
		if led := pulses/24 - 1; pulses%24 == 0 && led < len(p.b.strip) {
			p.b.strip[led] = color.RGBA{R: bright(grb >> 8), G: bright(grb >> 16), B: bright(grb), A: 0xFF}
		}
	}
}

type lamp struct {
	b     *Board
	index int
}

func (l lamp) Out(level gpio.Level) error {
	l.b.change(func() {
		l.b.lamps[l.index] = bool(level)
		l.b.record(Wire(output.LampNames[l.index]), levelByte(level))
	})
	return nil
}

type buzzer struct{ b *Board }

func (z buzzer) Out(level gpio.Level) error {
	z.b.change(func() {
		if level == gpio.High && !z.b.buzzer {
			z.b.beeps++
		}
		z.b.buzzer = bool(level)
		z.b.record(Buzzer, levelByte(level))
	})
	return nil
}

func levelByte(level gpio.Level) byte {
	if level == gpio.High {
		return 1
	}
	return 0
}
