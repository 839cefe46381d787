package display

import (
	"cmp"
	"fmt"
	"strings"

	"duelbox/engine"
)

func (d Duel) draw(s *screen) {
	view := d.View
	head, last, chooser := header{sides: view.Sides}, outcomesOf(view.Events), d.soleChooser()
	switch {
	case view.Over:
		for _, h := range s.halves() {
			h.result(view.Winner)
			h.writeCentred(footRow, d.rematchOffer(h.seat))
		}
	case !s.facing && ringOf(view.Sides) != nil:
		d.drawRing(s, last)
	case !s.facing && chooser != engine.Nobody:
		s.whole().moves(d.list(chooser), view.Sides[chooser])
		head.pointed[chooser] = true
	default:
		d.drawHalves(s, last)
	}
	head.draw(s, s.notice(d.notice()))
}

// notice returns the banner and the time left to choose, or "".
func (d Duel) notice() string {
	if d.Seconds > 0 {
		return strings.TrimSpace(fmt.Sprintf("%s %ds", d.Banner, d.Seconds))
	}
	return d.Banner
}

// rematchOffer tells a seat how to ask for another duel, or returns "" if it cannot.
func (d Duel) rematchOffer(seat engine.Seat) string {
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

// soleChooser returns the seat that is in a list while the other is asked for nothing, or Nobody.
func (d Duel) soleChooser() engine.Seat {
	for _, seat := range engine.Seats {
		if len(d.list(seat).Options) > 0 && d.View.Sides[seat.Other()].Prompt == nil {
			return seat
		}
	}
	return engine.Nobody
}

// drawHalves gives each seat its own half.
func (d Duel) drawHalves(s *screen, last outcomes) {
	view := d.View
	for seat, h := range s.halves() {
		side := view.Sides[seat]
		switch list := d.list(h.seat); {
		case view.Die != nil && view.Die.Real && view.Die.Seat == h.seat:
			h.realDie(*view.Die, d.DieEntry)
		case len(list.Options) > 0:
			h.moves(list, side)
		case side.Prompt == nil:
			h.waiting(view, last[seat])
		case side.Prompt.Entry == engine.Code:
			h.code(side, codeFoot(view, h.seat))
		case side.Prompt.Ring > 0:
			d.drawOwnRing(h, last)
		default:
			h.buttons(side)
		}
	}
	s.pause(view.Die)
}

// marks returns as many of a seat's marks as fit on one line of a half, and at least one.
func marks(side engine.Side) string {
	line := ""
	for _, mark := range side.Marks {
		longer := strings.TrimPrefix(line+", "+string(mark), ", ")
		if line != "" && narrow.width(sentence(longer)) > halfWidth-4 {
			break
		}
		line = longer
	}
	return sentence(line)
}

// waiting draws a seat that has nothing to choose: what it last did, and its marks.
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
		h.writeLarge(stageTop+17, "WINS", big)
		return
	case engine.Draw:
		picture, word = scales, "Draw"
	case engine.Undecided:
		word = "Duel over"
	}
	h.centre(stageTop+2, picture)
	h.window(2, len(h.bitmap)-4).writeLarge(stageTop+19, word, bold)
}
