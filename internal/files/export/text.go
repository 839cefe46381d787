package export

import (
	"bufio"
	"fmt"
	"strings"
	"unicode"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// clock is how a time is written in text and CSV: in the box's own zone, to the minute.
const clock = "2006-01-02 15:04"

// say writes a line in which nothing can move a terminal's cursor.
func say(out *bufio.Writer, format string, args ...any) {
	fmt.Fprintln(out, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, fmt.Sprintf(format, args...)))
}

func (d shown) writeText(out *bufio.Writer) error {
	say(out, "Duel %d: %s v %s (%s), %s", d.ID, d.Names[engine.Left], d.Names[engine.Right], d.Rules, d.Started.Format(clock))
	if d.Setup != nil {
		for _, seat := range engine.Seats {
			writeSettings(out, d.Names[seat], d.Setup.Sides[seat])
		}
		writeSettings(out, "House rules", d.Setup.House)
	}
	heading, round := "", 0
	err := d.entries(func(entry Entry) error {
		if len(entry.Lines) == 0 && entry.Step > 0 {
			return nil
		}
		if d.record.TurnsPerRound > 1 && entry.Round != round {
			round = entry.Round
			say(out, "Game round %d", round)
		}
		if next := entry.heading(); next != heading {
			heading = next
			say(out, "%s", heading)
		}
		for _, line := range entry.Lines {
			say(out, "  %s", line)
		}
		say(out, "  [%s: %s | %s: %s]", d.Names[engine.Left], tracks(entry.Tracks[engine.Left]), d.Names[engine.Right], tracks(entry.Tracks[engine.Right]))
		_, err := out.Write(nil) // the first error, if there has been one
		return err
	})
	if err != nil {
		return err
	}
	say(out, "Result: %s.", d.Result)
	return out.Flush()
}

func (e Entry) heading() string {
	switch {
	case e.Step == 0:
		return "Start"
	case e.Undo:
		return "Undo"
	case e.Undone:
		return fmt.Sprintf("Turn %d (undone)", e.Turn)
	}
	return fmt.Sprintf("Turn %d", e.Turn)
}

func writeSettings(out *bufio.Writer, whose string, values keys.Values) {
	var parts []string
	for _, name := range values.Names() {
		if name != engine.NameKey {
			parts = append(parts, name+" = "+values[name].String())
		}
	}
	if len(parts) > 0 {
		say(out, "  %s: %s", whose, strings.Join(parts, "; "))
	}
}
