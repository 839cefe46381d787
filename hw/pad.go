package hw

import "fmt"

// A pad is any input device with keys: a gamepad, a number pad, an arcade encoder or a keyboard.

// PadInfo describes a pad that is plugged in.
type PadInfo struct {
	Path string
	// Port names the model and its socket, and so is the same after a restart.
	Port string
	Name string
	// Gamepad is false for a keyboard, which to Linux includes a number pad.
	Gamepad bool
}

// PadPort is where pads are plugged in.
type PadPort interface {
	// Changed signals that List or Open may now give another answer.
	Changed() <-chan struct{}
	List() []PadInfo
	Open(PadInfo) (Pad, error)
}

// Pad is an open input device.
type Pad interface {
	// Read waits for events. It fails once the pad is unplugged or closed.
	Read() ([]PadEvent, error)
	// Range returns the values at the two ends of an axis.
	Range(axis uint16) (least, most int32, err error)
	// Grab keeps the pad's events from every other program, or lets them through again.
	Grab(on bool) error
	Close() error
}

// EventType is a kind of PadEvent, numbered as Linux does.
type EventType uint16

// The kinds of event that matter here.
const (
	SyncEvent EventType = 0
	KeyEvent  EventType = 1 // the value is 0 for up, 1 for down and 2 for a repeat
	AxisEvent EventType = 3
)

// PadEvent is one of Linux's input events.
type PadEvent struct {
	Type  EventType
	Code  uint16
	Value int32
}

// PadKey is one key of one pad. A direction of a stick or a cross counts as a key.
type PadKey struct {
	Port string
	// Control is as in "key 288" or "axis 16-". It is stored, so its form must not change.
	Control string
}

// Codes from linux/input-event-codes.h.
const (
	synDropped = 3

	keyEnter       = 28
	keyNumLock     = 69
	keyKeypadEnter = 96
	keyPower       = 116
	btnMouse       = 0x110
	btnJoystick    = 0x120
	btnDigi        = 0x140
	keyOK          = 0x160

	absX     = 0x00
	absY     = 0x01
	absZ     = 0x02
	absRX    = 0x03
	absRY    = 0x04
	absRZ    = 0x05
	absGas   = 0x09
	absBrake = 0x0A
	absHat0X = 0x10
	absHat0Y = 0x11
)

func keyControl(code uint16) string { return fmt.Sprint("key ", code) }

// usableKey leaves out mice, touch screens, the power button, and Num Lock, which some number pads
// send around every digit.
func usableKey(code uint16) bool {
	pointer := code >= btnMouse && code < btnJoystick || code >= btnDigi && code < keyOK
	return !pointer && code != keyNumLock && code != keyPower
}

// axisDirections has the directions of each axis that count as keys. A trigger rests at its lower
// end, so only its upper one counts.
var axisDirections = map[uint16][]int{
	absX: {-1, 1}, absY: {-1, 1}, absRX: {-1, 1}, absRY: {-1, 1}, absHat0X: {-1, 1}, absHat0Y: {-1, 1},
	absZ: {1}, absRZ: {1}, absGas: {1}, absBrake: {1},
}

// An axis is pressed and released at these shares of the way from its middle to its end. The gap
// between them keeps a trembling stick from pressing twice.
const axisPressed, axisReleased = 0.7, 0.4

// keyChange is a control going down or up.
type keyChange struct {
	control string
	down    bool
}

// padKeys turns one pad's events into presses and releases. A pad debounces its own keys.
type padKeys struct {
	// axes has the two ends of each axis that counts.
	axes map[uint16][2]int32
	down map[string]bool
}

func newPadKeys(info PadInfo, pad Pad) *padKeys {
	k := &padKeys{axes: map[uint16][2]int32{}, down: map[string]bool{}}
	if !info.Gamepad {
		return k
	}
	for axis := range axisDirections {
		if least, most, err := pad.Range(axis); err == nil && least < most {
			k.axes[axis] = [2]int32{least, most}
		}
	}
	return k
}

// take returns the presses and releases that some events amount to.
func (k *padKeys) take(events []PadEvent) (changes []keyChange) {
	set := func(control string, down bool) {
		if k.down[control] != down {
			k.down[control] = down
			changes = append(changes, keyChange{control, down})
		}
	}
	for _, e := range events {
		switch ends, counts := k.axes[e.Code]; {
		case e.Type == KeyEvent && e.Value != 2 && usableKey(e.Code):
			set(keyControl(e.Code), e.Value == 1)
		case e.Type == AxisEvent && counts:
			least, most := float64(ends[0]), float64(ends[1])
			tilt := (2*float64(e.Value) - least - most) / (most - least)
			for _, direction := range axisDirections[e.Code] {
				if far := tilt * float64(direction); far > axisPressed || far < axisReleased {
					set(fmt.Sprint("axis ", e.Code, [...]string{"-", "", "+"}[direction+1]), far > axisPressed)
				}
			}
		case e.Type == SyncEvent && e.Code == synDropped: // a release may have been lost
			for control := range k.down {
				set(control, false)
			}
		}
	}
	return changes
}
