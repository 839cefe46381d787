// Package hw drives the box's buttons, OLED, LEDs and buzzer through periph.io, and any TVs and pads
// that are plugged in. It knows no game.
//
// Each part has a goroutine of its own, so a slow or missing display never delays a press or a
// light. While the screen is off and no button is down, no timer runs.
package hw

import (
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"periph.io/x/conn/v3/display"
	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/spi"

	"duelbox/hw/output"
)

// Lines is the part of gpio.Group that the buttons need. Bit N of a value is Button N, and
// WaitForEdge returns a BCM number. As with periph's LineSet, a timeout of 0 waits for ever.
type Lines interface {
	Read(mask gpio.GPIOValue) (gpio.GPIOValue, error)
	WaitForEdge(timeout time.Duration) (number int, edge gpio.Edge, err error)
	Halt() error
}

// Output is the part of gpio.PinOut that a plain LED or the buzzer needs.
type Output interface {
	Out(gpio.Level) error
}

// Ports is what a board is made of. The parts that its Config does not use may be nil.
type Ports struct {
	Buttons Lines
	OLED    i2c.Bus
	// Display, if set, is any other periph display. It stands in for the OLED.
	Display display.Drawer
	Strip   spi.Port
	Lamps   [4]Output
	Buzzer  Output
	// TVs and Pads may always be nil.
	TVs  TVPort
	Pads PadPort
	// Devices, if set, is closed with the board.
	Devices io.Closer
}

// Screen is one frame for the display.
type Screen struct {
	Picture output.Picture
	// AtOnce writes the picture hidden, and then makes it visible with one transfer. If a newer
	// frame replaces this one while it waits, the newer one is shown that way.
	AtOnce bool
	Dim    bool
	Off    bool
}

// Board is a running set of drivers. Show, Light, Beep and SetController never block, and the
// newest call wins. All methods may be called from any goroutine.
type Board struct {
	ports  Ports
	inputs chan Input

	frames      *mailbox[Screen]
	controllers *mailbox[Controller]
	lights      *mailbox[output.Lights]
	beeps       *mailbox[[]time.Duration]
	tvFrames    *mailbox[Painter]
	padUses     *mailbox[PadUse]

	padPresses     chan PadPress
	hasOLED        atomic.Bool
	screensChanged chan struct{}
	hasTV          atomic.Bool
	tvChanged      chan struct{} // tells the pads that hasTV may have changed

	quit       chan struct{}
	readerDone chan struct{}
	drivers    sync.WaitGroup
	close      func() error
}

// NewBoard starts the drivers. The screen is off until the first Show.
func NewBoard(ports Ports, cfg Config, log *slog.Logger) *Board {
	b := &Board{
		ports:          ports,
		inputs:         make(chan Input, 4*Buttons),
		frames:         newMailbox[Screen](),
		controllers:    newMailbox[Controller](),
		lights:         newMailbox[output.Lights](),
		beeps:          newMailbox[[]time.Duration](),
		tvFrames:       newMailbox[Painter](),
		padUses:        newMailbox[PadUse](),
		padPresses:     make(chan PadPress, Buttons),
		screensChanged: make(chan struct{}, 1),
		tvChanged:      make(chan struct{}, 1),
		quit:           make(chan struct{}),
		readerDone:     make(chan struct{}),
	}
	b.hasOLED.Store(true)
	b.close = sync.OnceValue(b.stop)
	reader := newReader(ports.Buttons, cfg.Pins, b.report, b.quit, &health{log: log, part: "buttons"})
	go func() {
		defer close(b.readerDone)
		reader.run()
	}()
	oled := &health{log: log, part: "display"}
	if ports.TVs != nil {
		oled.optional = ports.TVs.Attached
		b.drivers.Go(func() { b.runTVs(&health{log: log, part: "TV"}) })
	}
	if ports.Pads != nil {
		b.drivers.Go(func() { b.runPads(&health{log: log, part: "pads"}) })
	}
	b.drivers.Go(func() { b.runScreen(cfg.OLED, oled) })
	b.drivers.Go(func() { b.runLights(cfg.LEDs, &health{log: log, part: "LEDs"}) })
	if cfg.Sound {
		b.drivers.Go(func() { b.runBuzzer(&health{log: log, part: "buzzer"}) })
	}
	return b
}

