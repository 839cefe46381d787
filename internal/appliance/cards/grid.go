package cards

import (
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// grid fills a page with a table of small numbers, whose headings have pictures
// and run upward to save room.
func (s *sheet) grid(rules *engine.Ruleset, section engine.CardSection) {
	const top, headings, points = 22.0, 40.0, 9.0
	s.text(heading(20, ink), 0, 4, start, keys.Title(rules.Name)+": "+strings.ToLower(section.Heading))
	s.paragraph(plain(9.5, faint), section.Text, shortSide).draw(0, 10)
	head, rows := section.Rows[0][1:], section.Rows[1:]
	width, height := (shortSide-headings)/float64(len(head)), (longSide-top-headings)/float64(len(rows))
	name := func(cell engine.Symbol) {
		presses, label, _ := strings.Cut(cell.Label, "\n")
		s.picture(cell.Icon, 4, 0, 6.6)
		s.text(strong(points, accent), 8.5, 0, start, presses)
		s.text(plain(points, ink), 15.5, 0, start, label)
	}
	for r, row := range rows {
		y := top + headings + height*(float64(r)+0.5)
		if r%2 == 0 {
			s.fill(tint, 0, y-height/2, shortSide, height, 0)
		}
		s.turned(0, y, 0, func() { name(row[0]) })
		for i, cell := range row[1:] {
			st := plain(points, ink)
			if strings.HasPrefix(cell.Label, "+") {
				st = strong(points, accent)
			}
			s.text(st, headings+width*(float64(i)+0.5), y, centre, cell.Label)
		}
	}
	s.pen(faint, 0.1)
	for i, cell := range head {
		x := headings + width*float64(i)
		s.pdf.Line(x, top, x, longSide)
		s.turned(x+width/2, top+headings, 90, func() { name(cell) })
	}
}
