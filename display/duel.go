package display

import (
	"cmp"
	"fmt"
	"strings"

	"duelbox/engine"
)

func (d Duel) draw(g *glass) {
	view := d.View
	g.header(view.Sides, d.notice())
	last := outcomesOf(view.Events)
	switch {
	case view.Over:
		for _, h := range g.halves() {
			h.result(view.Winner)
			h.say(footRow, d.offer(h.seat))
		}
	case !g.facing && d.ring() != nil:
		d.drawRing(g, last)
	default:
		d.drawHalves(g, last)
	}
}

func (d Duel) notice() string {
	if d.Seconds > 0 {
		return strings.TrimSpace(fmt.Sprintf("%s %ds", d.Banner, d.Seconds))
	}
	return d.Banner
}

// offer is what button 6 would do toward a rematch.
func (d Duel) offer(seat engine.Seat) string {
	switch {
	case d.View.Sides[seat].Bot != engine.Person:
		return ""
	case d.Rematch[seat]:
		return "Sure? 6 again"
	case d.Rematch[seat.Other()]:
		return "Rematch? 6: yes"
	}
	return "6: rematch"
}

// list returns the menu of moves that a seat is in, which has no options if it is in none.
func (d Duel) list(seat engine.Seat) Cursor {
	cursor, prompt := d.Cursor[seat], d.View.Sides[seat].Prompt
	if prompt == nil {
		return Cursor{}
	}
	if cursor.Options == nil && prompt.Entry == engine.Menu {
		cursor.Options = prompt.Options
	}
	return cursor
}

// drawHalves gives each seat its own half, unless a list can have both.
func (d Duel) drawHalves(g *glass, last outcomes) {
	view := d.View
	for _, seat := range engine.Seats {
		if list := d.list(seat); len(list.Options) > 0 && !g.facing && view.Sides[seat.Other()].Prompt == nil {
			g.whole().moves(list, view.Sides[seat].Prompt)
			if d.notice() == "" {
				g.half(seat).pointAtName()
			}
			return
		}
	}
	for seat, h := range g.halves() {
		side := view.Sides[seat]
		switch list := d.list(h.seat); {
		case view.Die != nil && view.Die.Real && view.Die.Seat == h.seat:
			h.realDie(*view.Die, d.Pad)
		case len(list.Options) > 0:
			h.moves(list, side.Prompt)
		case side.Prompt == nil:
			h.waiting(view, last[seat])
		case side.Prompt.Entry == engine.Code:
			h.code(side, view.Turn == 0, last[seat])
		case side.Prompt.Ring > 0:
			d.drawOwnRing(h, last)
		default:
			h.buttons(side)
		}
	}
	g.pause(view.Die)
}

// pointAtName shows whose business is on a stage that spans both halves.
func (h half) pointAtName() { h.invert(0, nameRow-1, len(h.bitmap), lineHeight+1) }

func marks(side engine.Side) string {
	words := make([]string, len(side.Marks))
	for i, mark := range side.Marks {
		words[i] = string(mark)
	}
	return sentence(strings.Join(words, ", "))
}

// waiting draws a seat that is asked for nothing: what it last did, and how it stands.
func (h half) waiting(view engine.View, own outcome) {
	standing := marks(view.Sides[h.seat])
	switch {
	case view.Winner != engine.Undecided:
		h.result(view.Winner)
	case own.pictured() && !own.open && standing != "":
		h.paragraph(stageTop, stageHeight, own.brief()+"\n"+standing)
	case paused(view.Die) && own == outcome{} && standing == "":
		h.centre(stageTop+9, die)
	case paused(view.Die):
		h.panel(own, cmp.Or(standing, own.summary()))
	default:
		h.panel(own, own.summary())
		if !own.pictured() {
			h.line(footRow, standing)
		}
	}
}

// result draws how the duel ended for a seat, above the foot.
func (h half) result(winner engine.Outcome) {
	picture, word := flag, "Beaten"
	switch winner {
	case h.seat.Wins():
		h.centre(stageTop+1, crown)
		h.shout(stageTop+17, "WINS", big)
		return
	case engine.Draw:
		picture, word = scales, "Draw"
	case engine.Undecided:
		word = "Duel over"
	}
	h.centre(stageTop+2, picture)
	h.window(2, len(h.bitmap)-4).shout(stageTop+19, word, bold)
}
