package display

import (
	"fmt"
	"strings"

	"duelbox/engine"
)

// counting is a moment of the countdown. It has no field that could hold a choice.
type counting struct {
	sides [2]engine.Side
	left  int
}

func (c counting) draw(g *glass) {
	g.header(c.sides, "")
	digit := big.text(fmt.Sprint(c.left)).doubled()
	for _, place := range g.shared() {
		place.centre(stageTop+4, digit)
	}
}

// revealing shows symbols against each other.
type revealing struct {
	sides [2]engine.Side
	pairs []engine.Pair
	// deflected is the headline of each seat's deflection, once that is shown.
	deflected [2]string
}

func (r revealing) draw(g *glass) {
	g.header(r.sides, "")
	for seat, h := range g.halves() {
		if len(r.pairs) == 1 {
			h.alone(r.pairs[0], r.deflected[seat])
			continue
		}
		pitch := stageHeight / max(len(r.pairs), 2)
		for i, pair := range r.pairs {
			h.inRow(stageTop+2+i*pitch, pair)
		}
	}
}

const largeIcon = 2 * engine.IconSize

// symbol draws a symbol large over its label: centred, or with room beside it
// for what came of it. One without a picture is all label.
func (h half) symbol(s engine.Symbol, centred bool) {
	if s.Icon == (engine.Icon{}) {
		h.shout(totalRow, s.Label, big)
		return
	}
	indent := 2
	if centred {
		indent = (len(h.bitmap) - largeIcon) / 2
	}
	h.after(indent).outer(stageTop, fromIcon(s.Icon).doubled())
	h.say(footRow, s.Label)
}

// alone draws a seat's side of the only pair, and beside it what came of its blow.
func (h half) alone(pair engine.Pair, deflected string) {
	own := pair.Symbols[h.seat]
	h.symbol(own, false)
	if own.Icon == (engine.Icon{}) {
		if pair.From != h.seat.Other() {
			h.say(footRow, string(pair.Note))
		}
		return
	}
	aside := h.after(largeIcon + 3)
	switch {
	case pair.From == h.seat:
		aside.centre(stageTop+3, h.arrow())
		aside.shout(stageTop+15, string(pair.Note), big)
	case deflected != "":
		aside.centre(stageTop+8, shield)
		h.erase(footRow, lineHeight)
		h.say(footRow, deflected)
	case pair.From == engine.Nobody:
		aside.shout(stageTop+10, string(pair.Note), big)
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

// summing shows each seat's latest roll, and then what it lost or gained.
type summing struct {
	sides    [2]engine.Side
	outcomes outcomes
	draining bool
	// drained is the labels of each seat's tracks that fall.
	drained [2][]string
}

func (s summing) draw(g *glass) {
	g.header(s.sides, "")
	for seat, h := range g.halves() {
		switch own := s.outcomes[seat]; {
		case s.draining && own.gain > 0:
			h.change(own.change(), own.verdict)
		case s.draining && own.lost > 0:
			h.change(own.change(), strings.Join(s.drained[seat], ", "))
		case own.open || own.sum == nil && own.verdict == "" && own.symbol.Label != "":
			h.symbol(own.symbol, own.open)
		default:
			h.sum(own, own.verdict)
		}
	}
}

// change draws a loss or gain as large as fits, over what it is in.
func (h half) change(amount, what string) {
	if huge := big.text(amount).doubled(); len(huge) <= len(h.bitmap) {
		h.centre(stageTop, huge)
	} else {
		h.shout(totalRow, amount, big)
	}
	h.say(footRow, what)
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
