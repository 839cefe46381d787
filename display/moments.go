package display

import (
	"fmt"
	"strings"

	"duelbox/engine"
)

// moment is a scene of a performance: a stage under the header, which can change without it.
type moment struct {
	header header
	stage  stage
}

// stage is what is drawn below the header.
type stage interface{ draw(*screen) }

func (m moment) draw(g *screen) {
	m.header.draw(g, nil)
	m.stage.draw(g)
}

// counting is a moment of the countdown. It has no field that could hold a choice.
type counting struct {
	sides [2]engine.Side
	left  int
}

// draw leaves a legend or a code's pips where they are until the reveal, and
// clears the rows above them for the digit.
func (c counting) draw(g *screen) {
	ring := ringOf(c.sides)
	for seat, h := range g.halves() {
		switch prompt := c.sides[seat].Prompt; {
		case prompt == nil:
		case prompt.Entry == engine.Code:
			h.presses(engine.Side{Prompt: prompt, Locked: true})
		case ring != nil && g.facing:
			h.title("", true)
			h.ownLegend(*prompt, outcomes{})
		default:
			h.outer(stageTop+2, padlock)
		}
	}
	digit := bold.text(fmt.Sprint(c.left)).doubled().down(nameRow - 2)
	if g.facing {
		digit = append(big.text(fmt.Sprint(c.left)).down(nameRow), make(bitmap, 2*len(smallPadlock)+3)...)
	} else if ring != nil {
		g.whole().legend(*ring, outcomes{})
	}
	header{sides: c.sides}.draw(g, digit)
}

// pairing shows several pairs of symbols against each other.
type pairing []engine.Pair

func (p pairing) draw(g *screen) {
	pitch := (stageHeight - engine.IconSize - 2) / (len(p) - 1)
	for _, h := range g.halves() {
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
	h.say(y, own.Label)
	h.inner(y+lineHeight+1, h.arrow())
	h.part(0, len(h.bitmap)-len(h.arrow())-2).inner(y+lineHeight, fitLarge(string(pair.Note), len(h.bitmap)/2, bold))
}

// unfolding shows what a step has come to so far.
type unfolding struct {
	outcomes outcomes
	// die, if set, is the pause that follows. Its line stays put between rolls.
	die *engine.DieView
}

func (u unfolding) draw(g *screen) {
	for seat, h := range g.halves() {
		h.panel(u.outcomes[seat], u.outcomes[seat].summary())
	}
	g.pause(u.die)
}

// announcement shows one event, with a picture.
type announcement struct {
	kind engine.Kind
	// seat is who it is about, or Nobody.
	seat             engine.Seat
	picture          bitmap
	headline, detail string
}

func (c announcement) draw(g *screen) {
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
		h.paragraph(stageTop+top, stageHeight-top+1, strings.ReplaceAll(c.detail, needs, " vs "))
	}
}

// drawAcross puts the picture at the end of the seat that the announcement is about.
func (c announcement) drawAcross(stage half) {
	if c.picture != nil {
		stage.outer(stageTop, c.picture.doubled())
		stage = stage.after(largeIcon + 2)
	}
	if c.detail == "" {
		stage.shout(totalRow, c.headline, big)
		return
	}
	stage.shout(stageTop+3, c.headline, bold)
	stage.paragraph(stageTop+2*lineHeight, stageHeight-2*lineHeight, c.detail)
}

// ending shows the result.
type ending struct {
	sides  [2]engine.Side
	winner engine.Outcome
}

func (e ending) draw(g *screen) {
	header{sides: e.sides}.draw(g, nil)
	for _, h := range g.halves() {
		h.result(e.winner)
	}
}
