package display

import (
	"fmt"
	"strings"

	"duelbox/engine"
)

// moment is one scene of a step's animation. Its header and its stage change separately.
type moment struct {
	header header
	stage  Scene
}

func (m moment) draw(s *screen) {
	m.header.draw(s, nil)
	m.stage.draw(s)
}

// counting is one number of the countdown. It has no field that could hold a choice.
type counting struct {
	sides [2]engine.Side
	// feet has the line under each seat's code, if it entered one.
	feet [2]string
	left int
}

// draw leaves the options, or a code's pips, where they were, so that only the rows of the digit change.
func (c counting) draw(s *screen) {
	ring := ringOf(c.sides)
	for seat, h := range s.halves() {
		switch prompt := c.sides[seat].Prompt; {
		case prompt == nil:
		case prompt.Entry == engine.Code:
			h.code(engine.Side{Prompt: prompt, Locked: true}, c.feet[seat])
		case ring != nil && s.facing:
			h.title("", true)
			h.loop(*prompt, outcomes{})
		default:
			h.outer(stageTop+2, padlock)
		}
	}
	digit := bold.text(fmt.Sprint(c.left)).doubled().down(nameRow - 2)
	if s.facing {
		digit = append(big.text(fmt.Sprint(c.left)).down(nameRow), make(bitmap, 2*len(smallPadlock)+3)...)
	} else if ring != nil {
		s.whole().ring(*ring, outcomes{})
	}
	header{sides: c.sides}.draw(s, digit)
}

// pairing shows several pairs of symbols against each other.
type pairing []engine.Pair

func (p pairing) draw(s *screen) {
	pitch := (stageHeight - engine.IconSize - 2) / (len(p) - 1)
	for _, h := range s.halves() {
		for i, pair := range p {
			h.inRow(stageTop+i*pitch, pair)
		}
	}
}

// inRow draws a seat's side of one of several pairs.
func (h half) inRow(y int, pair engine.Pair) {
	own := pair.Symbols[h.seat]
	if own.Icon != (engine.Icon{}) {
		h.outer(y, fromIcon(own.Icon))
		h = h.after(engine.IconSize + 2)
	}
	if pair.From != h.seat {
		h.paragraph(y, engine.IconSize, own.Label)
		return
	}
	h.writeCentred(y, own.Label)
	h.inner(y+lineHeight+1, h.arrow())
	h.part(0, len(h.bitmap)-len(h.arrow())-2).inner(y+lineHeight, fitLarge(string(pair.Note), len(h.bitmap)/2, bold))
}

// unfolding shows each seat's result so far in a step.
type unfolding struct {
	outcomes outcomes
	// die is set if the step comes between two pauses, so that "Press to roll" stays on the screen.
	die *engine.DieView
}

func (u unfolding) draw(s *screen) {
	for seat, h := range s.halves() {
		h.panel(u.outcomes[seat], u.outcomes[seat].summary())
	}
	s.pause(u.die)
}

// announcement shows one event, with a picture.
type announcement struct {
	kind engine.Kind
	// seat is who it is about, or Nobody.
	seat             engine.Seat
	picture          bitmap
	headline, detail string
}

func (c announcement) draw(s *screen) {
	if !s.facing {
		c.drawAcross(half{bitmap: s.whole(), seat: c.seat})
		return
	}
	for _, h := range s.halves() {
		picture := c.picture
		if c.seat == h.seat.Other() {
			picture = h.arrow().down(3)
		}
		const top = engine.IconSize + 1
		if c.detail == "" {
			h.centre(stageTop+3, picture)
			h.writeLarge(verdictRow, c.headline, bold)
			continue
		}
		h.outer(stageTop+1, picture)
		h.after(len(picture)+1).paragraph(stageTop+1, engine.IconSize, c.headline)
		h.paragraph(stageTop+top, stageHeight-top+1, strings.ReplaceAll(c.detail, needs, " vs "))
	}
}

// drawAcross uses the whole width, with the picture on the side of the seat that it is about.
func (c announcement) drawAcross(stage half) {
	if c.picture != nil {
		stage.outer(stageTop, c.picture.doubled())
		stage = stage.after(largeIcon + 2)
	}
	if c.detail == "" {
		stage.writeLarge(totalRow, c.headline, big)
		return
	}
	stage.writeLarge(stageTop+3, c.headline, bold)
	stage.paragraph(stageTop+2*lineHeight, stageHeight-2*lineHeight, c.detail)
}

// ending shows the result.
type ending struct {
	sides  [2]engine.Side
	winner engine.Outcome
}

func (e ending) draw(s *screen) {
	header{sides: e.sides}.draw(s, nil)
	for _, h := range s.halves() {
		h.result(e.winner)
	}
}
