package table

import (
	"time"

	"duelbox/display"
	"duelbox/engine"
	"duelbox/hw"
)

const (
	// Initials are taken as they stand after a pause, or once the time is up.
	initialsPause = 8 * time.Second
	initialsTime  = 30 * time.Second
	alphabet      = 26
)

// initials is the screen on which a new champion enters three letters.
type initials struct {
	seat    engine.Seat
	letters [3]int
	at      int
	until   time.Time
}

func (t *Table) askInitials(seat engine.Seat) {
	s := &initials{seat: seat, until: time.Now().Add(initialsTime)}
	t.push(s)
	s.wait(t)
}

func (s *initials) wait(t *Table) {
	t.after(s, min(initialsPause, time.Until(s.until)), func() { s.finish(t) })
}

func (s *initials) String() string {
	return string([]byte{'A' + byte(s.letters[0]), 'A' + byte(s.letters[1]), 'A' + byte(s.letters[2])})
}

func (s *initials) scene(*Table) display.Scene {
	return display.Initials{Seat: s.seat, Letters: s.String(), At: s.at, Streak: 1}
}

func (s *initials) press(t *Table, button hw.Button) {
	seat, key := seatOf(button)
	if seat != s.seat {
		return
	}
	s.wait(t)
	turn := func(by int) { s.letters[s.at] = wrap(s.letters[s.at]+by, alphabet) }
	switch {
	case key == lessKey || key == upKey:
		t.repeat(button, func(int) { turn(-1) })
	case key == moreKey || key == downKey:
		t.repeat(button, func(int) { turn(1) })
	case key == backKey:
		s.at = max(s.at-1, 0)
	case s.at < len(s.letters)-1:
		s.at++
	default:
		s.finish(t)
	}
}

func (s *initials) finish(t *Table) {
	t.pop()
	t.opts.Convention.Initials(t.ctx, s.seat, s.String())
}
