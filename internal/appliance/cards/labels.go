package cards

import (
	"fmt"
	"math"

	"codeberg.org/go-pdf/fpdf"

	"duelbox/engine"
)

var gmButtons = [][2]string{{"Back", "hold to undo"}, {"Next", "go on"}, {"OK", "menu"}}

// labels is a page with two sizes of label for each button, and the ring.
func (s *sheet) labels(buttons [2]engine.Prompt) {
	const large, small = shortSide / engine.Buttons, 18.0
	s.page(false, func() {
		s.title("Button labels", "Print at actual size. Cut out the large or the small set, and stick each label beside its button.")
		for _, seat := range engine.Seats {
			for button, option := range buttons[seat].Options {
				s.label(button, option.Symbol, seatColours[seat], float64(button)*large, 19+float64(seat)*(large+4), large)
				s.label(button, option.Symbol, seatColours[seat], float64(button)*small, 115+float64(seat)*(small+4), small)
			}
		}
		for i, button := range gmButtons {
			s.gmLabel(button, float64(i)*large, 90.5, large)
			s.gmLabel(button, shortSide-float64(len(gmButtons)-i)*small, 115, small)
		}
		s.ring(buttons[engine.Left], 160, longSide-160)
	})
}

// label is a square for one of a player's buttons.
func (s *sheet) label(button int, symbol engine.Symbol, seat colour, x, y, size float64) {
	s.pen(seat, 0.3)
	s.pdf.Rect(x, y, size, size, "D")
	s.text(strong(size*0.8, seat), x+size*0.19, y+size*0.36, centre, fmt.Sprint(button+1))
	s.picture(symbol.Icon, x+size*0.63, y+size*0.36, size*0.56)
	name := strong(size*0.32, ink)
	s.text(name, x+size/2, y+size*0.82, centre, s.wrap(name, symbol.Label, size*0.9)...)
}

func (s *sheet) gmLabel(button [2]string, x, y, width float64) {
	s.pen(gmColour, 0.3)
	s.pdf.Rect(x, y, width, width*0.6, "D")
	s.text(strong(width*0.6, gmColour), x+width/2, y+width*0.23, centre, button[0])
	s.text(plain(width*0.32, ink), x+width/2, y+width*0.46, centre, button[1])
}

// ring is a plate for the lid that shows what beats what, as wide as the page.
func (s *sheet) ring(buttons engine.Prompt, top, height float64) {
	const radius, picture, gap = 34.0, 14.0, 11.5
	x, y := 68.0, top+height/2+6
	s.cutting()
	s.pdf.RoundedRect(0, top, shortSide, height, 4, "1234", "D")
	place := func(button int, radius float64) (float64, float64) {
		sin, cos := math.Sincos(2 * math.Pi * float64(button) / float64(buttons.Ring))
		return x + radius*sin, y - radius*cos
	}
	for button, option := range buttons.Options[:buttons.Ring] {
		fromX, fromY := place(button, radius)
		for _, ahead := range []int{1, 2} {
			toX, toY := place(button+ahead, radius)
			s.arrow(fromX, fromY, toX, toY, gap, ahead == 1)
		}
		s.picture(option.Symbol.Icon, fromX, fromY, picture)
		name, label := strong(9.5, ink), fmt.Sprint(button+1, " ", option.Symbol.Label)
		switch {
		case button == 0:
			s.text(name, fromX, fromY-10.5, centre, label)
		case fromX > x:
			s.text(name, fromX+9, fromY, start, s.wrap(name, label, 22)...)
		default:
			s.text(name, fromX-9, fromY, end, s.wrap(name, label, 22)...)
		}
	}
	const column, width = 138.0, 47.0
	s.text(heading(17, accent), column, top+13, start, "What beats what")
	for i, meaning := range []string{"in full: " + buttons.Worth[0], "by half: " + buttons.Worth[1]} {
		row := top + 24 + 7*float64(i)
		s.arrow(column, row, column+14, row, 0, i == 0)
		s.text(plain(10, ink), column+17, row, start, meaning)
	}
	for i, option := range buttons.Options[buttons.Ring:] {
		row := top + 50 + 40*float64(i)
		s.picture(option.Symbol.Icon, column+picture/2, row, picture)
		s.text(strong(9.5, ink), column+picture+2, row, start, fmt.Sprint(buttons.Ring+i+1, " ", option.Symbol.Label))
		s.paragraph(plain(9.5, ink), option.Help, width).draw(column, row+10)
	}
}

// arrow stops short of both its ends by gap.
func (s *sheet) arrow(fromX, fromY, toX, toY, gap float64, full bool) {
	length, pen, head := math.Hypot(toX-fromX, toY-fromY), faint, 2.6
	s.pen(pen, 0.4, 1.2, 1)
	if full {
		pen, head = accent, 3.8
		s.pen(pen, 1.1)
	}
	at := func(along, across float64) fpdf.PointType {
		dx, dy := (toX-fromX)/length, (toY-fromY)/length
		return fpdf.PointType{X: fromX + dx*along - dy*across, Y: fromY + dy*along + dx*across}
	}
	tip := length - gap
	tail, neck := at(gap, 0), at(tip-head, 0)
	s.pdf.Line(tail.X, tail.Y, neck.X, neck.Y)
	s.pdf.SetFillColor(pen.r, pen.g, pen.b)
	s.pdf.Polygon([]fpdf.PointType{at(tip, 0), at(tip-head, head/2), at(tip-head, -head/2)}, "F")
}
