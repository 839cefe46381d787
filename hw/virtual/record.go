package virtual

import (
	"slices"
	"time"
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

// record is called under the lock.
func (b *Board) record(wire Wire, data ...byte) {
	if b.recording {
		b.transfers = append(b.transfers, Transfer{time.Now(), wire, slices.Clone(data)})
	}
}
