package hw

import (
	"bytes"
	"errors"
	"image/color"
	"slices"
	"time"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"
)

const (
	// stripClock is slow enough for a level shifter and a metre of wire.
	stripClock = 2 * physic.MegaHertz
	// fullLevel is the top of an APA102's 5-bit brightness.
	fullLevel = 31
	// channelMilliamps is what one colour of one LED draws at full brightness.
	channelMilliamps = 20
)

// strip drives APA102 or SK9822 LEDs.
type strip struct {
	port spi.Port
	cfg  LEDConfig
	conn spi.Conn
	sent []byte
}

func (s *strip) show(l Lights) error {
	if s.conn == nil {
		conn, err := s.port.Connect(stripClock, spi.Mode0, 8)
		if err != nil {
			return err
		}
		s.conn = conn
	}
	frame := s.encode(l.Strip)
	if bytes.Equal(frame, s.sent) {
		return nil
	}
	s.sent = nil
	if err := s.conn.Tx(frame, nil); err != nil {
		return err
	}
	s.sent = frame
	return nil
}

// encode returns a start frame, a frame for each LED, and the zeros that finish the job: 32 bits
// for an SK9822 to latch, and half a clock for each LED to pass the data along.
func (s *strip) encode(colours []color.RGBA) []byte {
	all := make([]color.RGBA, s.cfg.Count)
	copy(all, colours)
	level := s.level(all)
	frame := make([]byte, 4, 4+4*len(all)+4+(len(all)+15)/16)
	for _, c := range all {
		frame = append(frame, 0xE0|level, c.B, c.G, c.R)
	}
	return frame[:cap(frame)]
}

// level returns the configured brightness, lowered if these colours would draw too much current.
func (s *strip) level(colours []color.RGBA) byte {
	sum := 1
	for _, c := range colours {
		sum += int(c.R) + int(c.G) + int(c.B)
	}
	wanted := (s.cfg.Brightness*fullLevel + 50) / 100
	affordable := s.cfg.Milliamps * fullLevel * 255 / (sum * channelMilliamps)
	return byte(max(1, min(wanted, affordable)))
}

// lamps drives the plain LEDs.
type lamps struct {
	pins  [4]Output
	sent  [4]bool
	known bool
}

func (p *lamps) show(l Lights) error {
	var err error
	for i, on := range l.Lamps {
		if !p.known || on != p.sent[i] {
			err = errors.Join(err, p.pins[i].Out(gpio.Level(on)))
		}
	}
	p.sent, p.known = l.Lamps, err == nil
	return err
}

func (l Lights) anyLit() bool {
	return l.Lamps != [4]bool{} || slices.ContainsFunc(l.Strip, func(c color.RGBA) bool { return c.R|c.G|c.B != 0 })
}

// runLights owns the LEDs. It tries a failed write again only while there is something to show.
func (b *Board) runLights(cfg LEDConfig, h *health) {
	var show func(Lights) error
	switch cfg.Kind {
	case StripLEDs:
		show = (&strip{port: b.ports.Strip, cfg: cfg}).show
	case PlainLEDs:
		show = (&lamps{pins: b.ports.Lamps}).show
	default:
		return
	}
	var lights Lights
	var retry <-chan time.Time
	for {
		select {
		case <-b.quit:
			h.note(show(Lights{}))
			return
		case lights = <-b.lights.c:
		case <-retry:
		}
		h.note(show(lights))
		if retry = nil; h.failing && lights.anyLit() {
			retry = time.After(retryEvery)
		}
	}
}

// runBuzzer owns the buzzer.
func (b *Board) runBuzzer(h *health) {
	var (
		rest []time.Duration // what is left of the pattern
		on   bool
		step <-chan time.Time
	)
	for {
		select {
		case <-b.quit:
			h.note(b.ports.Buzzer.Out(gpio.Low))
			return
		case rest = <-b.beeps.c:
			on = true
		case <-step:
			on = !on
		}
		if len(rest) == 0 {
			on, step = false, nil
		} else {
			step, rest = time.After(rest[0]), rest[1:]
		}
		h.note(b.ports.Buzzer.Out(gpio.Level(on)))
	}
}
