package hw

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"
)

// Button is one of the box's buttons.
type Button uint8

// Six buttons for each player, and three for the GM.
const (
	Left1 Button = iota
	Left2
	Left3
	Left4
	Left5
	Left6
	Right1
	Right2
	Right3
	Right4
	Right5
	Right6
	Back
	Next
	OK
)

// Buttons is how many buttons there are.
const Buttons = 15

// String returns "left 1" to "right 6", "back", "next" or "OK".
func (b Button) String() string {
	switch {
	case b <= Left6:
		return fmt.Sprint("left ", int(b-Left1)+1)
	case b <= Right6:
		return fmt.Sprint("right ", int(b-Right1)+1)
	}
	return [...]string{"back", "next", "OK"}[b-Back]
}

// InputKind is what a button did.
type InputKind uint8

// Every Down or DownAtStart is followed by one Up, with perhaps one Stuck between them. A button's
// pin and its key on a pad report separately.
const (
	Down        InputKind = iota
	Up                    // released
	Stuck                 // down for StuckAfter
	DownAtStart           // already down at power-on: not a press
)

// String returns the kind in words.
func (k InputKind) String() string {
	return [...]string{"down", "up", "stuck", "down at start"}[k]
}

// Input is one thing that one button did.
type Input struct {
	Button Button
	Kind   InputKind
}

const (
	// PressSettle is how long a line must stay low, with no edge, to be a press and not noise.
	PressSettle = 4 * time.Millisecond
	// ReleaseSettle is longer, since nobody waits for a release and a worn contact chatters as it opens.
	ReleaseSettle = 12 * time.Millisecond
	// StuckAfter is how long a button is down before it is reported as stuck.
	StuckAfter = 10 * time.Second

	// retryEvery is the pause before a failed part is tried again.
	retryEvery = 500 * time.Millisecond
)

// contact is the debouncing state of one button. A zero time means that nothing is due.
type contact struct {
	low      bool // as last read
	down     bool // as last reported
	settleAt time.Time
	stuckAt  time.Time
}

// disturb restarts the wait for a steady level.
func (c *contact) disturb(now time.Time) {
	if c.down {
		c.settleAt = now.Add(ReleaseSettle)
	} else {
		c.settleAt = now.Add(PressSettle)
	}
}

// sample takes a reading, and returns what it shows the button to have done, if anything.
func (c *contact) sample(low bool, now time.Time) (InputKind, bool) {
	if low != c.low {
		c.low = low
		c.disturb(now)
	}
	if due(c.settleAt, now) {
		c.settleAt = time.Time{}
		switch {
		case low && !c.down:
			c.down, c.stuckAt = true, now.Add(StuckAfter)
			return Down, true
		case !low && c.down:
			c.down, c.stuckAt = false, time.Time{}
			return Up, true
		}
	}
	if due(c.stuckAt, now) {
		c.stuckAt = time.Time{}
		return Stuck, true
	}
	return 0, false
}

func due(at, now time.Time) bool { return !at.IsZero() && !now.Before(at) }

// reader sleeps until an edge or a contact's deadline, and then reads all the lines at once.
type reader struct {
	lines    Lines
	pins     [Buttons]int
	contacts [Buttons]contact
	report   func(Input)
	quit     <-chan struct{}
	health   *health
}

// newReader reads the lines once, so that whatever goes down after it returns is a press.
func newReader(lines Lines, pins [Buttons]int, report func(Input), quit <-chan struct{}, h *health) *reader {
	r := &reader{lines: lines, pins: pins, report: report, quit: quit, health: h}
	levels, err := lines.Read(allButtons)
	h.note(err)
	for b := range Button(Buttons) {
		if err == nil && levels>>b&1 == 0 {
			r.contacts[b] = contact{low: true, down: true, stuckAt: time.Now().Add(StuckAfter)}
			r.report(Input{b, DownAtStart})
		}
	}
	return r
}

const allButtons = 1<<Buttons - 1

func (r *reader) run() {
	for {
		select {
		case <-r.quit:
			return
		default:
		}
		err := r.step()
		r.health.note(err)
		if err != nil {
			select {
			case <-r.quit:
			case <-time.After(retryEvery):
			}
		}
	}
}

func (r *reader) step() error {
	pin, _, err := r.lines.WaitForEdge(r.timeout())
	if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
		return err
	}
	now := time.Now()
	if b := slices.Index(r.pins[:], pin); err == nil && b >= 0 {
		r.contacts[b].disturb(now)
	}
	// A failed read comes back as all low, which must not be taken for presses.
	levels, err := r.lines.Read(allButtons)
	if err != nil {
		return err
	}
	for b := range Button(Buttons) {
		if kind, ok := r.contacts[b].sample(levels>>b&1 == 0, now); ok {
			r.report(Input{b, kind})
		}
	}
	return nil
}

// timeout returns the time to the first deadline, or 0 if there is none, which means to wait for ever.
func (r *reader) timeout() time.Duration {
	var first time.Time
	for _, c := range r.contacts {
		for _, at := range [...]time.Time{c.settleAt, c.stuckAt} {
			if !at.IsZero() && (first.IsZero() || at.Before(first)) {
				first = at
			}
		}
	}
	if first.IsZero() {
		return 0
	}
	return max(time.Until(first), time.Nanosecond)
}
