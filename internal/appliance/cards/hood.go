package cards

import (
	"codeberg.org/go-pdf/fpdf"

	"duelbox/engine"
	"duelbox/engine/keys"
)

// A hood is a roof on three walls, open toward its player. It is as large as
// one sheet allows.
const (
	hoodWidth  = 140.0
	hoodDepth  = 112.0
	hoodHeight = 58.0
	tabWidth   = 20.0
	tabTaper   = 7.0
)

// hood is a page with one seat's hood, laid flat.
func (s *sheet) hood(seat engine.Seat, buttons engine.Prompt) {
	s.page(true, func() {
		s.title(keys.Title(seat.String())+" player's hood", "Print on card. Cut around the black outline. Fold every dashed line "+
			"away from you, so that the print is outside. Glue or tape each tab inside the wall next to it.")
		// The origin is the middle of the fold between the roof and the far wall.
		s.turned(longSide/2, shortSide-hoodDepth, 0, func() {
			s.hoodOutline()
			s.hoodRoof(seat, buttons)
			s.turned(0, -hoodHeight/2, 180, func() {
				s.text(heading(44, seatColours[seat]), 0, -5, centre, "Duelbox")
				s.text(plain(12, faint), 0, 10, centre, "Guess all you like.")
			})
			for _, side := range []float64{-1, 1} {
				s.turned(side*(hoodWidth+hoodHeight)/2, hoodDepth/2, side*90, func() {
					s.text(heading(30, seatColours[seat]), 0, 0, centre, keys.Title(seat.String()))
				})
				s.turned(side*(hoodWidth+tabWidth)/2, -hoodHeight/2, side*90, func() { s.text(plain(9, faint), 0, 0, centre, "tab") })
			}
		})
	})
}

func (s *sheet) hoodOutline() {
	const half = hoodWidth / 2
	s.folding()
	s.pdf.Line(-half, 0, half, 0)
	s.pdf.Line(-half, -hoodHeight, -half, hoodDepth)
	s.pdf.Line(half, -hoodHeight, half, hoodDepth)
	edge := []fpdf.PointType{
		{X: half, Y: -hoodHeight}, {X: half + tabWidth, Y: tabTaper - hoodHeight}, {X: half + tabWidth, Y: -tabTaper},
		{X: half, Y: 0}, {X: half + hoodHeight, Y: 0}, {X: half + hoodHeight, Y: hoodDepth},
	}
	for i := len(edge) - 1; i >= 0; i-- {
		edge = append(edge, fpdf.PointType{X: -edge[i].X, Y: edge[i].Y})
	}
	s.cutting()
	s.pdf.Polygon(edge, "D")
}

// hoodRoof repeats the labels that the hood covers.
func (s *sheet) hoodRoof(seat engine.Seat, buttons engine.Prompt) {
	const size, pitch, across = 38.0, 42.0, engine.Buttons / 2
	for button, option := range buttons.Options {
		s.label(button, option.Symbol, seatColours[seat], (float64(button%across)-(across-1)/2.0)*pitch-size/2, 10+float64(button/across)*pitch, size)
	}
	s.text(strong(11, ink), 0, hoodDepth-11, centre, "Your hand goes in here, over your buttons.")
}
