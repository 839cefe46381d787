package hw

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"time"

	"periph.io/x/conn/v3/display"
	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/physic"

	"duelbox/hw/output"
)

// Control bytes, which say what follows them in a transfer.
const (
	commandStream = 0x00
	dataStream    = 0x40
	oneCommand    = 0x80 // one byte, and then another control byte
)

// Commands, named as in the SSD1306, SSD1309 and SH1106 datasheets.
const (
	setLowerColumn   = 0x00
	setHigherColumn  = 0x10
	setAddressMode   = 0x20 // not on the SH1106
	setStartLine     = 0x40
	setContrast      = 0x81
	setChargePump    = 0x8D // SSD1306 only
	setSegmentRemap  = 0xA0
	entireDisplayOff = 0xA4 // show the memory
	entireDisplayOn  = 0xA5 // light every pixel, whatever the memory holds
	setNormalDisplay = 0xA6
	setMultiplex     = 0xA8
	setDCDC          = 0xAD // SH1106 only
	displayOff       = 0xAE
	displayOn        = 0xAF
	setPage          = 0xB0
	setCOMScan       = 0xC0
	setDisplayOffset = 0xD3
	setClock         = 0xD5
	setPrecharge     = 0xD9
	setCOMPins       = 0xDA
	setVCOMH         = 0xDB
	nop              = 0xE3
)

// OLED drives a 128 x 64 SSD1306, SSD1309 or SH1106 module in page mode, and sends only what has
// changed. It is for one goroutine.
type OLED struct {
	dev i2c.Dev
	cfg OLEDConfig

	// lit says that the controller is initialised and on. Only then are sent and dim true of it.
	lit      bool
	sent     output.Picture // the controller's memory
	dim      bool
	nextPage int // for Refresh
	buf      []byte
}

var _ display.Drawer = (*OLED)(nil)

// NewOLED returns a driver that sends nothing until the first frame.
func NewOLED(bus i2c.Bus, cfg OLEDConfig) *OLED {
	return &OLED{dev: i2c.Dev{Bus: bus, Addr: cfg.Address}, cfg: cfg}
}

// Show puts a frame on the screen. After an error, or after being switched off, it initialises the
// controller again, since the module may have lost power meanwhile.
func (o *OLED) Show(frame Screen) error {
	switch {
	case frame.Off:
		return o.Halt()
	case !o.lit:
		return o.start(frame)
	}
	hide := frame.AtOnce && frame.Picture != o.sent
	if hide {
		if err := o.command(entireDisplayOn); err != nil {
			return err
		}
	}
	if err := o.writeChanges(&frame.Picture); err != nil {
		return err
	}
	var finish []byte
	if frame.Dim != o.dim {
		o.dim = frame.Dim
		finish = append(finish, setContrast, o.cfg.Contrast(o.dim))
	}
	if hide {
		finish = append(finish, entireDisplayOff)
	}
	if finish == nil {
		return nil
	}
	return o.command(finish...)
}

// start writes the first frame before switching on, since the memory holds noise at power-on.
func (o *OLED) start(frame Screen) error {
	o.dim = frame.Dim
	commands := o.settings(displayOff)
	if o.cfg.Controller == SH1106 {
		// This is allowed only while the display is off. A reset leaves the converter on, so
		// Refresh does not need it.
		commands = append(commands, setDCDC, 0x8B)
	}
	if err := o.command(commands...); err != nil {
		return err
	}
	for page := range output.Pages {
		if err := o.write(nil, page, 0, frame.Picture[page][:]); err != nil {
			return err
		}
	}
	o.lit = true
	return o.command(displayOn)
}

// settings returns the command first, followed by every setting that a reset loses.
// An SH1106 skips the SSD1306's commands and takes their arguments for column addresses. Both
// get them, so that a module with the wrong controller configured is still readable.
func (o *OLED) settings(first byte) []byte {
	var remap, scan byte = 0x01, 0x08
	if o.cfg.UpsideDown {
		remap, scan = 0, 0
	}
	var clock byte = 0x80
	pump := []byte{setChargePump, 0x14} // on
	if o.cfg.Controller == SSD1309 {
		clock, pump = 0xA0, nil // its module makes the panel's voltage
	}
	commands := slices.Concat([]byte{
		first,
		setClock, clock,
		setMultiplex, output.Height - 1,
		setDisplayOffset, 0,
		setStartLine,
		setAddressMode, 0x02, // page mode
	}, pump, []byte{
		setSegmentRemap | remap,
		setCOMScan | scan,
		setCOMPins, 0x12, // alternative, as a 128 x 64 panel is wired
		setContrast, o.cfg.Contrast(o.dim),
		entireDisplayOff,
		setNormalDisplay,
	})
	switch o.cfg.Controller {
	case SH1106:
		return append(commands, setPrecharge, 0x22, setVCOMH, 0x35)
	case SSD1309:
		return append(commands, setPrecharge, 0x22, setVCOMH, 0x34)
	}
	return append(commands, setPrecharge, 0xF1, setVCOMH, 0x20)
}

