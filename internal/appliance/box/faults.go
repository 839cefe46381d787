package box

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"duelbox/display"
	"duelbox/hw"
	"duelbox/internal/files/textfile"
)

// A service has no terminal, and systemd would only start it again into the
// same fault, so it shows faults on the screen and stays up. Run by hand, the
// box leaves the fault on the screen and exits.

// endure notes a fault that a service can play on with. Otherwise it returns the fault.
func (b *box) endure(title string, fault error) error {
	if fault == nil {
		return nil
	}
	if !supervised() {
		return b.leave(title, fault)
	}
	b.notice(title, fault)
	return nil
}

// pageShown is how long each page of a fault stays on the screen.
const pageShown = 5 * time.Second

// stop deals with a fault that nothing can be played with. It needs no button,
// since the fault may be in the wiring.
func (b *box) stop(ctx context.Context, title string, fault error) error {
	if !supervised() {
		return b.leave(title, fault)
	}
	b.Log.Error(title, "err", fault)
	go supervise(ctx, func(context.Context) error { return nil })
	oled, text := hw.NewOLED(b.ports.OLED, b.config.Hardware.OLED), message(title, fault)
	var tvChanged <-chan struct{}
	if b.ports.TVs != nil {
		tvChanged = b.ports.TVs.Changed()
	}
	for turn := 0; ctx.Err() == nil; {
		text.Page = turn % display.Pages(text)
		show(oled, text, turn)
		b.showOnTV(text, turn)
		select {
		case <-ctx.Done():
		case <-tvChanged:
		case <-time.After(pageShown):
			turn++
		}
	}
	return nil
}

func (b *box) leave(title string, fault error) error {
	show(hw.NewOLED(b.ports.OLED, b.config.Hardware.OLED), message(title, fault), 0)
	return fault
}

// show draws a fault, dim and shifting since it may stay for days. If the
// screen is missing too, the terminal or the log still has the fault.
func show(oled *hw.OLED, text display.Message, shift int) {
	_ = oled.Show(hw.Screen{Picture: display.Shifted(display.Draw(text, display.SideBySide), shift), Dim: shift > 0})
}

// showOnTV is show for a TV, which has room for the whole text.
func (b *box) showOnTV(text display.Message, shift int) {
	if b.ports.TVs != nil {
		_ = hw.ShowOnTVs(b.ports.TVs, display.TV{Picture: display.Shifted(display.Draw(text, display.SideBySide), shift), Words: []string{text.Text}})
	}
}

func (b *box) notice(title string, fault error) {
	b.Log.Warn(title, "err", fault)
	b.notices = append(b.notices, message(title, fault))
}

// message leaves out a file's folder, for which the screen has no room.
func message(title string, fault error) display.Message {
	text := fault.Error()
	if in, ok := errors.AsType[*textfile.Error](fault); ok && in.Line > 0 {
		text = fmt.Sprintf("%s line %d: %s", filepath.Base(in.File), in.Line, in.Message)
	}
	return display.Message{Title: title, Text: text}
}
