package display

import (
	"cmp"
	"fmt"
	"strings"

	"duelbox/engine"
)

func (d Duel) draw(g *screen) {
	view := d.View
	head, last, lister := header{sides: view.Sides}, outcomesOf(view.Events), d.lister()
	switch {
	case view.Over:
		for _, h := range g.halves() {
			h.result(view.Winner)
			h.say(footRow, d.offer(h.seat))
		}
	case !g.facing && ringOf(view.Sides) != nil:
		d.drawRing(g, last)
	case !g.facing && lister != engine.Nobody:
		g.whole().moves(d.list(lister), view.Sides[lister])
		head.pointed[lister] = true
	default:
		d.drawHalves(g, last)
	}
	head.draw(g, g.notice(d.notice()))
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
	case d.NoRematch || d.View.Sides[seat].Bot != engine.Person:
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

// lister returns the seat that is in a list while the other is asked for nothing, or Nobody.
func (d Duel) lister() engine.Seat {
	for _, seat := range engine.Seats {
		if len(d.list(seat).Options) > 0 && d.View.Sides[seat.Other()].Prompt == nil {
			return seat
		}
	}
	return engine.Nobody
}

// drawHalves gives each seat its own half.
func (d Duel) drawHalves(g *screen, last outcomes) {
	view := d.View
	for seat, h := range g.halves() {
		side := view.Sides[seat]
		switch list := d.list(h.seat); {
		case view.Die != nil && view.Die.Real && view.Die.Seat == h.seat:
			h.realDie(*view.Die, d.DieEntry)
		case len(list.Options) > 0:
			h.moves(list, side)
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

// marks writes as many of a seat's marks as fit whole on a half's line, and at least one.
func marks(side engine.Side) string {
	line := ""
	for _, mark := range side.Marks {
		longer := strings.TrimPrefix(line+", "+string(mark), ", ")
		if line != "" && len(narrow.text(sentence(longer))) > halfWidth-4 {
			break
		}
		line = longer
	}
	return sentence(line)
}

// waiting draws a seat that is asked for nothing: what it last did, and how it stands.
func (h half) waiting(view engine.View, own outcome) {
	standing := marks(view.Sides[h.seat])
	switch {
	case view.Winner != engine.Undecided:
		h.result(view.Winner)
	case own.pictured() && !own.open && standing != "":
		h.paragraph(stageTop, stageHeight, own.brief()+"\n"+standing)
	case paused(view.Die) && view.Turn == 0 && len(view.Events) == 0 && standing == "":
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
