package hw

import (
	"errors"
	"fmt"
	"strings"
)

// ErrNoHeader means that this computer has no Raspberry Pi header.
var ErrNoHeader = errors.New("no Raspberry Pi header found")

// ErrPinHeld means that a driver or a program other than a box has one of the config's pins.
var ErrPinHeld = errors.New("a pin is in use")

// IsBox reports whether the holder of a pin is a running box.
func IsBox(holder string) bool { return strings.HasPrefix(holder, "duelbox") }

// StripDevice is the SPI device that a strip is on.
const StripDevice = "/dev/spidev0.0"

// Device returns the I2C device that the OLED is on.
func (c OLEDConfig) Device() string { return fmt.Sprint("/dev/i2c-", c.Bus) }

// Header is the GPIO chip behind the 40 pins.
type Header struct {
	Label string
	// Holders names who had each BCM pin when this process first looked, or "" where it was free.
	Holders [LastPin + 1]string
}
