package display

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"duelbox/engine"
)

// Every scene of a duel has three parts. The header has the tracks, in the 16 rows that are yellow
// on a two-colour module, and then the names. The stage is everything below the header, and the foot
// is its last line. The header keeps its place, so that a new scene seldom resends it.
const (
	nameRow     = 16
	stageTop    = 24
	stageHeight = screenHeight - stageTop
	footRow     = screenHeight - lineHeight
)

// header is both seats' tracks and names.
type header struct {
	sides [2]engine.Side
	// was has the tracks that the bars are moving from, and lag is the share of the way still to go.
	was [2][]engine.Track
	lag float64
	// cited is the label of a track whose number is being added to the seat's sum.
	cited [2]string
	// pointed puts an arrow by a seat's name, when a stage that spans both halves is about that seat.
	pointed [2]bool
}

// gauge is a track as it is drawn.
type gauge struct {
	*engine.Track
	// level is how full its bar is, from 0 to 1.
	level float64
	cited bool
}

func level(t engine.Track) float64 {
	return min(max(float64(t.Value)/float64(max(t.Full, 1)), 0), 1)
}

func (hd header) gauges(seat engine.Seat) []gauge {
	gauges := make([]gauge, len(hd.sides[seat].Tracks))
	for i, t := range hd.sides[seat].Tracks {
		gauges[i] = gauge{&hd.sides[seat].Tracks[i], level(t), t.Label == hd.cited[seat]}
		if i < len(hd.was[seat]) {
			gauges[i].level += (level(hd.was[seat][i]) - level(t)) * hd.lag
		}
	}
	return gauges
}

// draw draws the header with a badge, and shortens the names to make room for that.
func (hd header) draw(s *screen, badge bitmap) {
	taken := len(badge)
	if s.facing {
		for _, h := range s.halves() {
			h.right(0, badge)
		}
	} else {
		s.whole().centre(0, badge)
		taken /= 2
	}
	for _, h := range s.halves() {
		h.tracks(hd.gauges(h.seat))
		var pointer bitmap
		if hd.pointed[h.seat] {
			pointer = h.pointer()
		}
		called := fit(name(hd.sides[h.seat], h.seat), len(h.bitmap)-taken-len(pointer)-3)
		h.after(1).outer(nameRow-1, called)
		h.after(1+len(called)).outer(nameRow, pointer)
	}
}

// notice returns a badge of a few words that must be seen.
func (s *screen) notice(words string) bitmap {
	return fit(words, len(s.shared()[0])-4).highlighted(lineHeight + 1).down(nameRow - 1)
}

// name is what a seat is called on the screen.
func name(side engine.Side, seat engine.Seat) string {
	called := side.Name
	if !legible(called) {
		called = sentence(seat.String())
	}
	if side.Bot != engine.Person {
		return "⚙ " + called
	}
	return called
}

// tracks draws the first track as a big number, or a body as a figure, and up
// to two tracks as lines beside that.
func (h half) tracks(tracks []gauge) {
	body, others := locations(tracks)
	if len(body) > 0 {
		h.outer(0, figure(body))
		rest, worst := h.after(figureWidth+2), worstOf(body)
		rest.writeOuter(0, abbreviated(worst.Label)+" "+value(worst))
		if len(others) > 0 {
			rest.trackLine(lineHeight, others[0], value(others[0]))
		}
		return
	}
	if len(tracks) == 0 {
		return
	}
	first := tracks[0]
	width := big.width(strings.Repeat("0", max(len(value(first)), len(fmt.Sprint(first.Full)), 2)))
	h.part(0, width).writeLarge(1, value(first), big)
	if first.cited {
		h.part(0, width+1).invert(0, 0, width+1, big.capitals+2)
	}
	rest := h.after(width + 3)
	if len(tracks) == 1 {
		rest.writeOuter(0, first.Label)
		rest.meter(lineHeight, 6, first)
		return
	}
	rest.trackLine(0, first, "")
	rest.trackLine(lineHeight, tracks[1], value(tracks[1]))
}

func value(t gauge) string { return engine.Shown(t.Value, t.Hidden) }

