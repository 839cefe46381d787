package hw

import (
	"bytes"
	"image/color"

	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"duelbox/hw/output"
)

// channelMilliamps is what one colour of one LED draws at full brightness.
const channelMilliamps = 20

// strip drives a strip of LEDs on an SPI port.
type strip struct {
	port spi.Port
	cfg  LEDConfig
	conn spi.Conn
	sent []byte
}

func (s *strip) show(l output.Lights) error {
	clock, encode := apa102Clock, s.encodeAPA102
	if s.cfg.Chip == WS2812 {
		clock, encode = ws2812Clock, s.encodeWS2812
	}
	if s.conn == nil {
		conn, err := s.port.Connect(clock, spi.Mode0, 8)
		if err != nil {
			return err
		}
		s.conn = conn
	}
	colours := make([]color.RGBA, s.cfg.Count)
	copy(colours, l.Strip)
	frame := encode(colours)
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

// level returns the configured brightness on a scale up to full, lowered if these colours would
// draw too much current.
func (s *strip) level(colours []color.RGBA, full int) int {
	sum := 1
	for _, c := range colours {
		sum += int(c.R) + int(c.G) + int(c.B)
	}
	wanted := (s.cfg.Brightness*full + 50) / 100
	affordable := s.cfg.Milliamps * full * 255 / (sum * channelMilliamps)
	return max(1, min(wanted, affordable))
}

// apa102Clock is slow enough for a level shifter and a metre of wire.
const apa102Clock = 2 * physic.MegaHertz

// encodeAPA102 returns a start frame, a frame for each LED, and the zeros that finish the job: 32
// bits for an SK9822 to latch, and half a clock for each LED to pass the data along.
func (s *strip) encodeAPA102(colours []color.RGBA) []byte {
	level := byte(s.level(colours, 31))
	frame := make([]byte, 4, 4+4*len(colours)+4+(len(colours)+15)/16)
	for _, c := range colours {
		frame = append(frame, 0xE0|level, c.B, c.G, c.R)
	}
	return frame[:cap(frame)]
}

// A WS2812 reads each bit from the length of a pulse, which takes four bits of SPI here: 0.31 µs
// for a 0 and 0.94 µs for a 1. With four, every byte ends low, so the pause that a Pi 4 can leave
// between bytes never falls inside a pulse.
const (
	ws2812Clock           = 3200 * physic.KiloHertz
	ws2812Zero, ws2812One = 0b1000, 0b1110
	// ws2812Reset is 300 µs of low, in bytes, which starts and latches a frame. It also takes every
	// transfer past the 96 bytes from which Linux sends it by DMA, without stalls.
	ws2812Reset = 120
)

// encodeWS2812 returns each LED's green, red and blue, dimmed, between two resets.
func (s *strip) encodeWS2812(colours []color.RGBA) []byte {
	level := s.level(colours, 255)
	pulses := [2]byte{ws2812Zero, ws2812One}
	frame := make([]byte, ws2812Reset, 2*ws2812Reset+3*4*len(colours))
	for _, c := range colours {
		for _, channel := range [...]byte{c.G, c.R, c.B} {
			dimmed := int(channel) * level / 255
			for shift := 6; shift >= 0; shift -= 2 {
				frame = append(frame, pulses[dimmed>>(shift+1)&1]<<4|pulses[dimmed>>shift&1])
			}
		}
	}
	return frame[:cap(frame)]
}