// Contrast returns the controller's contrast setting for the configured brightness.
func (c OLEDConfig) Contrast(dim bool) byte {
	full := byte(c.Brightness * 255 / 100)
	if dim {
		return full / 16
	}
	return full
}

// run is a stretch of one page that is sent in one transfer: the columns from start up to end.
type run struct{ page, start, end int }

// runOverhead is the bytes that a run takes beside its data: the bus address, three commands with
// their control bytes, and the data's control byte.
const runOverhead = 1 + 3*2 + 1

// changedRuns returns where a picture differs from the memory. It joins two runs where the bytes
// between them cost no more than a new transfer with its address.
func (o *OLED) changedRuns(p *output.Picture) (runs []run) {
	for page := range output.Pages {
		for x := range output.Width {
			if p[page][x] == o.sent[page][x] {
				continue
			}
			if last := len(runs) - 1; last >= 0 && runs[last].page == page && x-runs[last].end <= runOverhead {
				runs[last].end = x + 1
			} else {
				runs = append(runs, run{page, x, x + 1})
			}
		}
	}
	return runs
}

// writeChanges sends the runs of a picture that differ from the memory.
func (o *OLED) writeChanges(p *output.Picture) error {
	for _, r := range o.changedRuns(p) {
		if err := o.write(nil, r.page, r.start, p[r.page][r.start:r.end]); err != nil {
			return err
		}
	}
	return nil
}

// write sends prefix, the address and the data in one transfer. The datasheets define an address
// only as all three commands together, so none is left out even if it has not changed.
func (o *OLED) write(prefix []byte, page, x int, data []byte) error {
	column := byte(x)
	if o.cfg.Controller == SH1106 {
		column += 2 // it has 132 columns, and the screen shows the middle 128
	}
	o.buf = append(append(o.buf[:0], prefix...),
		oneCommand, setPage|byte(page),
		oneCommand, setLowerColumn|column&0x0F,
		oneCommand, setHigherColumn|column>>4,
		dataStream)
	o.buf = append(o.buf, data...)
	if err := o.send(o.buf); err != nil {
		return err
	}
	copy(o.sent[page][x:], data)
	return nil
}

func (o *OLED) command(commands ...byte) error {
	return o.send(append([]byte{commandStream}, commands...))
}

func (o *OLED) send(w []byte) error {
	if err := o.dev.Tx(w, nil); err != nil {
		o.lit = false
		return fmt.Errorf("%s: %w", o, err)
	}
	return nil
}

// Ping sends a command that does nothing, to learn whether the module is there.
func (o *OLED) Ping() error { return o.command(nop) }

// Clock measures the bus's speed by timing commands that do nothing, so it is safe while another
// process draws. Scheduling can only slow a transfer, so the best of several counts.
func (o *OLED) Clock() (physic.Frequency, error) {
	// A long transfer keeps a busy processor's delays out of the result. At the slowest
	// clock, 40 kHz, this one still takes only half of the second that Linux allows.
	const tries, length, clocksPerByte = 20, 2048, 9
	best, end := time.Hour, time.Now().Add(time.Second)
	for try := 0; try < tries && time.Now().Before(end); try++ {
		start := time.Now()
		if err := o.command(bytes.Repeat([]byte{nop}, length)...); err != nil {
			return 0, err
		}
		best = min(best, time.Since(start))
	}
	return physic.PeriodToFrequency(max(best/((length+2)*clocksPerByte), time.Nanosecond)), nil
}

// Refresh sends the settings and the next page again. A brown-out resets the controller without
// any error on the bus, and eight calls repair it. It must follow a Show that lit the screen.
func (o *OLED) Refresh() error {
	if err := o.command(append(o.settings(nop), displayOn)...); err != nil {
		return err
	}
	page := o.nextPage
	o.nextPage = (page + 1) % output.Pages
	return o.write([]byte{oneCommand, nop}, page, 0, o.sent[page][:])
}

// IsUpkeep reports whether an I2C transfer is from Ping or Refresh, and so draws nothing new.
// Those begin with a command that does nothing, so that a bus trace can tell them apart.
func IsUpkeep(transfer []byte) bool {
	return len(transfer) >= 2 && transfer[0] != dataStream && transfer[1] == nop
}

// Halt switches the screen off.
func (o *OLED) Halt() error {
	o.lit = false
	return o.command(displayOff)
}

// String implements display.Drawer.
func (o *OLED) String() string {
	return fmt.Sprintf("%s at %#x on %s", o.cfg.Controller, o.cfg.Address, o.dev.Bus)
}

// ColorModel implements display.Drawer.
func (o *OLED) ColorModel() color.Model { return o.sent.ColorModel() }

// Bounds implements display.Drawer.
func (o *OLED) Bounds() image.Rectangle { return o.sent.Bounds() }

// Draw implements display.Drawer.
func (o *OLED) Draw(r image.Rectangle, src image.Image, from image.Point) error {
	frame := Screen{Picture: o.sent, Dim: o.dim}
	draw.Draw(&frame.Picture, r, src, from, draw.Src)
	return o.Show(frame)
}
