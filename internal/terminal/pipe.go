// Package terminal plays a duel as text: with people at a keyboard, or line by
// line through a pipe. It shows only what the public may see.
package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"duelbox/engine"
	"duelbox/internal/referee/duel"
)

// MaxLine is the length of the longest line of input, in bytes.
const MaxLine = 1024

var errLongLine = fmt.Errorf("the line is longer than the limit of %d bytes", MaxLine)

// JSON writes the view as one line at the start, and one after each line that
// it reads. A line that makes no step repeats the last step's events.
func JSON(ctx context.Context, game Game, in io.Reader, out io.Writer) error {
	show := func(shown Shown, err error) error {
		if err == nil {
			_, err = out.Write(duel.PublicJSON(shown.ID, shown.View, shown.Refused))
		}
		return err
	}
	if err := show(game.Look(ctx)); err != nil {
		return err
	}
	return eachLine(in, func(line string, problem error) error {
		if problem == nil {
			return show(game.Say(ctx, line))
		}
		shown, err := game.Look(ctx)
		shown.Refused = problem
		return show(shown, err)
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
func Script(ctx context.Context, game Game, in io.Reader, page *Page) error {
	var last Shown
	number := 0
	show := func(shown Shown, err error) error {
		if shown.Refused != nil {
			return &LineError{number, shown.Refused}
		}
		if err == nil && shown.Steps != last.Steps {
			page.tell(shown.View)
		}
		last = shown
		return errors.Join(err, page.err)
	}
	if err := show(game.Look(ctx)); err != nil {
		return err
	}
	err := eachLine(in, func(line string, problem error) error {
		switch number++; {
		case problem != nil:
			return &LineError{number, problem}
		case line == "" || line[0] == '#':
			return nil
		}
		return show(game.Say(ctx, line))
	})
	if view := last.View; err == nil && !view.Over {
		page.line(dim, "", "The input ended while the duel waited for "+awaited(view)+".")
	}
	return errors.Join(err, page.err)
}

func awaited(view engine.View) string {
	if die := view.Die; view.Held {
		return "the GM's Next round"
	} else if die != nil && die.Real {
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

// eachLine calls do with each line, trimmed, or with errLongLine in place of one
// that is too long. It never waits for more input before answering a line.
func eachLine(in io.Reader, do func(line string, problem error) error) error {
	reader := bufio.NewReaderSize(in, MaxLine+len("\r\n"))
	for {
		text, more, err := reader.ReadLine()
		if err == io.EOF {
			return nil
		}
		// A decoder around the reader would wait for more than a short first line.
		decoded, _ := unicode.UTF8BOM.NewDecoder().Bytes(text) // it replaces what it cannot read
		line := strings.TrimSpace(string(decoded))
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
