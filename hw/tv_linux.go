package hw

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"duelbox/hw/output"
)

// FindTVs describes the framebuffers that the box would draw on, and opens none. A computer with a
// desktop has none, since its screen is the desktop's.
func FindTVs() []Framebuffer {
	if _, err := os.Stat("/etc/systemd/system/display-manager.service"); err == nil {
		return nil
	}
	return findFramebuffers("/sys/class/graphics")
}

func findFramebuffers(class string) (found []Framebuffer) {
	folders, _ := filepath.Glob(filepath.Join(class, "fb[0-9]*"))
	for _, folder := range folders {
		f := Framebuffer{Path: "/dev/" + filepath.Base(folder)}
		// The mode in use comes first, as in "U:1920x1080p-60".
		_, mode, _ := strings.Cut(attribute(folder, "modes"), ":")
		_, _ = fmt.Sscanf(mode, "%dx%d", &f.Size.X, &f.Size.Y)
		f.Stride, _ = strconv.Atoi(attribute(folder, "stride"))
		f.Depth, _ = strconv.Atoi(attribute(folder, "bits_per_pixel"))
		if f.Size.X >= output.Width && f.Size.Y >= output.Height && slices.Contains([]int{16, 24, 32}, f.Depth) && f.Stride >= f.Size.X*f.Depth/8 {
			found = append(found, f)
		}
	}
	return found
}

// From linux/fb.h, linux/kd.h and linux/vt.h.
const (
	fbioBlank      = 0x4611
	fbBlankUnblank = 0
	kdSetMode      = 0x4B3A
	kdText         = 0
	kdGraphics     = 1
	vtSetMode      = 0x5602
	vtAuto         = 0
	vtProcess      = 1
	vtRelDisp      = 0x5605
	vtActivate     = 0x5606
)

// tvPort is Linux's framebuffers.
type tvPort struct {
	*deviceWatch
	console *console
	open    []*os.File
}

func (*tvPort) Attached() bool { return len(FindTVs()) > 0 }

func (p *tvPort) Open() (opened []Framebuffer, err error) {
	p.closeFramebuffers()
	found := FindTVs()
	if p.console == nil && len(found) > 0 {
		if p.console, err = takeConsole(p.changed); err != nil {
			return nil, err
		}
	}
	if p.console != nil && !p.console.ours() {
		return nil, nil
	}
	for _, f := range found {
		file, openErr := os.OpenFile(f.Path, os.O_WRONLY, 0)
		if openErr != nil {
			if !notReady(openErr) {
				err = errors.Join(err, openErr)
			}
			continue
		}
		// The text console does not switch on a screen that is plugged in while we have it. Not
		// every driver knows this request.
		_ = unix.IoctlSetInt(int(file.Fd()), fbioBlank, fbBlankUnblank)
		f.Memory = file
		p.open, opened = append(p.open, file), append(opened, f)
	}
	return opened, err
}

func (p *tvPort) closeFramebuffers() {
	for _, file := range p.open {
		_ = file.Close()
	}
	p.open = nil
}

func (p *tvPort) Close() error {
	p.closeFramebuffers()
	if p.console == nil {
		return p.deviceWatch.Close()
	}
	return errors.Join(p.console.Close(), p.deviceWatch.Close())
}

// boxTerminal is the virtual terminal that the box takes. No login prompt runs there, and
// Ctrl+Alt+F12 reaches it.
const boxTerminal = 12

// console is a virtual terminal in graphics mode, on which Linux draws no text, cursor or kernel
// message. Ctrl+Alt+F1 still gives a login prompt: Linux signals us, and switches once we agree.
type console struct {
	tty     *os.File
	before  int
	signals chan os.Signal
}

// takeConsole switches to the box's terminal, and signals changed at every switch from or to it. It
// returns nil if this Linux has no virtual terminals.
func takeConsole(changed chan<- struct{}) (*console, error) {
	tty, err := os.OpenFile(fmt.Sprint("/dev/tty", boxTerminal), os.O_WRONLY|unix.O_NOCTTY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("only the service or root may take the screen from the text console: %w", err)
	}
	c := &console{tty: tty, before: activeTerminal(), signals: make(chan os.Signal, 1)}
	if c.before == boxTerminal { // a box crashed there
		c.before = 1
	}
	signal.Notify(c.signals, unix.SIGUSR1)
	go func() {
		for range c.signals {
			signalChange(changed)
		}
	}()
	if err := errors.Join(c.setSwitching(vtProcess), c.request(kdSetMode, kdGraphics), c.request(vtActivate, boxTerminal)); err != nil {
		_ = c.Close()
		return nil, fmt.Errorf("taking the screen from the text console: %w", err)
	}
	return c, nil
}

func activeTerminal() int {
	number, _ := strconv.Atoi(strings.TrimPrefix(attribute("/sys/class/tty/tty0", "active"), "tty"))
	return number
}

func (c *console) request(request uint, value int) error {
	return unix.IoctlSetInt(int(c.tty.Fd()), request, value)
}

// setSwitching sends a struct vt_mode. Package unix has no such type, but a Winsize is the same
// four 16-bit words: the mode, the signal for leaving, the signal for returning, and one unused.
func (c *console) setSwitching(mode uint16) error {
	return unix.IoctlSetWinsize(int(c.tty.Fd()), vtSetMode, &unix.Winsize{Row: mode, Col: uint16(unix.SIGUSR1), Xpixel: uint16(unix.SIGUSR1)})
}

// ours agrees to any switch that is waiting, and reports whether the screen is then the box's.
func (c *console) ours() bool {
	_ = c.request(vtRelDisp, 1) // fails if no switch is waiting
	return activeTerminal() == boxTerminal
}

// Close gives the screen back to the terminal that had it.
func (c *console) Close() error {
	err := errors.Join(c.setSwitching(vtAuto), c.request(kdSetMode, kdText))
	if activeTerminal() == boxTerminal {
		err = errors.Join(err, c.request(vtActivate, c.before))
	}
	signal.Stop(c.signals)
	close(c.signals)
	return errors.Join(err, c.tty.Close())
}
