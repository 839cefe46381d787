package display

import (
	"fmt"

	"duelbox/engine"
)

func (l Lesson) draw(g *screen) {
	if l.Scene == nil {
		for _, place := range g.shared() {
			place.poster(l.Caption)
		}
		return
	}
	l.Scene.draw(g)
	if l.Caption == "" {
		return
	}
	// One line takes the place of the names, and more that of the tracks too.
	for _, place := range g.shared() {
		if len(narrow.text(l.Caption)) <= len(place)-2 {
			place.erase(nameRow-1, lineHeight+1)
			place.window(1, len(place)-2).say(nameRow, l.Caption)
			place.invert(0, nameRow-1, len(place), lineHeight+1)
			continue
		}
		place.erase(0, stageTop)
		place.window(1, len(place)-2).paragraph(0, stageTop, l.Caption)
		if len(wrap(l.Caption, len(place)-2, narrow)) < stageTop/lineHeight {
			place.invert(0, 0, len(place), stageTop-1)
		}
	}
}

// poster fills the screen's height with text, as large as fits.
func (b bitmap) poster(text string) {
	for _, f := range []*face{big, bold} {
		lines, pitch := wrap(text, len(b), f), f.capitals*3/2
		fits := len(lines)*pitch <= screenHeight
		for _, line := range lines {
			set, whole := f.set(line)
			fits = fits && whole && len(set) <= len(b)
		}
		if fits {
			for i, line := range lines {
				b.shout((screenHeight-len(lines)*pitch+f.capitals/2)/2+i*pitch, line, f)
			}
			return
		}
	}
	b.paragraph(0, screenHeight, text)
}

func (n Initials) draw(g *screen) {
	other := g.half(n.Seat.Other())
	other.centre(2, crown.doubled())
	other.shout(34, fmt.Sprint(n.Streak), big)
	other.say(footRow-5, "in a row")

	const pitch = 17
	h, letters := g.half(n.Seat), []rune(n.Letters)
	if n.Stay {
		h.say(2, n.Letters)
		h.shout(headingHeight+6, "STAY ON?", bold)
		h.say(footRow-12, "6 stay on")
		h.say(footRow-1, "5 step down")
		return
	}
	h.say(2, "Your initials")
	for i, letter := range letters {
		cell := h.window((len(h.bitmap)-len(letters)*pitch)/2+i*pitch+1, pitch-2)
		cell.shout(headingHeight+4, string(letter), big)
		if i == n.At {
			cell.invert(0, headingHeight+1, len(cell), big.capitals+6)
		}
		cell.fill(0, headingHeight+big.capitals+8, len(cell), 1)
	}
	h.say(footRow-12, "3 ◀ ▶ 4")
	h.say(footRow-1, "5← 6✓")
}

func (l Leaders) draw(g *screen) {
	const perColumn = 5
	for _, place := range g.shared() {
		place.heading("Wins in a row", "")
		if len(l.Rows) == 0 {
			place.paragraph(headingHeight, screenHeight-headingHeight, "None yet. Be the first!")
		}
	}
	for seat, h := range g.halves() {
		first := 0
		if !g.facing && seat == int(engine.Right) {
			first = perColumn
		}
		column := h.window(3, len(h.bitmap)-10)
		if !g.facing && len(l.Rows) <= perColumn {
			column = g.whole().window(halfWidth/2, halfWidth)
		}
		for i := first; i < min(first+perColumn, len(l.Rows)); i++ {
			y := headingHeight + 2 + (i-first)*messagePitch
			column.window(0, 9).right(y-1, plain.text(fmt.Sprint(i+1)))
			column.window(14, len(column)).entry(y, l.Rows[i].Label, l.Rows[i].Value)
		}
	}
}
