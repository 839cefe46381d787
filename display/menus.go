package display

import (
	"fmt"
	"slices"

	"duelbox/engine"
)

const (
	// headingHeight is the height of the yellow rows of a two-colour module.
	headingHeight = 16
	rowPitch      = 10
)

// heading draws a title over a rule, and perhaps a note at its right.
func (b bitmap) heading(title, note string) {
	aside := plain.text(note)
	b.right(2, aside)
	b.stamp(0, 1, fitLarge(title, len(b)-len(aside)-min(len(aside), 3), bold))
	b.fill(0, headingHeight-3, len(b), 1)
}

// scrolled draws a scroll bar if a list has several pages. It returns the room
// beside the bar, and the first row of the cursor's page. Turning whole pages,
// rather than scrolling, keeps most moves of the cursor to a few bytes.
func (b bitmap) scrolled(y, height, perPage, rows, at int) (room bitmap, first int) {
	page := min(max(at, 0), max(rows-1, 0)) / perPage
	if pages := (rows + perPage - 1) / perPage; pages > 1 {
		b.hatch(len(b)-1, y, 1, height)
		b.fill(len(b)-2, y+page*height/pages, 2, max(height/pages, 2))
		b = b.window(0, len(b)-3)
	}
	return b, page * perPage
}

// rows draws the page of a list that holds the row at the cursor, which is lit.
func (b bitmap) rows(y, perPage int, rows []Row, at int) {
	b, first := b.scrolled(y-1, perPage*rowPitch-1, perPage, len(rows), at)
	for i, row := range rows[first:min(first+perPage, len(rows))] {
		top := y + i*rowPitch
		b.window(1, len(b)-2).entry(top, row.Label, row.Value)
		if first+i == at {
			b.invert(0, top-1, len(b), rowPitch)
		}
	}
}

func (m Menu) draw(s *screen) {
	b := s.upright()
	place := ""
	if len(m.Rows) > 4 {
		place = fmt.Sprintf("%d/%d", m.At+1, len(m.Rows))
	}
	b.heading(m.Title, place)
	b.rows(headingHeight+1, 4, m.Rows, m.At)
	b.gmButtons("back", "next", "OK")
}

// gmButtons labels the GM's three buttons at the foot, in their order.
func (b bitmap) gmButtons(back, next, ok string) {
	b.stamp(0, footRow, narrow.text(back))
	b.centre(footRow, narrow.text(next))
	b.right(footRow, narrow.text(ok))
}

func (d Dial) draw(s *screen) {
	b := s.upright()
	b.heading(d.Title, "")
	line := big.text(d.Value)
	if descends := line.ink()>>(big.capitals+1) != 0; !descends && big.fits(d.Value, len(b)/2) {
		b.centre(headingHeight+3, line.doubled())
	} else {
		b.writeLarge(headingHeight+12, d.Value, big)
	}
	b.gmButtons("back: -", "next: +", "OK: take")
}

func (u Setup) draw(s *screen) {
	if s.facing {
		// The GM's two hints take a half each.
		s.half(engine.Left).entry(0, u.Title, "OK: go")
		s.half(engine.Right).writeCentred(0, "next: house rules")
		for _, h := range s.halves() {
			h.writeCentred(footRow, "1↑2↓ 3-4+ 6✓")
		}
	} else {
		s.whole().entry(0, u.Title, "OK: start  next: house")
		s.whole().writeCentred(footRow, "1↑ 2↓   3- 4+   6: ready")
	}
	for seat, h := range s.halves() {
		side := u.Sides[seat]
		h.writeCentred(lineHeight+1, name(engine.Side{Name: side.Title}, h.seat))
		h.fill(0, headingHeight+1, len(h.bitmap), 1)
		switch {
		case u.Ready[seat]:
			h.centre(headingHeight+5, plain.text("✓").doubled())
			h.writeLarge(headingHeight+22, "READY", bold)
		case side.At >= 0 && side.At < len(side.Rows):
			h.field(side.Rows[side.At])
			h.positionDots(footRow-5, len(side.Rows), side.At)
		}
	}
}

// field draws a set-up row with its label above its value, since a half is too narrow for them side by side.
func (b bitmap) field(row Row) {
	b.writeCentred(headingHeight+4, row.Label)
	b.stamp(1, headingHeight+17, plain.text("◀"))
	b.window(0, len(b)-1).right(headingHeight+17, plain.text("▶"))
	if b = b.window(6, len(b)-12); plain.width(row.Value) <= len(b) {
		b.writeLarge(headingHeight+15, row.Value, big)
	} else {
		b.paragraph(headingHeight+14, 2*lineHeight, row.Value)
	}
}

// positionDots draws a dot for each row of a list, and a larger one for the row that is shown.
func (b bitmap) positionDots(y, rows, at int) {
	pitch := max(min((len(b)-2)/rows, 5), 1)
	x := (len(b) - (rows-1)*pitch) / 2
	for i := range rows {
		b.fill(x+i*pitch, y+1, 1, 1)
	}
	b.fill(x+at*pitch-1, y, 3, 3)
}

const messagePitch = lineHeight + 1

// pages returns a message's lines, a page at a time.
func (m Message) pages() [][]string {
	perPage := 5
	if m.Hint != "" {
		perPage--
	}
	if lines := wrap(m.Text, screenWidth-2, plain); len(lines) > 0 {
		return slices.Collect(slices.Chunk(lines, perPage))
	}
	return [][]string{nil}
}

// Pages is how many pages a message needs, and at least 1.
func Pages(m Message) int { return len(m.pages()) }

func (m Message) draw(s *screen) {
	b, pages := s.upright(), m.pages()
	page, place := min(max(m.Page, 0), len(pages)-1), ""
	if len(pages) > 1 {
		place = fmt.Sprintf("%d/%d", page+1, len(pages))
	}
	b.heading(m.Title, place)
	for i, line := range pages[page] {
		b.write(headingHeight+1+i*messagePitch, line)
	}
	if m.Hint != "" {
		b.right(footRow-1, fit(m.Hint, len(b)-4).highlighted(lineHeight+1))
	}
}
