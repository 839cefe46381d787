package display

import (
	"fmt"

	"duelbox/engine"
)

// counting is a moment of the countdown. It has no field that could hold a choice.
type counting struct {
	sides [2]engine.Side
	left  int
}

func (c counting) draw(g *glass) {
	g.header(c.sides, "")
	for seat, h := range g.halves() {
		if c.sides[seat].Prompt != nil {
			h.outer(stageTop+2, padlock)
		}
	}
	digit := big.text(fmt.Sprint(c.left)).doubled()
	for _, place := range g.shared() {
		place.centre(stageTop+4, digit)
	}
}

// pairing shows several pairs of symbols against each other.
type pairing struct {
	sides [2]engine.Side
	pairs []engine.Pair
}

func (p pairing) draw(g *glass) {
	g.header(p.sides, "")
	for _, h := range g.halves() {
		for i, pair := range p.pairs {
			h.inRow(stageTop+2+i*stageHeight/len(p.pairs), pair)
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
	h.say(y, own.Label)
	h.inner(y+lineHeight, h.arrow())
	h.part(0, len(h.bitmap)-len(h.arrow())-2).inner(y+lineHeight-1, fitLarge(string(pair.Note), len(h.bitmap)/2, bold))
}

// unfolding shows what a step has come to so far.
type unfolding struct {
	sides    [2]engine.Side
	outcomes outcomes
	// die, if set, is the pause that follows. Its line stays put between rolls.
	die *engine.DieView
}

func (u unfolding) draw(g *glass) {
	g.header(u.sides, "")
	for seat, h := range g.halves() {
		h.panel(u.outcomes[seat], u.outcomes[seat].summary())
	}
	g.pause(u.die)
}

// card announces one event, with a picture.
type card struct {
	sides [2]engine.Side
	kind  engine.Kind
	// seat is who it is about, or Nobody.
	seat             engine.Seat
	picture          bitmap
	headline, detail string
}

func (c card) draw(g *glass) {
	g.header(c.sides, "")
	if c.seat != engine.Nobody {
		g.half(c.seat).pointAtName()
	}
	if !g.facing {
		c.drawAcross(half{bitmap: g.whole(), seat: c.seat})
		return
	}
	for _, h := range g.halves() {
		picture := c.picture
		if c.seat == h.seat.Other() {
			picture = h.arrow().down(3)
		}
		const top = engine.IconSize + 1
		if c.detail == "" {
			h.centre(stageTop+3, picture)
			h.shout(verdictRow, c.headline, bold)
			continue
		}
		h.outer(stageTop+1, picture)
		h.after(len(picture)+1).paragraph(stageTop+1, engine.IconSize, c.headline)
		h.paragraph(stageTop+top, stageHeight-top+1, c.detail)
	}
}

// drawAcross puts the picture at the end of the seat that the card is about.
func (c card) drawAcross(stage half) {
	if c.picture != nil {
		stage.outer(stageTop+4, c.picture.doubled())
		stage = stage.after(largeIcon + 2)
	}
	if c.detail == "" {
		stage.shout(totalRow+4, c.headline, big)
		return
	}
	stage.shout(stageTop+3, c.headline, bold)
	stage.paragraph(stageTop+15, stageHeight-15, c.detail)
}

// ending shows the result.
type ending struct {
	sides  [2]engine.Side
	winner engine.Outcome
}

func (e ending) draw(g *glass) {
	g.header(e.sides, "")
	for _, h := range g.halves() {
		h.result(e.winner)
	}
}
