package display

import (
	"fmt"
	"slices"
	"strings"

	"duelbox/engine"
)

// Every scene of a duel has the tracks and names in the same rows, so they are
// sent once. The tracks take the 16 rows that are yellow on a two-colour module.
const (
	nameRow     = 16
	stageTop    = 24
	stageHeight = glassHeight - stageTop
	footRow     = glassHeight - lineHeight
)

// header draws both seats' tracks and names, and a notice that the names make way for.
func (g *glass) header(sides [2]engine.Side, notice string) {
	var badge bitmap
	for _, place := range g.shared() {
		badge = fit(notice, len(place)-4).plate(lineHeight + 1)
		if g.facing {
			place.right(nameRow-1, badge)
		} else {
			place.centre(nameRow-1, badge)
		}
	}
	taken := len(badge)
	if !g.facing {
		taken /= 2
	}
	for seat, h := range g.halves() {
		h.tracks(sides[seat].Tracks)
		h.after(1).outer(nameRow-1, fit(name(sides[seat], h.seat), len(h.bitmap)-taken-3))
	}
}

// name is what a seat is called on the glass.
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
func (h half) tracks(tracks []engine.Track) {
	body, others := locations(tracks)
	if len(body) > 0 {
		h.outer(0, figure(body))
		rest, worst := h.after(figureWidth+2), worstOf(body)
		rest.outer(-1, fit(abbreviated(worst.Label)+" "+value(worst), len(rest.bitmap)))
		if len(others) > 0 {
			rest.trackLine(lineHeight, others[0], value(others[0]))
		}
		return
	}
	if len(tracks) == 0 {
		return
	}
	first := tracks[0]
	width := len(big.text(strings.Repeat("0", max(len(value(first)), len(fmt.Sprint(first.Full)), 2))))
	h.part(0, width).shout(1, value(first), big)
	rest := h.after(width + 3)
	if len(tracks) == 1 {
		rest.outer(-1, fit(first.Label, len(rest.bitmap)))
		rest.meter(lineHeight, 6, first)
		return
	}
	rest.trackLine(0, first, "")
	rest.trackLine(lineHeight, tracks[1], value(tracks[1]))
}

func value(t engine.Track) string { return engine.Shown(t.Value, t.Hidden) }

// abbreviated turns "Right arm" into "R arm".
func abbreviated(label string) string {
	if first, rest, ok := strings.Cut(sentence(label), " "); ok && first != "" {
		return string([]rune(first)[:1]) + " " + rest
	}
	return sentence(label)
}

// trackLine draws a track's label and number, and its meter in the room that is left.
func (h half) trackLine(y int, t engine.Track, number string) {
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
		width = max(width, len(label)+2+len(plain.text(strings.Repeat("0", len(fmt.Sprint(t.Full))))))
	}
	if rest := h.after(width + 2); len(rest.bitmap) >= 8 {
		rest.meter(y+1, 5, t)
	}
}

const pipPitch = 9

// meter fills the half's width with a bar that drains toward the outer edge, or with a tally's pips.
func (h half) meter(y, rows int, t engine.Track) {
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
		h.part(1, width-2).part(0, share(t, width-2)).fill(0, y, width, rows)
	}
}

// pips is an empty pip and a full one.
var pips = map[bool]bitmap{
	false: pixels("..###.. .#...#. #.....# #.....# #.....# .#...#. ..###.."),
	true:  pixels("..###.. .#####. ####### ####### ####### .#####. ..###.."),
}

// share is how many of so many units a track fills. It is none only when the
// track is empty, and all only when it is full.
func share(t engine.Track, units int) int {
	switch {
	case t.Value <= 0:
		return 0
	case t.Value >= t.Full:
		return units
	}
	return min(max((t.Value*units+t.Full/2)/t.Full, 1), max(units-1, 1), units)
}

// locations parts a body's hit locations from the other tracks.
func locations(tracks []engine.Track) (body, others []engine.Track) {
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
func worstOf(body []engine.Track) engine.Track {
	hurt := slices.DeleteFunc(slices.Clone(body), func(t engine.Track) bool { return t.Value >= t.Full })
	if len(hurt) == 0 {
		return slices.MaxFunc(body, func(a, b engine.Track) int { return a.Value - b.Value })
	}
	return slices.MinFunc(hurt, func(a, b engine.Track) int { return a.Value - b.Value })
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
func figure(body []engine.Track) bitmap {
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
