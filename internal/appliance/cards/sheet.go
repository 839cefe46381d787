package cards

import (
	"strings"
	"unicode"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"duelbox/engine"
)

// Everything is drawn in millimetres, in an area that fits on both sizes of
// paper with a margin of 10.
const (
	shortSide = 190.0
	longSide  = 259.0
	point     = 25.4 / 72
)

type colour struct{ r, g, b int }

var (
	ink    = colour{32, 36, 44}
	faint  = colour{107, 114, 128}
	white  = colour{255, 255, 255}
	tint   = colour{244, 242, 236}
	accent = colour{140, 40, 40}

	seatColours = [2]colour{{29, 98, 184}, {180, 83, 10}} // as on the LED strip
	gmColour    = colour{116, 65, 176}
)

// style is a kind of lettering.
type style struct {
	family, weight string
	points         float64
	colour         colour
}

func plain(points float64, c colour) style   { return style{"Helvetica", "", points, c} }
func strong(points float64, c colour) style  { return style{"Helvetica", "B", points, c} }
func heading(points float64, c colour) style { return style{"Times", "B", points, c} }

func (st style) leading() float64 { return st.points * point * 1.25 }

// align says which point of a text is put at the given x, from 0 for its start to 1 for its end.
type align float64

const (
	start  align = 0
	centre align = 0.5
	end    align = 1
)

// sheet is the document being drawn.
type sheet struct {
	pdf *fpdf.Fpdf
	// encode turns text into the standard fonts' code page.
	encode func(string) string
}

func newSheet(paper Paper) *sheet {
	pdf := fpdf.New("P", "mm", string(paper), "")
	pdf.SetTitle("Duelbox labels, cards and hoods", false)
	pdf.SetAutoPageBreak(false, 0)
	return &sheet{pdf, pdf.UnicodeTranslatorFromDescriptor("")}
}

// page draws a new page, with the origin at the corner of its area.
func (s *sheet) page(landscape bool, draw func()) {
	orientation, width, height := "P", shortSide, longSide
	if landscape {
		orientation, width, height = "L", longSide, shortSide
	}
	paperWidth, paperHeight := s.pdf.GetPageSize()
	s.pdf.AddPageFormat(orientation, fpdf.SizeType{Wd: min(paperWidth, paperHeight), Ht: max(paperWidth, paperHeight)})
	paperWidth, paperHeight = s.pdf.GetPageSize()
	s.turned((paperWidth-width)/2, (paperHeight-height)/2, 0, draw)
}

// turned draws with the origin at x and y, turned anticlockwise.
func (s *sheet) turned(x, y, degrees float64, draw func()) {
	s.pdf.TransformBegin()
	s.pdf.TransformTranslate(x, y)
	s.pdf.TransformRotate(degrees, 0, 0)
	draw()
	s.pdf.TransformEnd()
}

func (s *sheet) width(st style, text string) float64 {
	return s.pdf.GetStringWidth(s.setType(st, text))
}

// setType chooses the font for a text, and returns the text in that font's
// encoding. The standard fonts have only Western European letters, so a
// campaign's name with any others is set in the Go fonts.
func (s *sheet) setType(st style, text string) string {
	// The encoder writes a dot for each letter that it lacks.
	if encoded := s.encode(text); strings.Count(encoded, ".") == strings.Count(text, ".") {
		s.pdf.SetFont(st.family, st.weight, st.points)
		return encoded
	}
	font := goregular.TTF
	if st.weight != "" {
		font = gobold.TTF
	}
	s.pdf.AddUTF8FontFromBytes("Go", st.weight, font) // it is read only once
	s.pdf.SetFont("Go", st.weight, st.points)
	// The PDF writer takes nothing beyond the basic plane.
	return strings.Map(func(r rune) rune { return min(r, unicode.ReplacementChar) }, text)
}

// wrap breaks a text between words.
func (s *sheet) wrap(st style, text string, width float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && s.width(st, lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// text writes lines, centred on y as a block.
func (s *sheet) text(st style, x, y float64, at align, lines ...string) {
	s.pdf.SetFillColor(st.colour.r, st.colour.g, st.colour.b)
	s.pdf.SetTextColor(st.colour.r, st.colour.g, st.colour.b)
	baseline := y - st.leading()*float64(len(lines)-1)/2 + st.points*point*0.35
	for i, line := range lines {
		s.pdf.Text(x-s.width(st, line)*float64(at), baseline+st.leading()*float64(i), s.setType(st, line))
	}
}

func (s *sheet) fill(c colour, x, y, width, height, radius float64) {
	s.pdf.SetFillColor(c.r, c.g, c.b)
	s.pdf.RoundedRect(x, y, width, height, radius, "1234", "F")
}

// pen sets the lines that follow. Dashes are lengths on and off.
func (s *sheet) pen(c colour, width float64, dashes ...float64) {
	s.pdf.SetDrawColor(c.r, c.g, c.b)
	s.pdf.SetLineWidth(width)
	s.pdf.SetDashPattern(dashes, 0)
}

func (s *sheet) cutting() { s.pen(ink, 0.3) }
func (s *sheet) folding() { s.pen(faint, 0.3, 2, 1.5) }

// picture draws an icon light on dark, as the screen does, in a square centred on x and y.
func (s *sheet) picture(icon engine.Icon, x, y, size float64) {
	const border = 2 // pixels
	pixel := size / (engine.IconSize + 2*border)
	s.fill(ink, x-size/2, y-size/2, size, size, border*pixel)
	// One path for all the pixels leaves no hairlines between them.
	for row := range engine.IconSize {
		for column := range engine.IconSize {
			if icon.Lit(column, row) {
				left, top := x+float64(column-engine.IconSize/2)*pixel, y+float64(row-engine.IconSize/2)*pixel
				s.pdf.MoveTo(left, top)
				s.pdf.LineTo(left+pixel, top)
				s.pdf.LineTo(left+pixel, top+pixel)
				s.pdf.LineTo(left, top+pixel)
			}
		}
	}
	s.pdf.SetFillColor(white.r, white.g, white.b)
	s.pdf.DrawPath("F")
}

// title heads a page that is to be cut up.
func (s *sheet) title(name, advice string) {
	s.text(heading(20, ink), 0, 4, start, name)
	s.text(plain(9.5, faint), 0, 12, start, advice)
}
