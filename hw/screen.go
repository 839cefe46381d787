package hw

import (
	"image"
	"time"

	"periph.io/x/conn/v3/display"
)

const (
	// pingEvery is less time than it takes to unplug the module and plug it in again, so that is
	// always noticed. The extra nanosecond keeps a ping and a frame from falling due together on a
	// test's simulated clock, where their order would vary from run to run.
	pingEvery = 250*time.Millisecond + time.Nanosecond
	// pingsPerRefresh gives one page a second: 3 ms of a 400 kHz bus.
	pingsPerRefresh = 4
)

// screen is the OLED, or a display that stands in for it.
type screen interface {
	Show(Screen) error
	Ping() error
	Refresh() error
}

// standIn adapts any other periph display, which needs no pings or refreshing from us.
type standIn struct{ display.Drawer }

func (s standIn) Show(frame Screen) error {
	if frame.Off {
		return s.Halt()
	}
	return s.Draw(s.Bounds(), &frame.Picture, image.Point{})
}

func (standIn) Ping() error    { return nil }
func (standIn) Refresh() error { return nil }

func (b *Board) newScreen(cfg OLEDConfig) screen {
	if b.ports.Display != nil {
		return standIn{b.ports.Display}
	}
	return NewOLED(b.ports.OLED, cfg)
}

// runScreen owns the display. It draws the newest frame, and between frames keeps the module alive.
func (b *Board) runScreen(cfg OLEDConfig, h *health) {
	screen := b.newScreen(cfg)
	frame := Screen{Off: true}
	ticker := time.NewTicker(pingEvery)
	ticker.Stop()
	defer ticker.Stop()
	for pings := 0; ; {
		select {
		case <-b.quit:
			h.note(screen.Show(Screen{Off: true}))
			return
		case cfg.Controller = <-b.controllers.c:
			screen = b.newScreen(cfg)
			if !frame.Off {
				h.note(screen.Show(frame))
			}
		case next := <-b.frames.c:
			if next.Off {
				ticker.Stop()
			} else if frame.Off {
				ticker.Reset(pingEvery)
			}
			frame = next
			h.note(screen.Show(frame))
		case <-ticker.C:
			pings++
			switch {
			case len(b.frames.c) > 0: // a frame is waiting, and goes first
			case h.failing:
				h.note(screen.Show(frame))
			case pings >= pingsPerRefresh:
				pings = 0
				h.note(screen.Refresh())
			default:
				h.note(screen.Ping())
			}
		}
		if answers := !h.failing; b.hasOLED.Swap(answers) != answers {
			signalChange(b.screensChanged)
		}
	}
}
