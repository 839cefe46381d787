package hw

import (
	"errors"
	"image/color"
	"slices"
	"time"

	"periph.io/x/conn/v3/gpio"

	"duelbox/hw/output"
)

// lamps drives the plain LEDs.
type lamps struct {
	pins  [4]Output
	sent  [4]bool
	known bool
}

func (p *lamps) show(l output.Lights) error {
	var err error
	for i, on := range l.Lamps {
		if !p.known || on != p.sent[i] {
			err = errors.Join(err, p.pins[i].Out(gpio.Level(on)))
		}
	}
	p.sent, p.known = l.Lamps, err == nil
	return err
}

func anyLit(l output.Lights) bool {
	return l.Lamps != [4]bool{} || slices.ContainsFunc(l.Strip, func(c color.RGBA) bool { return c.R|c.G|c.B != 0 })
}

// runLights owns the LEDs. It tries a failed write again only while there is something to show.
func (b *Board) runLights(cfg LEDConfig, h *health) {
	var show func(output.Lights) error
	switch cfg.Kind {
	case StripLEDs:
		show = (&strip{port: b.ports.Strip, cfg: cfg}).show
	case PlainLEDs:
		show = (&lamps{pins: b.ports.Lamps}).show
	default:
		return
	}
	var lights output.Lights
	var retry <-chan time.Time
	for {
		select {
		case <-b.quit:
			h.note(show(output.Lights{}))
			return
		case lights = <-b.lights.c:
		case <-retry:
		}
		h.note(show(lights))
		if retry = nil; h.failing && anyLit(lights) {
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
