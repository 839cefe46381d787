// Package virtual is the board without a Pi. It implements periph's interfaces, so the real
// drivers and the real debouncing run on it, and what it shows is decoded from the bytes they send.
// It works inside a testing/synctest bubble.
package virtual

import (
	"context"
	"image/color"
	"math/bits"
	"slices"
	"sync"
	"time"

	"duelbox/hw"
	"duelbox/hw/output"
)

// Look is what a person at the box sees and hears.
type Look struct {
	// Screen is the lit pixels, the right way up for a module mounted as the config says.
	Screen output.Picture
	Dim    bool
	// Strip has each LED's colour, opaque and before the strip's overall brightness. It is empty
	// on a board without a strip.
	Strip  []color.RGBA
	Lamps  [4]bool
	Buzzer bool
	// Beeps counts the times that the buzzer has started.
	Beeps int
}

func (l *Look) equal(m *Look) bool {
	return l.Screen == m.Screen && l.Dim == m.Dim && slices.Equal(l.Strip, m.Strip) &&
		l.Lamps == m.Lamps && l.Buzzer == m.Buzzer && l.Beeps == m.Beeps
}

// Board is a box's electronics. Its methods may be called from any goroutine.
type Board struct {
	cfg   hw.Config
	edges chan edge
	halt  chan struct{}

	mu        sync.Mutex
	down      [hw.Buttons]bool
	settling  bool // a contact has moved, and the driver has not finished debouncing it
	panel     *Panel
	unplugged bool
	bitTime   time.Duration // of the I2C bus
	strip     []color.RGBA
	lamps     [4]bool
	buzzer    bool
	beeps     int
	changed   chan struct{} // closed and replaced whenever the Look may have changed

	recording bool
	transfers []Transfer
}

// New returns a board wired as cfg says, with every button up.
func New(cfg hw.Config) *Board {
	b := &Board{
		cfg:     cfg,
		edges:   make(chan edge, 16*hw.Buttons), // as many as Linux keeps
		halt:    make(chan struct{}),
		panel:   NewPanel(cfg.OLED.Controller),
		changed: make(chan struct{}),
	}
	if cfg.LEDs.Kind == hw.StripLEDs {
		b.strip = slices.Repeat([]color.RGBA{{A: 0xFF}}, cfg.LEDs.Count)
	}
	return b
}

// Ports returns the board's side of periph's interfaces, for hw.NewBoard. The I2C bus takes no
// time unless its SetSpeed is called.
func (b *Board) Ports() hw.Ports {
	ports := hw.Ports{Buttons: lines{b}, OLED: bus{b}, Strip: port{b}, Buzzer: buzzer{b}}
	for i := range ports.Lamps {
		ports.Lamps[i] = lamp{b, i}
	}
	return ports
}

// Set closes or opens a button's contact. As on a real board, it is no press unless it stays
// closed for hw.PressSettle, and no release unless it stays open for hw.ReleaseSettle.
func (b *Board) Set(button hw.Button, down bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.down[button] == down {
		return
	}
	b.down[button], b.settling = down, true
	select {
	case b.edges <- edge{b.cfg.Pins[button], down}:
	default:
	}
}

// Move sets a contact and holds it for a while. On a busy machine it goes on holding it until the
// driver has debounced it, so that the press is not lost. With no driver, it gives up after two seconds.
func (b *Board) Move(button hw.Button, down bool, hold time.Duration) {
	b.Set(button, down)
	time.Sleep(hold)
	for range 2000 {
		b.mu.Lock()
		settling := b.settling
		b.mu.Unlock()
		if !settling {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

const pressTime = 40 * time.Millisecond

// Press holds a button for 40 ms, releases it, and returns 40 ms later.
func (b *Board) Press(button hw.Button) {
	for _, down := range []bool{true, false} {
		b.Move(button, down, pressTime)
	}
}

// Unplug takes the OLED off the bus.
func (b *Board) Unplug() {
	b.change(func() {
		b.unplugged = true
		b.panel.Reset()
	})
}

// Plug puts the OLED back, as it is at power-on.
func (b *Board) Plug() { b.change(func() { b.unplugged = false }) }

// BrownOut resets the OLED's controller, with no error on the bus.
func (b *Board) BrownOut() { b.change(b.panel.Reset) }

// Faults lists each way in which the I2C traffic so far would have failed on a real module.
func (b *Board) Faults() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.panel.Faults()
}

// change runs f under the lock, and wakes the watchers.
func (b *Board) change(f func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	f()
	close(b.changed)
	b.changed = make(chan struct{})
}

// Look returns the board as it is now.
func (b *Board) Look() Look {
	look, _ := b.look()
	return look
}

func (b *Board) look() (Look, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	look := Look{
		Screen: b.panel.Screen(),
		Dim:    b.panel.on && b.panel.contrast < b.cfg.OLED.Contrast(false),
		Strip:  slices.Clone(b.strip),
		Lamps:  b.lamps,
		Buzzer: b.buzzer,
		Beeps:  b.beeps,
	}
	if b.cfg.OLED.UpsideDown {
		look.Screen = turned(look.Screen)
	}
	return look, b.changed
}

func turned(p output.Picture) output.Picture {
	slices.Reverse(p[:])
	for page := range p {
		slices.Reverse(p[page][:])
		for x, b := range p[page] {
			p[page][x] = bits.Reverse8(b)
		}
	}
	return p
}

// Watch sends the present Look and then each change, until ctx ends and the channel closes. A slow
// receiver gets only the newest and delays nobody. If a beep began and ended meanwhile, it first
// gets a Look with the buzzer on.
func (b *Board) Watch(ctx context.Context) <-chan Look {
	looks := make(chan Look)
	heard := b.Look().Beeps
	go func() {
		defer close(looks)
		var sent *Look
		for {
			look, changed := b.look()
			look.Buzzer = look.Buzzer || look.Beeps != heard
			out := looks
			if sent != nil && look.equal(sent) {
				out = nil
			}
			select {
			case out <- look:
				sent, heard = &look, look.Beeps
			case <-changed:
			case <-ctx.Done():
				return
			}
		}
	}()
	return looks
}
