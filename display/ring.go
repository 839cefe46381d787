package display

import (
	"cmp"
	"fmt"
	"slices"

	"duelbox/engine"
)

const (
	coverHand = "Cover your hand"
	tryAgain  = "Can't. Try again"
	// cellWidth is an option's share of a legend.
	cellWidth = 21
)

// ringOf returns a prompt whose options stand in a ring, if every prompt's do.
func ringOf(sides [2]engine.Side) *engine.Prompt {
	var ring *engine.Prompt
	for _, side := range sides {
		if side.Prompt != nil && side.Prompt.Ring == 0 {
			return nil
		}
		ring = cmp.Or(ring, side.Prompt)
	}
	return ring
}

// opening reports whether this is the first choice, and both make it in secret.
func (d Duel) opening() bool {
	return d.View.Turn == 0 && !slices.ContainsFunc(d.View.Sides[:], func(side engine.Side) bool {
		return side.Prompt == nil || side.Prompt.Open || side.Again
	})
}

// drawRing draws one legend across the screen, and each seat's last result above it.
func (d Duel) drawRing(g *screen, last outcomes) {
	g.whole().legend(*ringOf(d.View.Sides), last)
	for seat, h := range g.halves() {
		side, own := d.View.Sides[seat], last[seat]
		if side.Locked {
			h.outer(stageTop+2, padlock)
		}
		strip := h.after(len(padlock) + 2)
		switch words := status(side); {
		case d.opening():
		case own.open:
			h.captioned(fromIcon(own.symbol.Icon).shrunk().down(1), own.symbol.Label)
		case last[h.seat.Other()].open && side.Prompt != nil:
			// The option outside the ring is the one that earned this foresight.
			strip.captioned(fromIcon(side.Prompt.Options[side.Prompt.Ring].Symbol.Icon).shrunk().down(1), side.Prompt.Title)
		case words != "":
			strip.caption(words)
		default:
			strip.recap(own)
		}
	}
	if d.opening() {
		middle := g.whole().window(len(padlock)+2, len(g.whole())-2*len(padlock)-4)
		middle.stamp(0, stageTop+1, hand)
		middle = middle.window(len(hand)+1, len(middle))
		middle.say(stageTop, coverHand)
		worth := ringOf(d.View.Sides).Worth
		key := fmt.Sprintf("next %s, 2nd %s", worth[0], worth[1])
		if longer := "beats " + key; len(narrow.text(longer)) <= len(middle) {
			key = longer
		}
		middle.say(stageTop+lineHeight, sentence(key))
	}
}

// status is what a seat must know before its last result, or "".
func status(side engine.Side) string {
	switch {
	case side.Again:
		return tryAgain
	case side.Prompt != nil && side.Prompt.Open:
		return side.Prompt.Title
	}
	return marks(side)
}

// captioned draws a small picture at the top of the stage, with words beside it.
func (h half) captioned(picture bitmap, words string) {
	h.outer(stageTop, picture)
	h.after(len(picture) + 2).caption(words)
}

// caption writes above the legend, on one line if it can, so as to stand clear of it.
func (h half) caption(words string) {
	if len(narrow.text(words)) <= len(h.bitmap) {
		h.say(stageTop+4, words)
	} else {
		h.paragraph(stageTop, engine.IconSize, words)
	}
}

// legend draws each option over its button's number, with an arrow to the one that it beats.
func (b bitmap) legend(prompt engine.Prompt, last outcomes) {
	const top, numbers = screenHeight - engine.IconSize - lineHeight, footRow + 1
	for i, option := range prompt.Options {
		x := i * cellWidth
		if i >= prompt.Ring {
			x += cellWidth - engine.IconSize
		}
		b.option(x, top, fromIcon(option.Symbol.Icon), last.opened(option))
		number := plain.text(fmt.Sprint(i + 1))
		b.window(x, engine.IconSize).centre(numbers-1, number)
		switch {
		case i < prompt.Ring-1:
			b.beats(x+12, numbers, 13)
		case i == prompt.Ring-1:
			b.beats(x+11, numbers, 7)
			b.stamp(x+19, numbers-1, plain.text("1"))
			b.hatch(x+24, top, 1, screenHeight-top)
		}
	}
}

// beats draws an arrow along a line of text.
func (b bitmap) beats(x, y, length int) {
	b.fill(x, y+3, length, 1)
	b.stamp(x+length-len(arrowhead), y+1, arrowhead)
}

var arrowhead = pixels("#.. ##. ### ##. #..")

// option draws an option's square picture, which stands out if it has been chosen in the open.
func (b bitmap) option(x, y int, picture bitmap, opened bool) {
	b.stamp(x, y, picture)
	if opened {
		b.invert(x-1, y-1, len(picture)+2, len(picture)+2)
	}
}

func (all *outcomes) opened(option engine.Option) bool {
	return slices.ContainsFunc(all[:], func(o outcome) bool { return o.open && o.symbol.Icon == option.Symbol.Icon })
}

// The arrows that take a ring round its corners and back.
var (
	turnDown = pixels("....# ...#. #.#.. ##... ###..")
	turnBack = pixels("..# .## ### .## ..#")
	turnUp   = pixels("..#.. .###. ##### ..#..")
)

// drawOwnRing draws a legend in one half, under one line of words.
func (d Duel) drawOwnRing(h half, last outcomes) {
	side := d.View.Sides[h.seat]
	words := cmp.Or(status(side), last[h.seat].brief())
	if d.opening() {
		words = coverHand
		if d.notice() == "" {
			h.worthKey(side)
		}
	}
	h.title(words, side.Locked)
	h.ownLegend(*side.Prompt, last)
}

// worthKey says what the legend's arrows are worth, as far as the name leaves room.
func (h half) worthKey(side engine.Side) {
	const gap = 3
	room := h.after(len(plain.text(name(side, h.seat))) + gap)
	head := arrowhead.down(2)
	full := beside(2, head, narrow.text(side.Prompt.Worth[0]))
	both := beside(gap, full, beside(2, beside(0, head, head), narrow.text(side.Prompt.Worth[1])))
	for _, key := range []bitmap{both, full} {
		if len(key) <= len(room.bitmap) {
			room.right(nameRow-1, key)
			return
		}
	}
}

// ownLegend draws a ring along an upper row and back along a lower, which any other option ends.
func (h half) ownLegend(prompt engine.Prompt, last outcomes) {
	const across, upper, lower, iconAt, arrowAt = 3, stageTop + 9, screenHeight - 13, 4, 17
	ring := prompt.Ring
	for i, option := range prompt.Options {
		column, y := i, upper
		if i >= across && i < ring {
			column, y = ring-1-i, lower
		} else if i >= across {
			column, y = i-across, lower
		}
		x := column * cellWidth
		h.stamp(x, y+2, narrow.text(fmt.Sprint(i+1)))
		h.option(x+iconAt, y, fromIcon(option.Symbol.Icon).shrunk(), last.opened(option))
		switch {
		case i >= ring:
		case i == ring-1:
			h.stamp(x+iconAt+3, y-5, turnUp)
		case i == across-1:
			h.stamp(x-4, lower-6, turnDown)
		case i < across:
			h.stamp(x+arrowAt, y+4, arrowhead)
		default:
			h.stamp(x-cellWidth+arrowAt, y+4, turnBack)
		}
	}
}

// title draws the first line of a half's stage, which ends in its lock mark.
// The mark lies within one page in either layout.
func (h half) title(words string, locked bool) {
	h.window(0, len(h.bitmap)-len(smallPadlock)-2).write(stageTop, words)
	if locked {
		h.right(stageTop, smallPadlock)
	}
}
