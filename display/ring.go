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

// ring returns a prompt whose options stand in a ring, if every prompt's do.
func (d Duel) ring() *engine.Prompt {
	var ring *engine.Prompt
	for _, side := range d.View.Sides {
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

// drawRing draws one legend across the glass, and each seat's last result above it.
func (d Duel) drawRing(g *glass, last outcomes) {
	g.whole().legend(*d.ring(), last)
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
			strip.captioned(eye, side.Prompt.Title)
		case words != "":
			strip.paragraph(stageTop, engine.IconSize, words)
		default:
			strip.recap(own)
		}
	}
	if d.opening() {
		middle := g.whole().window(len(padlock)+2, len(g.whole())-2*len(padlock)-4)
		middle.stamp(2, stageTop+1, hand)
		middle = middle.window(len(hand)+4, len(middle))
		middle.say(stageTop, coverHand)
		middle.say(stageTop+lineHeight, "Each beats the next")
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
	h.after(len(picture)+2).paragraph(stageTop, engine.IconSize, words)
}

// legend draws each option over its button's number, with an arrow to the one that it beats.
func (b bitmap) legend(prompt engine.Prompt, last outcomes) {
	const top, numbers = glassHeight - engine.IconSize - lineHeight, footRow + 1
	for i, option := range prompt.Options {
		x := i * cellWidth
		if i >= prompt.Ring {
			x += cellWidth - engine.IconSize
		}
		cell := b.window(x, engine.IconSize)
		cell.option(top, fromIcon(option.Symbol.Icon), last.opened(option))
		number := plain.text(fmt.Sprint(i + 1))
		cell.centre(numbers-1, number)
		switch {
		case i < prompt.Ring-1:
			b.beats(x+12, numbers, 13)
		case i == prompt.Ring-1:
			b.beats(x+11, numbers, 7)
			b.stamp(x+19, numbers-1, plain.text("1"))
			b.hatch(x+24, top, 1, glassHeight-top)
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
func (b bitmap) option(y int, picture bitmap, opened bool) {
	b.stamp(0, y, picture)
	if opened {
		b.invert(0, y, len(picture), len(picture))
	}
}

func (all *outcomes) opened(option engine.Option) bool {
	return slices.ContainsFunc(all[:], func(o outcome) bool { return o.open && o.symbol == option.Symbol })
}

// The arrows that take a ring round its corners and back.
var (
	turnDown = pixels("....# ...#. #.#.. ##... ###..")
	turnBack = pixels("..# .## ### .## ..#")
	turnUp   = pixels("..#.. .###. ##### ..#..")
)

// drawOwnRing draws a legend in one half, under one line of words. The ring goes
// along the upper row and back along the lower, which any other option ends.
func (d Duel) drawOwnRing(h half, last outcomes) {
	side := d.View.Sides[h.seat]
	words := cmp.Or(status(side), last[h.seat].brief())
	if d.opening() {
		words = coverHand
	}
	h.title(words, side.Locked)
	const across, upper, lower, iconAt, arrowAt = 3, stageTop + 9, glassHeight - 13, 4, 17
	ring := side.Prompt.Ring
	for i, option := range side.Prompt.Options {
		column, y := i, upper
		if i >= across && i < ring {
			column, y = ring-1-i, lower
		} else if i >= across {
			column, y = i-across, lower
		}
		x := column * cellWidth
		h.stamp(x, y+2, narrow.text(fmt.Sprint(i+1)))
		h.window(x+iconAt, cellWidth).option(y, fromIcon(option.Symbol.Icon).shrunk(), last.opened(option))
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
