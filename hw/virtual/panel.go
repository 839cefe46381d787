package virtual

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"duelbox/hw"
	"duelbox/hw/output"
)

// Panel is a model of an OLED module: an SSD1306, SSD1309 or SH1106 controller in page mode, and its
// screen. It shares no constant with the driver, so that each checks the other.
type Panel struct {
	sh1106, ssd1309 bool
	memory          [output.Pages][]byte
	faults          []string

	pending      []byte // a command that waits for its arguments
	page, column int
	addressed    addressParts // sent since the last byte of data

	on, pump, allOn, inverse bool
	remap, scanDown          bool
	startLine, offset        int
	contrast                 byte
}

// addressParts is a set of the three commands that make up an address.
type addressParts uint8

const (
	pagePart addressParts = 1 << iota
	lowerColumnPart
	higherColumnPart
	wholeAddress = pagePart | lowerColumnPart | higherColumnPart
)

// NewPanel returns a module as it is at power-on: asleep, with noise in its memory.
func NewPanel(c hw.Controller) *Panel {
	p := &Panel{sh1106: c == hw.SH1106, ssd1309: c == hw.SSD1309}
	p.Reset()
	return p
}

// Reset is a loss of power. Only the list of faults survives it.
func (p *Panel) Reset() {
	// An SH1106 starts with its converter on, and an SSD1309's module has its own.
	*p = Panel{sh1106: p.sh1106, ssd1309: p.ssd1309, faults: p.faults, pump: p.sh1106 || p.ssd1309, contrast: 0x7F}
	columns := 128
	if p.sh1106 {
		columns = 132
	}
	for page := range p.memory {
		p.memory[page] = make([]byte, columns)
		for x := range columns {
			p.memory[page][x] = byte((page*columns+x)*167) | 1
		}
	}
}

// Faults lists each way in which the traffic so far would have failed on a real module, or has gone
// beyond what is modelled.
func (p *Panel) Faults() []string { return slices.Clone(p.faults) }

func (p *Panel) fault(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(p.faults, text) {
		p.faults = append(p.faults, text)
	}
}

// Write takes one I2C transfer, without its address.
func (p *Panel) Write(transfer []byte) {
	const continuation, isData = 0x80, 0x40
	for len(transfer) > 0 {
		control, payload := transfer[0], transfer[1:]
		if control&^(continuation|isData) != 0 {
			p.fault("control byte %#02x has stray bits", control)
		}
		if control&continuation != 0 && len(payload) > 1 {
			payload = payload[:1]
		}
		for _, b := range payload {
			if control&isData != 0 {
				p.store(b)
			} else {
				p.commandByte(b)
			}
		}
		transfer = transfer[1+len(payload):]
	}
}

func (p *Panel) store(b byte) {
	if len(p.pending) > 0 {
		p.fault("data came while command %#02x waited for its argument", p.pending[0])
	}
	if p.addressed != 0 && p.addressed != wholeAddress {
		p.fault("data came after part of an address; it takes the page, the lower and the higher column together")
	}
	p.addressed = 0
	row := p.memory[p.page]
	// The segment remap acts as a byte is stored, and does not move what is already there.
	switch {
	case p.column >= len(row):
	case p.remap:
		row[p.column] = b
	default:
		row[len(row)-1-p.column] = b
	}
	p.column = (p.column + 1) % len(row)
}

func (p *Panel) commandByte(b byte) {
	switch {
	case len(p.pending) > 0:
		p.set(p.pending[0], b)
		p.pending = nil
	case p.sh1106 && (b == 0x20 || b == 0x8D): // an SH1106 skips these
	case p.ssd1309 && b == 0x8D:
		p.fault("an SSD1309 has no charge pump command")
	case slices.Contains([]byte{0x20, 0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB}, b):
		p.pending = []byte{b}
	default:
		p.do(b)
	}
}

// set runs a command that has an argument.
func (p *Panel) set(op, arg byte) {
	switch {
	case op == 0x81:
		p.contrast = arg
	case op == 0x8D:
		p.pump = arg&0x04 != 0
	case op == 0xAD && p.sh1106:
		if p.on {
			p.fault("the DC-DC command came while the display was on")
		}
		p.pump = arg&0x01 != 0
	case op == 0xD3:
		p.offset = int(arg & 0x3F)
	case op == 0x20 && arg&0x03 != 0x02:
		p.fault("only page addressing is modelled")
	case op == 0xA8 && arg != 63, op == 0xDA && arg != 0x12:
		p.fault("command %#02x %#02x does not fit a 128 x 64 panel", op, arg)
	}
}

// do runs a command that has no argument.
func (p *Panel) do(op byte) {
	odd := op&1 != 0
	switch {
	case op&0xF0 == 0x00:
		p.column = p.column&0xF0 | int(op)
		p.addressed |= lowerColumnPart
	case op&0xF0 == 0x10:
		p.column = p.column&0x0F | int(op&0x0F)<<4
		p.addressed |= higherColumnPart
	case op&0xC0 == 0x40:
		p.startLine = int(op & 0x3F)
	case op&0xFE == 0xA0:
		p.remap = odd
	case op&0xFE == 0xA4:
		p.allOn = odd
	case op&0xFE == 0xA6:
		p.inverse = odd
	case op&0xFE == 0xAE:
		if p.on = odd; p.on && !p.pump {
			p.fault("switched on without the charge pump")
		}
	case op&0xF8 == 0xB0:
		p.page = int(op & 0x07)
		p.addressed |= pagePart
	case op&0xF0 == 0xC0:
		p.scanDown = op&0x08 != 0
	case op != 0xE3:
		p.fault("unknown command %#02x", op)
	}
}

// Screen returns the lit pixels, seen with the module's pins at the top.
func (p *Panel) Screen() output.Picture {
	var screen output.Picture
	if !p.on || !p.pump {
		return screen
	}
	margin := (len(p.memory[0]) - output.Width) / 2
	for x := range output.Width {
		var column uint64 // bit 0 on top
		for page := range p.memory {
			column |= uint64(p.memory[page][margin+x]) << (8 * page)
		}
		column = bits.RotateLeft64(column, -p.startLine-p.offset)
		if !p.scanDown {
			column = bits.Reverse64(column)
		}
		switch {
		case p.allOn:
			column = math.MaxUint64
		case p.inverse:
			column = ^column
		}
		for page := range screen {
			screen[page][x] = byte(column >> (8 * page))
		}
	}
	return screen
}
