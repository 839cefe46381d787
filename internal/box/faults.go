package box

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"duelbox/display"
	"duelbox/hw"
	"duelbox/internal/table"
	"duelbox/internal/tomlfile"
)

// A service has no terminal, and systemd would only start it again into the
// same fault, so it shows faults on the glass and stays up. Run by hand, the
// box leaves the fault on the glass and exits.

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

// stop deals with a fault that nothing can be played with.
func (b *box) stop(ctx context.Context, title string, fault error) error {
	if !supervised() {
		return b.leave(title, fault)
	}
	b.Log.Error(title, "err", fault)
	board := hw.NewBoard(b.ports, b.config.Hardware, b.Log)
	defer board.Close()
	go supervise(ctx, func(context.Context) error { return nil })
	table.Halt(ctx, board, message(title, fault))
	return nil
}

func (b *box) leave(title string, fault error) error {
	if b.virtual == nil {
		frame := display.Draw(message(title, fault), display.SideBySide)
		// The terminal gets the fault even if the glass cannot.
		_ = hw.NewOLED(b.ports.OLED, b.config.Hardware.OLED).Show(hw.Glass{Picture: hw.Picture(frame)})
	}
	return fault
}

func (b *box) notice(title string, fault error) {
	b.Log.Warn(title, "err", fault)
	b.notices = append(b.notices, message(title, fault))
}

// message leaves out a file's folder, for which the glass has no room.
func message(title string, fault error) display.Message {
	text := fault.Error()
	if in, ok := errors.AsType[*tomlfile.Error](fault); ok && in.Line > 0 {
		text = fmt.Sprintf("%s line %d: %s", filepath.Base(in.File), in.Line, in.Message)
	}
	return display.Message{Title: title, Text: text}
}
