package hw

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

// FindPads describes the input devices that have keys, and opens none.
func FindPads() []PadInfo { return findPads("/sys/class/input") }

// A device's modalias lists its kinds of event after "-e", and its higher key codes after "k", in
// hexadecimal. Unlike its other lists, these read the same for 32-bit and 64-bit programs.
var (
	hasKeys = regexp.MustCompile(`-e([0-9A-F]+,)*1,`)
	// Joysticks' and gamepads' buttons are 0x120 to 0x13F.
	hasGamepadButtons = regexp.MustCompile(`,k([0-9A-F]+,)*1[23][0-9A-F],`)
)

const bluetoothBus = "0005"

func findPads(class string) (found []PadInfo) {
	folders, _ := filepath.Glob(filepath.Join(class, "event*"))
	slices.SortStableFunc(folders, func(a, b string) int { return len(a) - len(b) }) // event9 before event10
	twins := map[string]int{}
	for _, folder := range folders {
		device := filepath.Join(folder, "device")
		alias := attribute(device, "modalias")
		if !hasKeys.MatchString(alias) {
			continue
		}
		// All wireless pads report the same socket, so each is known by its own address.
		place := attribute(device, "phys")
		if place == "" || attribute(device, "id/bustype") == bluetoothBus {
			place = cmp.Or(attribute(device, "uniq"), place)
		}
		// The name includes the model, so that a keyboard in a number pad's socket is not mistaken for that pad.
		port := fmt.Sprintf("%s:%s at %s", attribute(device, "id/vendor"), attribute(device, "id/product"), place)
		// An arcade encoder for two players is two devices in one socket.
		if twins[port]++; twins[port] > 1 {
			port += fmt.Sprint(" #", twins[port])
		}
		found = append(found, PadInfo{
			Path: "/dev/input/" + filepath.Base(folder), Port: port, Name: attribute(device, "name"),
			Gamepad: hasGamepadButtons.MatchString(alias),
		})
	}
	return found
}

// padPort is Linux's evdev devices.
type padPort struct{ *deviceWatch }

func (padPort) List() []PadInfo { return FindPads() }

func (padPort) Open(info PadInfo) (Pad, error) {
	file, err := os.Open(info.Path)
	if err != nil {
		return nil, err
	}
	return &evdev{file: file}, nil
}

// From linux/input.h.
const (
	eviocGrab = 0x40044590
	eviocGAbs = 0x80184540 // plus the axis
	// A struct input_event starts with a time, which is two of the program's words.
	eventTimeSize = 2 * strconv.IntSize / 8
	eventSize     = eventTimeSize + 8
)

type evdev struct {
	file   *os.File
	buffer [64 * eventSize]byte
}

func (d *evdev) Read() (events []PadEvent, err error) {
	n, err := d.file.Read(d.buffer[:])
	for event := range slices.Chunk(d.buffer[:n], eventSize) {
		fields, order := event[eventTimeSize:], binary.NativeEndian
		events = append(events, PadEvent{EventType(order.Uint16(fields)), order.Uint16(fields[2:]), int32(order.Uint32(fields[4:]))})
	}
	return events, err
}

// Range reads a struct input_absinfo: the value, the least, the most and three more 32-bit words.
// Package unix has no such type, but a Termios is larger, and starts with words of that size.
func (d *evdev) Range(axis uint16) (least, most int32, err error) {
	err = control(d.file, func(fd int) error {
		words, err := unix.IoctlGetTermios(fd, eviocGAbs+uint(axis))
		if err == nil {
			least, most = int32(words.Oflag), int32(words.Cflag)
		}
		return err
	})
	return least, most, err
}

func (d *evdev) Grab(on bool) error {
	value := 0
	if on {
		value = 1
	}
	return control(d.file, func(fd int) error { return unix.IoctlSetInt(fd, eviocGrab, value) })
}

func (d *evdev) Close() error { return d.file.Close() }
