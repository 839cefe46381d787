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
	// cellWidth is the width of each option in a drawn ring.
	cellWidth = 21
)

// ringOf returns one of the seats' prompts if the options of each stand in a ring, and otherwise nil.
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

// firstChoice reports whether this is the first choice, and both make it in secret.
func (d Duel) firstChoice() bool {
	return d.View.Turn == 0 && !slices.ContainsFunc(d.View.Sides[:], func(side engine.Side) bool {
		return side.Prompt == nil || side.Prompt.Open || side.Again
	})
}

// drawRing draws one ring across the screen, and each seat's last result above it.
func (d Duel) drawRing(s *screen, last outcomes) {
	s.whole().ring(*ringOf(d.View.Sides), last)
	for seat, h := range s.halves() {
		side, own := d.View.Sides[seat], last[seat]
		if side.Locked {
			h.outer(stageTop+2, padlock)
		}
		strip := h.after(len(padlock) + 2)
		switch words := status(side); {
		case d.firstChoice():
		case own.open:
			h.captioned(own.symbol.Icon, own.symbol.Label)
		case last[h.seat.Other()].open && side.Prompt != nil:
			strip.captioned(outsideRing(*side.Prompt), side.Prompt.Title)
		case words != "":
			strip.caption(words)
		default:
			strip.recap(own)
		}
	}
	if d.firstChoice() {
		middle := s.whole().window(len(padlock)+2, len(s.whole())-2*len(padlock)-4)
		middle.stamp(0, stageTop+1, hand)
		middle = middle.window(len(hand)+1, len(middle))
		middle.writeCentred(stageTop, coverHand)
		middle.writeCentred(stageTop+lineHeight, "Each beats the next two")
	}
}

// outsideRing returns the icon of the first option after the ring, which is the one that lets a seat
// see the other's choice. It is blank if the ring has every option.
func outsideRing(prompt engine.Prompt) engine.Icon {
	if prompt.Ring < len(prompt.Options) {
		return prompt.Options[prompt.Ring].Symbol.Icon
	}
	return engine.Icon{}
}

// status returns what a seat must be told in place of its last result, or "".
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
func (h half) captioned(icon engine.Icon, words string) {
	picture := fromIcon(icon).shrunk()
	h.outer(stageTop+1, picture)
	h.after(len(picture) + 2).caption(words)
}

// caption writes above the ring, on one line if it can, so as to stand clear of it.
func (h half) caption(words string) {
	if narrow.width(words) <= len(h.bitmap) {
		h.writeCentred(stageTop+4, words)
	} else {
		h.paragraph(stageTop, engine.IconSize, words)
	}
}

// ring draws each option over its button's number, with an arrow to the one that it beats.
func (b bitmap) ring(prompt engine.Prompt, last outcomes) {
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

// drawOwnRing draws a ring in one half, under one line of words.
func (d Duel) drawOwnRing(h half, last outcomes) {
	side := d.View.Sides[h.seat]
	words := cmp.Or(status(side), last[h.seat].brief())
	if d.firstChoice() {
		words = coverHand
		if d.notice() == "" {
			h.worthKey(side)
		}
	}
	h.title(words, side.Locked)
	h.loop(*side.Prompt, last)
}

// worthKey says what the ring's arrows are worth, as far as the name leaves room.
func (h half) worthKey(side engine.Side) {
	const gap = 3
	room := h.after(plain.width(name(side, h.seat)) + gap)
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

// loop draws a ring in two rows: rightward along the upper and back along the lower.
// An option outside the ring goes at the right of the lower row.
func (h half) loop(prompt engine.Prompt, last outcomes) {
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
			h.stamp(x+iconAt+3, y-5, art["turn-up"])
		case i == across-1:
			h.stamp(x-4, lower-6, art["turn-down"])
		case i < across:
			h.stamp(x+arrowAt, y+4, arrowhead)
		default:
			h.stamp(x-cellWidth+arrowAt, y+4, arrowhead.flipped())
		}
	}
}

// title draws the first line of a half's stage, which ends in its lock mark.
// The mark lies within one page of the OLED in either layout, so it is sent in one transfer.
func (h half) title(words string, locked bool) {
	h.window(0, len(h.bitmap)-len(smallPadlock)-2).write(stageTop, words)
	if locked {
		h.right(stageTop, smallPadlock)
	}
}
