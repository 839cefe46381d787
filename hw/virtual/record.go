package virtual

import (
	"slices"
	"time"

	"duelbox/hw"
)

// Wire is where a Transfer went: I2C, SPI, Buzzer, or one of output.LampNames.
type Wire string

// The wires that are not lamps.
const (
	I2C    Wire = "i2c"
	SPI    Wire = "spi"
	Buzzer Wire = "buzzer"
)

// Transfer is one write to a bus, or to an output, whose one byte is its level: 0 or 1.
type Transfer struct {
	At    time.Time // when it ended
	Wire  Wire
	Bytes []byte
}

// Record starts keeping every transfer, for Transfers.
func (b *Board) Record() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.recording = true
}

// Transfers returns what has been recorded since it was last called. Each wire's transfers are in
// order, but different wires have different drivers, so compare one wire at a time: see On.
func (b *Board) Transfers() []Transfer {
	b.mu.Lock()
	defer b.mu.Unlock()
	transfers := b.transfers
	b.transfers = nil
	return transfers
}

// On returns the transfers that went to one wire.
func On(wire Wire, transfers []Transfer) []Transfer {
	return slices.DeleteFunc(slices.Clone(transfers), func(t Transfer) bool { return t.Wire != wire })
}

// I2CBytes counts the bytes that have reached the OLED, with one for each transfer's address:
// those that drew, and those of the slow background refresh.
func (b *Board) I2CBytes() (drawing, upkeep int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.drawingBytes, b.upkeepBytes
}

// record is called under the lock.
func (b *Board) record(wire Wire, data ...byte) {
	switch {
	case wire == I2C && hw.IsUpkeep(data):
		b.upkeepBytes += 1 + len(data)
	case wire == I2C:
		b.drawingBytes += 1 + len(data)
	}
	if b.recording {
		b.transfers = append(b.transfers, Transfer{time.Now(), wire, slices.Clone(data)})
	}
}