// abbreviated turns "Right arm" into "R arm".
func abbreviated(label string) string {
	if first, rest, ok := strings.Cut(sentence(label), " "); ok && first != "" {
		return string([]rune(first)[:1]) + " " + rest
	}
	return sentence(label)
}

// trackLine draws a track's label and number, and its meter in the room that is left.
func (h half) trackLine(y int, t gauge, number string) {
	if t.Style == engine.Tally && t.Full*pipPitch <= len(h.bitmap) {
		h.meter(y, 7, t)
		return
	}
	label := narrow.text(strings.ToUpper(t.Label))
	shown := plain.text(number)
	if len(label)+2+len(shown) > len(h.bitmap) {
		label = fit(t.Label, len(h.bitmap)-2-len(shown))
	}
	words := beside(2, label, shown)
	h.outer(y-1, words)
	// The meter keeps its length as the number loses a digit.
	width := len(words)
	if number != "" {
		width = max(width, len(label)+2+plain.width(strings.Repeat("0", len(fmt.Sprint(t.Full)))))
	}
	if rest := h.after(width + 2); len(rest.bitmap) >= 8 {
		rest.meter(y+1, 5, t)
	}
}

const pipPitch = 9

// meter fills the half's width with a bar that drains toward the outer edge, or with a tally's pips.
func (h half) meter(y, rows int, t gauge) {
	width := len(h.bitmap)
	switch {
	case t.Hidden:
		h.hatch(0, y, width, rows)
	case t.Style == engine.Tally && t.Full*pipPitch <= width:
		for i := range t.Full {
			h.part(i*pipPitch, pipPitch).outer(y, pips[i < t.Value])
		}
	default:
		h.outline(0, y, width, rows)
		h.part(1, width-2).part(0, share(t.level, width-2)).fill(0, y, width, rows)
	}
}

// share returns how many units a level from 0 to 1 fills. It fills none only at 0, and all only at 1.
func share(level float64, units int) int {
	if level <= 0 || level >= 1 {
		return int(level) * units
	}
	return min(max(int(math.Round(level*float64(units))), 1), max(units-1, 1), units)
}

// locations separates a body's hit locations from the other tracks.
func locations(tracks []gauge) (body, others []gauge) {
	if !slices.ContainsFunc(tracks, func(t gauge) bool { return t.Style == engine.Location }) {
		return nil, tracks
	}
	for _, t := range tracks {
		if t.Style == engine.Location {
			body = append(body, t)
		} else {
			others = append(others, t)
		}
	}
	return body, others
}

// worstOf returns the location with the least left, of those that are hurt.
func worstOf(body []gauge) gauge {
	hurt := slices.DeleteFunc(slices.Clone(body), func(t gauge) bool { return t.Value >= t.Full })
	if len(hurt) == 0 {
		return slices.MaxFunc(body, func(a, b gauge) int { return a.Value - b.Value })
	}
	return slices.MinFunc(hurt, func(a, b gauge) int { return a.Value - b.Value })
}

const figureWidth = 15

// limbs places each location on a figure that faces the reader.
var limbs = map[string]struct{ x, y, w, h int }{
	"head":      {6, 0, 3, 3},
	"chest":     {4, 4, 7, 3},
	"abdomen":   {4, 8, 7, 3},
	"right-arm": {0, 4, 3, 6},
	"left-arm":  {12, 4, 3, 6},
	"right-leg": {4, 12, 3, 4},
	"left-leg":  {8, 12, 3, 4},
}

// figure draws a body: a location is solid if whole, hollow if hurt, a dot at
// 0 or below, and hatched if hidden.
func figure(body []gauge) bitmap {
	b := make(bitmap, figureWidth)
	for _, t := range body {
		switch limb := limbs[t.Name]; {
		case limb.w == 0:
		case t.Hidden:
			b.hatch(limb.x, limb.y, limb.w, limb.h)
		case t.Value <= 0:
			b.fill(limb.x+limb.w/2, limb.y+limb.h/2, 1, 1)
		case t.Value < t.Full:
			b.fill(limb.x, limb.y, limb.w, limb.h)
			b.invert(limb.x+1, limb.y+1, limb.w-2, limb.h-2)
		default:
			b.fill(limb.x, limb.y, limb.w, limb.h)
		}
	}
	return b
}
