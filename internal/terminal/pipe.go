// Package terminal plays a duel as text: with people at a keyboard, or line by
// line through a pipe. It shows only what the public may see.
package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// MaxLine is the length of the longest line of input, in bytes.
const MaxLine = 1024

var errLongLine = fmt.Errorf("the line is longer than the limit of %d bytes", MaxLine)

// session is a duel, and how much of it has been shown.
type session struct {
	*duel.Duel
	shown int
}

// advance lets the box make its own moves. It returns the view with the events
// of every step since the last call, and whether there was any such step.
func (s *session) advance(ctx context.Context) (view engine.View, moved bool, err error) {
	err = s.PlayBots(ctx)
	view, moved = s.View(engine.Public), s.shown < len(s.Steps)
	var earlier []engine.Event
	for ; s.shown < len(s.Steps)-1; s.shown++ {
		earlier = append(earlier, s.Entry(s.shown, engine.Public).Events...)
	}
	s.shown, view.Events = len(s.Steps), slices.Concat(earlier, view.Events)
	return view, moved, err
}

// JSON writes the view as one line at the start, and one after each line that
// it reads. A line that makes no step repeats the last step's events.
func JSON(ctx context.Context, d *duel.Duel, in io.Reader, out io.Writer) error {
	s := session{Duel: d}
	var events []engine.Event
	show := func(problem error) error {
		view, moved, err := s.advance(ctx)
		if err != nil {
			return err
		}
		if moved {
			events = view.Events
		}
		view.Events = events
		_, err = out.Write(duel.PublicJSON(view, problem))
		return err
	}
	if err := show(nil); err != nil {
		return err
	}
	return eachLine(in, func(line string, problem error) error {
		if problem == nil {
			problem = d.Apply(line)
		}
		return show(problem)
	})
}

// LineError is a line of a script that is not legal.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d of the input: %v", e.Line, e.Err) }

// Script plays the lines that it reads, and tells the duel as text. It passes
// over blank lines and # comments, and stops with a *LineError at one that is
// not legal, since those after it were written for another duel.
func Script(ctx context.Context, d *duel.Duel, in io.Reader, page *Page) error {
	s := session{Duel: d}
	show := func() error {
		view, moved, err := s.advance(ctx)
		if moved {
			page.tell(view)
		}
		return errors.Join(err, page.err)
	}
	if err := show(); err != nil {
		return err
	}
	number := 0
	err := eachLine(in, func(line string, problem error) error {
		number++
		if problem == nil && line != "" && line[0] != '#' {
			problem = d.Apply(line)
		}
		if problem != nil {
			return &LineError{number, problem}
		}
		return show()
	})
	if view := d.View(engine.Public); err == nil && !view.Over {
		page.line(dim, "", "The input ended while the duel waited for "+awaited(view)+".")
	}
	return errors.Join(err, page.err)
}

func awaited(view engine.View) string {
	if die := view.Die; die != nil && die.Real {
		return fmt.Sprintf("roll N (%s's %s)", die.Seat, dieName(die))
	} else if die != nil {
		return "gm next"
	}
	var moves []string
	for _, seat := range engine.Seats {
		if side := view.Sides[seat]; side.Prompt != nil && !side.Locked {
			moves = append(moves, seat.String()+" MOVE")
		}
	}
	return strings.Join(moves, " and ")
}

func dieName(die *engine.DieView) string {
	return fmt.Sprintf("d%s, %s", engine.Shown(die.Sides, die.Sides == 0), die.Purpose)
}

// eachLine calls do once for each line, trimmed, or with errLongLine in place
// of one that it will not hold. It never reads ahead of an answer.
func eachLine(in io.Reader, do func(line string, problem error) error) error {
	reader := bufio.NewReaderSize(in, MaxLine+len("\r\n"))
	for {
		text, more, err := reader.ReadLine()
		if err == io.EOF {
			return nil
		}
		line := strings.TrimSpace(strings.TrimPrefix(string(text), "\ufeff"))
		var problem error
		if more || len(text) > MaxLine {
			line, problem = "", errLongLine
		}
		for more {
			_, more, err = reader.ReadLine()
		}
		if err != nil && err != io.EOF {
			return err
		}
		if err := do(line, problem); err != nil {
			return err
		}
	}
}