// Inputs returns what the buttons and the learned pads do, debounced. The channel is never closed.
func (b *Board) Inputs() <-chan Input { return b.inputs }

func (b *Board) report(in Input) {
	select {
	case b.inputs <- in:
	case <-b.quit:
	}
}

// Show puts a frame on the screen.
func (b *Board) Show(frame Screen) {
	b.frames.update(func(waiting Screen) Screen {
		frame.AtOnce = frame.AtOnce || waiting.AtOnce
		return frame
	})
}

// HasOLED reports whether the OLED answered when it was last written to.
func (b *Board) HasOLED() bool { return b.hasOLED.Load() }

// HasTV reports whether a TV is showing the box.
func (b *Board) HasTV() bool { return b.hasTV.Load() }

// ScreensChanged signals one receiver that HasOLED or HasTV has changed.
func (b *Board) ScreensChanged() <-chan struct{} { return b.screensChanged }

// Light sets the LEDs. The caller may reuse l.Strip.
func (b *Board) Light(l output.Lights) {
	l.Strip = slices.Clone(l.Strip)
	b.lights.put(l)
}

// Beep sounds the buzzer for pattern[0], rests for pattern[1], and so on. It cuts short the
// pattern before it, so an empty one silences the buzzer.
func (b *Board) Beep(pattern []time.Duration) { b.beeps.put(slices.Clone(pattern)) }

// SetController initialises the OLED again, as the given controller.
func (b *Board) SetController(c Controller) { b.controllers.put(c) }

// Close leaves the board dark and silent, and releases its devices.
func (b *Board) Close() error { return b.close() }

func (b *Board) stop() error {
	close(b.quit)
	b.drivers.Wait()
	b.haltReader()
	if b.ports.Devices == nil {
		return nil
	}
	return b.ports.Devices.Close()
}

// haltReader stops the goroutine that reads the buttons. It repeats Halt, because periph forgets one that comes just before a wait begins.
func (b *Board) haltReader() {
	for {
		_ = b.ports.Buttons.Halt()
		select {
		case <-b.readerDone:
			return
		case <-time.After(time.Millisecond):
		}
	}
}

// mailbox passes values to a driver without blocking. A new value replaces one that is still waiting.
type mailbox[T any] struct {
	senders sync.Mutex
	c       chan T
}

func newMailbox[T any]() *mailbox[T] { return &mailbox[T]{c: make(chan T, 1)} }

func (m *mailbox[T]) put(v T) { m.update(func(T) T { return v }) }

// update replaces the waiting value, which is the zero value if there is none.
func (m *mailbox[T]) update(replace func(waiting T) T) {
	m.senders.Lock()
	defer m.senders.Unlock()
	var waiting T
	select {
	case waiting = <-m.c:
	default:
	}
	m.c <- replace(waiting)
}

// signalChange sends on a channel that has room for one signal, unless a signal is already waiting.
func signalChange(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// notReady reports whether a device could not be opened because it is being plugged in or
// unplugged. A new device belongs to root until udev gives it a group, which prompts another try.
func notReady(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist)
}

// health logs a part's failure once, and once more when it works again.
type health struct {
	log  *slog.Logger
	part string
	// optional, if set, reports whether the box can do without the part.
	optional func() bool
	failing  bool
}

func (h *health) note(err error) {
	switch {
	case err != nil && !h.failing && h.optional != nil && h.optional():
		h.log.Info("playing without a part that is not needed", "part", h.part)
	case err != nil && !h.failing:
		h.log.Warn("a part is not answering; play goes on, and `duelbox doctor` names the fix", "part", h.part, "error", err)
	case err == nil && h.failing:
		h.log.Info("a part is answering again", "part", h.part)
	}
	h.failing = err != nil
}
