package cards

import (
	"fmt"

	"duelbox/hw"
	casing "duelbox/hw/case"
)

// templates is two pages from which to drill a wooden box like the printed case.
func (s *sheet) templates() {
	d, err := casing.Load()
	if err != nil {
		s.pdf.SetError(err)
		return
	}
	s.template("the middle", "The GM", d.MiddleSize, func() {
		for i, at := range d.GMButtons {
			s.hole(at, d.ButtonHole, (hw.Back + hw.Button(i)).String())
		}
		s.opening(d.OLEDAt, d.LargeWindow, "2.42-inch OLED")
		s.opening(d.OLEDAt, d.SmallWindow, "0.96-inch")
		s.opening(d.StripAt, d.StripSlot, "LED strip")
	})
	s.template("each seat", "The player", d.SeatSize, func() {
		for i, at := range d.SeatButtons {
			s.hole(at, d.ButtonHole, fmt.Sprint(i+1))
		}
	})
}

// template is a page with one lid, whose centre is the origin for draw.
func (s *sheet) template(name, sitter string, size casing.Pair, draw func()) {
	const ruler = 100
	s.page(true, func() {
		s.title("Drilling template for "+name, "For a wooden box. Print at actual size, check the ruler, tape the page to the lid, and punch each cross before you drill.")
		s.turned(longSide/2, shortSide/2, 0, func() {
			s.folding()
			s.pdf.Rect(-size[0]/2, -size[1]/2, size[0], size[1], "D")
			s.text(plain(9, faint), 0, size[1]/2+4, centre, fmt.Sprintf("%s sits here. The lid is %g x %g mm.", sitter, size[0], size[1]))
			draw()
		})
		s.cutting()
		s.pdf.Line(0, shortSide-1, ruler, shortSide-1)
		for x := 0.0; x <= ruler; x += 10 {
			s.pdf.Line(x, shortSide-4, x, shortSide-1)
		}
		s.text(plain(9, ink), ruler+3, shortSide-2.5, start, fmt.Sprint(ruler, " mm"))
	})
}

// hole marks a place to drill. The case's y runs up the page.
func (s *sheet) hole(at casing.Pair, diameter float64, name string) {
	x, y := at[0], -at[1]
	s.cutting()
	s.pdf.Circle(x, y, diameter/2, "D")
	s.pdf.Line(x-3, y, x+3, y)
	s.pdf.Line(x, y-3, x, y+3)
	s.text(strong(11, ink), x, y-6.5, centre, name)
	s.text(plain(7, faint), x, y+6.5, centre, fmt.Sprintf("%.0f mm", diameter))
}

// opening marks a rectangle to cut out.
func (s *sheet) opening(at, size casing.Pair, name string) {
	top := -at[1] - size[1]/2
	s.cutting()
	s.pdf.Rect(at[0]-size[0]/2, top, size[0], size[1], "D")
	s.text(plain(7, faint), at[0], top-2, centre, fmt.Sprintf("%s, %g x %g mm", name, size[0], size[1]))
}
