//go:build !linux

package hw

import "periph.io/x/conn/v3/i2c"

// OpenPi returns ErrNoHeader: only Linux drives a Pi's header.
func OpenPi(Config) (Ports, error) { return Ports{}, ErrNoHeader }

// FindHeader returns ErrNoHeader.
func FindHeader(string) (Header, error) { return Header{}, ErrNoHeader }

// OpenI2C returns ErrNoHeader.
func OpenI2C(int) (i2c.BusCloser, error) { return nil, ErrNoHeader }

// FindTVs returns none.
func FindTVs() []Framebuffer { return nil }

// FindPads returns none.
func FindPads() []PadInfo { return nil }
