package terminal

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"duelbox/engine"
)

// style is a Select Graphic Rendition parameter (ECMA-48).
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	italic style = "3"
	red    style = "1;31"
	green  style = "1;32"
)

var seatStyles = [2]style{"36", "33"} // cyan and yellow

var eventStyles = map[engine.Kind]style{
	engine.Reveal: bold, engine.OpenChoice: bold, engine.Result: bold, engine.Deflection: dim,
	engine.CriticalHit: green, engine.CriticalMiss: red,
}

// Page is where a duel is told.
type Page struct {
	Out    io.Writer
	Colour bool
	// Width is where lines are wrapped, or 0 for nowhere.
	Width int

	// noted holds the notes that have been shown, since each is shown once.
	noted []engine.Text
	err   error
}

func (p *Page) paint(s style, text string) string {
	if !p.Colour || s == plain {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// print writes text, and keeps the first error.
func (p *Page) print(text string) {
	if p.err == nil {
		_, p.err = io.WriteString(p.Out, text)
	}
}

// line writes a prefix and then a paragraph, whose later lines are indented to match.
func (p *Page) line(s style, lead, text string) {
	for _, row := range wrap(text, p.Width-utf8.RuneCountInString(lead)) {
		p.print(lead + p.paint(s, row) + "\n")
		lead = strings.Repeat(" ", utf8.RuneCountInString(lead))
	}
}

func wrap(text string, width int) []string {
	var rows []string
	for word := range strings.FieldsSeq(text) {
		if last := len(rows) - 1; last >= 0 && (width <= 0 || utf8.RuneCountInString(rows[last]+word)+1 < width) {
			rows[last] += " " + word
		} else {
			rows = append(rows, word)
		}
	}
	return rows
}

// tell writes a view's events, then the tracks and any new notes.
func (p *Page) tell(view engine.View) {
	narrated := false
	for _, event := range view.Events {
		if event.Kind == engine.Reveal {
			narrated = false
			p.print("\n")
		}
		// Narrating every event would bury the numbers, so a turn gets one line, and another for a critical.
		critical := event.Kind == engine.CriticalHit || event.Kind == engine.CriticalMiss
		if event.Narration != "" && (critical || !narrated) {
			narrated = true
			p.line(italic, "  ", event.Narration)
		}
		for _, sum := range event.Sums {
			lead := sum.Label
			if sum.Seat != engine.Nobody {
				lead = view.Sides[sum.Seat].Name + ", " + lead
			}
			p.line(plain, "    ", lead+": "+sum.String())
		}
		p.line(eventStyles[event.Kind], "  ", string(cmp.Or(event.Text, event.Title)))
	}
	p.print("\n")
	p.tracks(view)
	p.print("\n")
	for _, note := range view.Notes {
		if !slices.Contains(p.noted, note) {
			p.noted = append(p.noted, note)
			p.line(dim, "Note: ", string(note))
		}
	}
}

func (p *Page) tracks(view engine.View) {
	width := max(utf8.RuneCountInString(view.Sides[engine.Left].Name), utf8.RuneCountInString(view.Sides[engine.Right].Name))
	for seat, side := range view.Sides {
		var bars, locations []string
		for _, track := range side.Tracks {
			value := engine.Shown(track.Value, track.Hidden)
			if track.Style == engine.Location {
				locations = append(locations, track.Label+" "+value)
			} else {
				bars = append(bars, fmt.Sprintf("%s %s %2s", track.Label, bar(track), value))
			}
		}
		for _, mark := range side.Marks {
			bars = append(bars, "("+string(mark)+")")
		}
		p.print(p.paint(seatStyles[seat], fmt.Sprintf("%-*s  %s", width, side.Name, strings.Join(bars, "  "))) + "\n")
		p.line(seatStyles[seat], strings.Repeat(" ", width+2), strings.Join(locations, ", "))
	}
}

// bar draws a track, with a cell lit for as long as anything is left.
func bar(track engine.Track) string {
	cells := 10
	if track.Style == engine.Tally {
		cells = min(cells, track.Full)
	}
	if track.Hidden {
		return strings.Repeat("?", cells)
	}
	full := max(track.Full, track.Value, 1)
	lit := (track.Value*cells + full - 1) / full
	return strings.Repeat("█", lit) + strings.Repeat("░", cells-lit)
}
